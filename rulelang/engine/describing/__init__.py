"""What a prompt and its options mean to a player. All of it is worked out only when it is read."""
