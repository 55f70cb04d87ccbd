"""From passages and a question to ranked citations."""
