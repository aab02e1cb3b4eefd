"""What the rules may ask of a table. One table answers from coordinates, the other by asking the players."""
