"""Text to a syntax tree, and what can be told from a line's words alone."""
