"""Whether an action, an option or a move is possible, and if not, why."""
