"""One module a game: what its board template draws, and its sentences in each language."""
