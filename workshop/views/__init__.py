"""The admin’s pages that are neither a model’s list nor its form."""
