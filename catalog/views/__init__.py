"""The catalog's pages, one module a subject."""
