"""Tables, seats, live updates, the playable games and the table companion."""
