"""The text that PokerStars and GGPoker write."""
