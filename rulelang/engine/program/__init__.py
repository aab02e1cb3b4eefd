"""Compiled rules, and the state of a game that runs them."""
