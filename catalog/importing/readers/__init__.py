"""One module a file format. A reader gives records, and touches no table."""
