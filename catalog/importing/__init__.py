"""Games in and out in bulk: one reader a format, one kind of record, one writer."""
