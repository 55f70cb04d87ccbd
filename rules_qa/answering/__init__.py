"""From a question to its answer, and what is kept of both."""
