"""A game's cover: a generated poster, under its picture where it has one."""
