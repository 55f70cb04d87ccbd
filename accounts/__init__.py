"""Users, guests, sign-in and rate limits."""
