"""Rules text to a checked program: parse, apply house rules, resolve names and types, build the action graph."""
