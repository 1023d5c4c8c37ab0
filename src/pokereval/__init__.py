"""Rank poker hands, count equity and settle pots, in bulk over NumPy arrays."""

import importlib as _importlib
import typing as _typing

from pokereval._bulk_ranking import category
from pokereval._cards.names import NO_CARD
from pokereval._cards.text import format_cards, parse_cards
from pokereval._dealing import deal
from pokereval._errors import CardError, HistoryError, IllegalAction, PokerError, PotError, RangeError
from pokereval._native.backend import backend
from pokereval._orders import Category
from pokereval._ranking import rank
from pokereval._version import VERSION as _VERSION

if _typing.TYPE_CHECKING:
    from pokereval import bench as bench
    from pokereval import numba as numba
    from pokereval import phh as phh
    from pokereval import plots as plots
    from pokereval._converting import convert_cards, convert_ranks
    from pokereval._describe import describe
    from pokereval._draws import nuts, outs
    from pokereval._equity.api import combo_equities, equity, equity_histograms
    from pokereval._equity.bulk import all_in_ev, equity_many
    from pokereval._hands import Hand, compare, evaluate
    from pokereval._pots.amounts import Rake
    from pokereval._pots.bulk import settle_many
    from pokereval._pots.records import Pot, Settlement
    from pokereval._pots.settle import settle, side_pots
    from pokereval._ranges.combos import COMBOS, combo_index
    from pokereval._ranges.value import Range
    from pokereval._showdown import showdown
    from pokereval._table.table import Table

__version__ = _VERSION
__all__ = [
    "COMBOS", "NO_CARD", "CardError", "Category", "Hand", "HistoryError", "IllegalAction", "PokerError", "Pot",
    "PotError", "Rake", "Range", "RangeError", "Settlement", "Table", "all_in_ev", "backend", "category",
    "combo_equities", "combo_index", "compare", "convert_cards", "convert_ranks", "deal", "describe", "equity",
    "equity_histograms", "equity_many", "evaluate", "format_cards", "nuts", "outs", "parse_cards", "rank", "settle",
    "settle_many", "showdown", "side_pots",
]  # fmt: skip

# All but ranking is imported on first use, which keeps `import pokereval` quick.
_SUBMODULES = ("bench", "numba", "phh", "plots")
_HOMES = {
    "_converting": ("convert_cards", "convert_ranks"),
    "_describe": ("describe",),
    "_draws": ("nuts", "outs"),
    "_equity.api": ("combo_equities", "equity", "equity_histograms"),
    "_equity.bulk": ("all_in_ev", "equity_many"),
    "_hands": ("Hand", "compare", "evaluate"),
    "_pots.amounts": ("Rake",),
    "_pots.bulk": ("settle_many",),
    "_pots.records": ("Pot", "Settlement"),
    "_pots.settle": ("settle", "side_pots"),
    "_ranges.combos": ("COMBOS", "combo_index"),
    "_ranges.value": ("Range",),
    "_showdown": ("showdown",),
    "_table.table": ("Table",),
}

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _importlib.import_module(f"{__name__}.{name}")
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        # Without numba, which would raise for tools that read every attribute where it is not installed.
        return sorted([*__all__, "__version__", "bench", "phh", "plots"])
