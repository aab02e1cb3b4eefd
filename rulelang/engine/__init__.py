"""The machine that runs compiled rules, and the operations and instructions that they are made of."""
