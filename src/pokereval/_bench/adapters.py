"""Evaluators behind one interface. An adapter turns rows into the evaluator's input and returns the job to time."""

import ctypes
import importlib
import os
import sys
from collections.abc import Callable
from functools import partial, reduce
from importlib import metadata
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from pokereval._base.errors import PokerError, quoted
from pokereval._bench.workloads import Hands
from pokereval._cards.names import NAMES
from pokereval._cards.text import format_cards
from pokereval._ranking.converting import convert_cards
from pokereval._ranking.entry import rank

Job = Callable[[], Any]


class Adapter(NamedTuple):
    name: str
    prepare: Callable[[Hands], Job]
    version: str = ""

    def timed(self, rows: Hands) -> tuple[object, float]:
        """Give the answers, and the seconds that they took once prepared. It gets a copy, which it may change."""
        job = self.prepare(rows.copy())
        start = perf_counter()
        return job(), max(perf_counter() - start, 1e-9)


def _is_omaha(rows: Hands) -> bool:
    return bool(rows.shape[1] == 9)


def _ours(rows: Hands) -> Job:
    if _is_omaha(rows):
        return partial(rank, rows[:, :4].copy(), rows[:, 4:].copy(), game="omaha", workers=1)
    return partial(rank, rows, workers=1)


def _each(function: Callable[[Any], Any], hands: list[Any]) -> Job:
    return lambda: list(map(function, hands))


def _without_omaha(rows: Hands) -> Hands:
    if _is_omaha(rows):
        raise NotImplementedError("it does not rank Omaha")
    return rows


def _treys(treys: Any, rows: Hands) -> Job:
    evaluator, own = (treys.PLOEvaluator(), 4) if _is_omaha(rows) else (treys.Evaluator(), 2)
    hands = [(hand[:own], hand[own:]) for hand in convert_cards(rows, target="treys").tolist()]
    return lambda: [evaluator.evaluate(*hand) for hand in hands]


def _phevaluator(library: Any, rows: Hands) -> Job:
    evaluate = library.evaluate_omaha_cards if _is_omaha(rows) else library.evaluate_cards
    hands = np.roll(rows, -4 * _is_omaha(rows), axis=1).tolist()  # it takes the board first
    return lambda: [evaluate(*hand) for hand in hands]


def _eval7(eval7: Any, rows: Hands) -> Job:
    return _each(eval7.evaluate, np.array(list(map(eval7.Card, NAMES)), object)[_without_omaha(rows)].tolist())


def _ompeval(equity: Any, rows: Hands) -> Job:
    cards, ranks = _without_omaha(rows).tobytes(), np.zeros(len(rows), np.uint16)
    # The package's own loop in C, which is its fastest way in.
    evaluate, pointer = equity._load().pf_evaluate, ranks.ctypes.data_as(ctypes.POINTER(ctypes.c_uint16))
    return lambda: (evaluate(cards, *rows.shape, pointer), ranks)[1]


def _texts(rows: Hands) -> list[str]:
    return list(format_cards(_without_omaha(rows), sep="").tolist())


def _poker_equity(library: Any, rows: Hands) -> Job:
    return partial(library.score_batch, "high", _texts(rows))


def _holdem_hand_evaluator(library: Any, rows: Hands) -> Job:
    return _each(library.evaluate_hand, _texts(rows))


# By distribution: the module to import, and its adapter.
_PEERS = {
    "pokerfast": ("pokerfast.equity", _ompeval),
    "holdem-hand-evaluator": ("holdem_hand_evaluator", _holdem_hand_evaluator),
    "poker-equity": ("poker_equity", _poker_equity),
    "eval7": ("eval7", _eval7),
    "phevaluator": ("phevaluator", _phevaluator),
    "treys": ("treys", _treys),
}
OURS = Adapter("pokereval", _ours)


def _prepare_peer(name: str, rows: Hands) -> Job:
    module, prepare = _PEERS[name]
    return prepare(importlib.import_module(module), rows)


def installed_peers() -> list[Adapter]:
    peers = []
    for name in _PEERS:
        try:
            peers.append(Adapter(name, partial(_prepare_peer, name), metadata.version(name)))
        except metadata.PackageNotFoundError:
            continue
    return peers


def _c_function(function: Any, rows: Hands) -> Job:
    ranks = np.zeros(len(rows), np.uint32)

    def job() -> Any:
        function(rows.ctypes, ctypes.c_size_t(len(rows)), ctypes.c_int(rows.shape[1]), ranks.ctypes)
        # C cannot raise, so writing nothing is how it declines.
        return ranks if ranks[0] or ranks.any() else None

    return job


def _located(name: str) -> Any:
    where, _, symbol = name.rpartition(":")
    if not where or not symbol:
        raise PokerError(f"an evaluator is module:function or library.so:symbol, not {quoted(name)}")
    sys.path.insert(0, folder := os.getcwd())
    try:
        if where.endswith((".so", ".dylib", ".dll")) or ".so." in where:
            return ctypes.CDLL(os.path.abspath(where) if os.path.exists(where) else where)[symbol]
        return reduce(getattr, symbol.split("."), importlib.import_module(where))
    except Exception as error:
        raise PokerError(f"cannot load {quoted(name, 200)}: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(folder)


def adapter_of(evaluator: Any, per_hand: bool) -> Adapter:
    function = _located(evaluator) if isinstance(evaluator, str) else evaluator
    name = evaluator if isinstance(evaluator, str) else getattr(evaluator, "__name__", type(evaluator).__name__)
    if not callable(function):
        raise PokerError(f"{quoted(evaluator)} is not a function")
    if isinstance(function, ctypes._CFuncPtr):  # type: ignore[attr-defined,unused-ignore]
        return Adapter(name, partial(_c_function, function))
    if per_hand:
        return Adapter(name, lambda rows: _each(function, rows.tolist()))
    return Adapter(name, lambda rows: partial(function, rows))
