"""What a bot or a frontend can learn of any game from its compiled rules, with no hints from the designer."""
