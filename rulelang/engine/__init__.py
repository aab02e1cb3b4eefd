"""The machine that runs checked rules: state, instructions, prompts, legality, dice and events."""
