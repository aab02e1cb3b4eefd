"""Rules text to what it declares: parse it, apply the house rules, and gather the names."""
