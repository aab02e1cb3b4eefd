"""Rules folders, scenarios, forces, examples and saves, read from and written to disk."""
