"""Games and their terms, search, similar games, FAQ and shelves."""
