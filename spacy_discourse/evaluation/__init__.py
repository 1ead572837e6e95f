"""The accuracy tables: models and trivial baselines, scored alike on held-out records."""
