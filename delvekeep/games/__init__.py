"""Each module or folder here is one game, whose `GAME` is its whole registration."""
