"""Read the hand histories of PokerStars, GGPoker, Open Hand History and PHH, and write Open Hand History."""

from pokereval._histories.hand import Hand
from pokereval._histories.ohh.writing import dumps
from pokereval._histories.reading import actions, read, results

__all__ = ["Hand", "actions", "dumps", "read", "results"]
