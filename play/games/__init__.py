"""One module or package a game: its rules and its bots, as plain Python."""
