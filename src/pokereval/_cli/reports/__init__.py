"""The reports of `pokereval equity`: by the next card, by flop and by hand."""
