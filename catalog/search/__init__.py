"""Finding games by name, blind to case, accents and punctuation, and forgiving a typo."""
