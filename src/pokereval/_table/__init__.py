"""The referee: whose turn it is, what they may bet, and which cards come. Nothing below it knows that it exists."""
