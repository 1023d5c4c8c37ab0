"""`pokereval equity --by-card` and `--by-flop`: the equities after each way that the next street can come."""
