"""The kinds of thing that a game is played with, as rules text names them."""

# Each kind, as one and as many.
PLURALS = {
    "model": "models",
    "unit": "units",
    "side": "sides",
    "weapon": "weapons",
    "terrain": "terrain",
    "marker": "markers",
    "card": "cards",
    "game": "game",
}
KIND_OF_WORD = {word: kind for kind, plural in PLURALS.items() for word in (kind, plural)}
