"""Statements that someone carries out: choices, rolls, moves and actions. Each can wait at a prompt."""
