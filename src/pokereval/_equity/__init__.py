"""Each player's share of the pot over the cards to come: counted where that is quick, and otherwise sampled."""
