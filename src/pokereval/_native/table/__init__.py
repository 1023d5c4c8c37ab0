"""The referee: the rules of betting and the course of a hand, over a small plain state."""
