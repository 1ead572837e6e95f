"""Corpus jobs: from files of texts to a file of results, on all cores."""
