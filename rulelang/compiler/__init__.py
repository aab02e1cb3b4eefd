"""A Rulebook to the engine's Program: read the phrases, resolve names and types, and emit instructions."""
