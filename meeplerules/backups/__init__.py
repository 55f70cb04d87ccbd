"""Backups: one zip file with an SQLite database, the uploads and a checksummed manifest."""
