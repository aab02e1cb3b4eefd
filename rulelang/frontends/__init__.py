"""Ways for people to reach a game. They translate, and hold no rule."""
