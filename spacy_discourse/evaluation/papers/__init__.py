"""Each paper's method and its ablations, scored beside the default model."""
