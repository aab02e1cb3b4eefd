"""The syntax of a value to a typed expression, with terms and modifiers written out."""
