"""The patched tree to a Rulebook: every stat, trait, term, step and rule, by name."""
