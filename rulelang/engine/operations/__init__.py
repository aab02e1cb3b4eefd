"""The parts of an expression. Each is one class, which is pure and gives a value for any arguments."""
