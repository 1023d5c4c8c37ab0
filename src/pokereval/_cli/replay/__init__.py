"""`pokereval replay`."""
