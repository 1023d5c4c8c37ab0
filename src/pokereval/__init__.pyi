import pokereval.numba as _numba
import pokereval.pettingzoo as _pettingzoo
import pokereval.plots as _plots

from . import bench as bench
from . import histories as histories
from . import phh as phh
from ._base.errors import CardError as CardError
from ._base.errors import HistoryError as HistoryError
from ._base.errors import IllegalAction as IllegalAction
from ._base.errors import PokerError as PokerError
from ._base.errors import PotError as PotError
from ._base.errors import RangeError as RangeError
from ._cards.dealing import deal as deal
from ._cards.names import JOKER as JOKER
from ._cards.names import NO_CARD as NO_CARD
from ._cards.text import format_cards as format_cards
from ._cards.text import parse_cards as parse_cards
from ._equity.against import equity_against as equity_against
from ._equity.every_combo import combo_equities as combo_equities
from ._equity.histograms import equity_histograms as equity_histograms
from ._equity.many import equity_many as equity_many
from ._equity.odds import odds as odds
from ._equity.payouts import all_in_ev as all_in_ev
from ._equity.result import Equity as Equity
from ._equity.single import equity as equity
from ._equity.strength import potential as potential
from ._equity.strength import strength as strength
from ._holdings.breakdown import Breakdown as Breakdown
from ._holdings.breakdown import breakdown as breakdown
from ._holdings.classes import Classification as Classification
from ._holdings.classes import Draw as Draw
from ._holdings.classes import Made as Made
from ._holdings.classes import classify as classify
from ._holdings.describe import describe as describe
from ._holdings.outs import nuts as nuts
from ._holdings.outs import outs as outs
from ._native.backend import backend as backend
from ._pots.amounts import Rake as Rake
from ._pots.bulk import settle_many as settle_many
from ._pots.icm import icm as icm
from ._pots.results import Award as Award
from ._pots.results import Pot as Pot
from ._pots.results import Settlement as Settlement
from ._pots.settle import settle as settle
from ._pots.settle import side_pots as side_pots
from ._pots.showdown import showdown as showdown
from ._ranges.combos import COMBOS as COMBOS
from ._ranges.combos import STARTING_HANDS as STARTING_HANDS
from ._ranges.combos import combo_index as combo_index
from ._ranges.omaha.value import OmahaRange as OmahaRange
from ._ranges.value import Range as Range
from ._ranking.best_hands import BestHands as BestHands
from ._ranking.best_hands import evaluate_many as evaluate_many
from ._ranking.bulk import category as category
from ._ranking.converting import convert_cards as convert_cards
from ._ranking.converting import convert_ranks as convert_ranks
from ._ranking.entry import rank as rank
from ._ranking.hands import Comparison as Comparison
from ._ranking.hands import Hand as Hand
from ._ranking.hands import compare as compare
from ._ranking.hands import evaluate as evaluate
from ._rules.orders import Category as Category
from ._solving.matchups import Matchups as Matchups
from ._solving.suit_index import SuitIndex as SuitIndex
from ._table.events import Action as Action
from ._table.events import Event as Event
from ._table.referee import Legal as Legal
from ._table.table import Table as Table
from ._table.tables import Tables as Tables

__version__: str
numba = _numba
pettingzoo = _pettingzoo
plots = _plots
