"""Blocks of lines to instructions, with steps and hooks written out."""
