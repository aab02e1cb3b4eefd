"""All that rules can read and change: the things, their state, the table and dice."""
