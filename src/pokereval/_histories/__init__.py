"""Hand histories: reading, replaying and writing them."""
