"""Search that works for any game, from what one seat may know."""
