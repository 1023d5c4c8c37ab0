"""Ranks: the lookups and their hash, `rank`, one `Hand` with its name, and other evaluators' numbers."""

# Released pickles name the function here.
from pokereval._ranking.entry import rank as rank
