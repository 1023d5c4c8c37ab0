"""Rank poker hands, count equity and settle pots, in bulk over NumPy arrays."""

from pokereval._bulk_ranking import category
from pokereval._cards.names import NO_CARD
from pokereval._cards.text import format_cards, parse_cards
from pokereval._dealing import deal
from pokereval._errors import CardError, HistoryError, IllegalAction, PokerError, PotError, RangeError
from pokereval._native.backend import backend
from pokereval._orders import Category
from pokereval._ranking import rank
from pokereval._hands import Hand, compare, evaluate
from pokereval._pots.amounts import Rake
from pokereval._pots.bulk import settle_many
from pokereval._pots.records import Pot, Settlement
from pokereval._pots.settle import settle, side_pots
from pokereval._showdown import showdown
from pokereval._draws import nuts, outs
from pokereval._equity.bulk import all_in_ev, equity_many
