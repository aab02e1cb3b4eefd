"""What a line can see where it is expanded, and the rules of typing."""
