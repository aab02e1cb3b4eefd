"""Edits the game's syntax tree as its house rules say, before any name is resolved."""
