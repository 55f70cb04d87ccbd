"""Similar games: computed in bulk, stored with a reason, and read in one query."""
