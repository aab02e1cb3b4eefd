"""Finds the structure of each run of words. This needs no types, so each run is read once."""
