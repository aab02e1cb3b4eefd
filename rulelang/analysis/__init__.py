"""Clients of the machine that play it: bots, examples and their coverage."""
