"""What the machine waits for, and what it takes as an answer."""
