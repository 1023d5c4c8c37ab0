"""Evaluators behind one interface. An adapter turns rows into the evaluator's input and returns the job to time."""

import ctypes
import importlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, reduce
from importlib import metadata
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from pokereval._base.errors import PokerError, quoted
from pokereval._bench.workloads import Hands, Workload
from pokereval._cards.names import NAMES, PADDING
from pokereval._cards.text import format_cards
from pokereval._ranking.converting import convert_cards
from pokereval._ranking.entry import rank

Job = Callable[[], Any]


class NoAnswer(Exception):
    """Its text is all that a report needs to say of why an evaluator gave no answer."""


def cause_of(error: BaseException) -> str:
    return str(error) if isinstance(error, NoAnswer) else f"{type(error).__name__}: {error}"


def _lacks_answers(answers: object) -> bool:
    if isinstance(answers, np.ndarray) and answers.dtype == object:
        answers = answers.tolist()
    each = answers if isinstance(answers, list | tuple) else [answers]
    return not {type(None), type(NotImplemented)}.isdisjoint(map(type, each))


class Adapter(NamedTuple):
    name: str
    prepare: Callable[[Workload, Hands], Job]
    version: str = ""

    def timed(self, workload: Workload, rows: Hands) -> tuple[object, float]:
        """Give the answers, and the seconds that they took once prepared. It gets a copy, which it may change."""
        job = self.prepare(workload, rows.copy())
        start = perf_counter()
        answers, taken = job(), max(perf_counter() - start, 1e-9)
        if _lacks_answers(answers):
            raise NoAnswer("it gave no answer")
        return answers, taken


def _ours(workload: Workload, rows: Hands) -> Job:
    parts = (rows[:, : workload.own].copy(), rows[:, workload.own :].copy()) if workload.board else (rows,)
    return partial(rank, *parts, game=workload.game.name, low=workload.low, workers=1)


def _each(function: Callable[[Any], Any], hands: list[Any]) -> Job:
    return lambda: list(map(function, hands))


def _treys(treys: Any, workload: Workload, rows: Hands) -> Job:
    evaluator, own = (treys.PLOEvaluator(), 4) if workload.board else (treys.Evaluator(), 2)
    hands = [(hand[:own], hand[own:]) for hand in convert_cards(rows, target="treys").tolist()]
    return lambda: [evaluator.evaluate(*hand) for hand in hands]


def _phevaluator(library: Any, workload: Workload, rows: Hands) -> Job:
    evaluate = library.evaluate_omaha_cards if workload.board else library.evaluate_cards
    hands = np.roll(rows, workload.board, axis=1).tolist()  # it takes the board first
    return lambda: [evaluate(*hand) for hand in hands]


def _eval7(eval7: Any, workload: Workload, rows: Hands) -> Job:
    return _each(eval7.evaluate, np.array(list(map(eval7.Card, NAMES)), object)[rows].tolist())


def _ompeval(equity: Any, workload: Workload, rows: Hands) -> Job:
    cards, ranks = rows.tobytes(), np.zeros(len(rows), np.uint16)
    # The package's own loop in C, which is its fastest way in.
    evaluate, pointer = equity._load().pf_evaluate, ranks.ctypes.data_as(ctypes.POINTER(ctypes.c_uint16))
    return lambda: (evaluate(cards, *rows.shape, pointer), ranks)[1]


def _texts(rows: Hands) -> list[str]:
    return list(format_cards(rows, sep="").tolist())


_POKER_EQUITY_KERNELS = {"shortdeck": "short_deck", "razz": "low_a5", "deuce-seven": "deuce_seven", "badugi": "badugi"}


def _poker_equity(library: Any, workload: Workload, rows: Hands) -> Job:
    return partial(library.score_batch, _POKER_EQUITY_KERNELS.get(workload.name, "high"), _texts(rows))


def _holdem_hand_evaluator(library: Any, workload: Workload, rows: Hands) -> Job:
    return _each(library.evaluate_hand, _texts(rows))


# By distribution: the module to import, its adapter, and its workloads besides those of Hold'em.
_PEERS = {
    "pokerfast": ("pokerfast.equity", _ompeval, []),
    "holdem-hand-evaluator": ("holdem_hand_evaluator", _holdem_hand_evaluator, []),
    "poker-equity": ("poker_equity", _poker_equity, list(_POKER_EQUITY_KERNELS)),
    "eval7": ("eval7", _eval7, []),
    "phevaluator": ("phevaluator", _phevaluator, ["omaha"]),
    "treys": ("treys", _treys, ["omaha"]),
}
OURS = Adapter("pokereval", _ours)


def _prepare_peer(name: str, workload: Workload, rows: Hands) -> Job:
    module, prepare, others = _PEERS[name]
    if workload.game.name != "holdem" and workload.name not in others:
        raise NoAnswer(f"it is not run on {workload.name}")
    return prepare(importlib.import_module(module), workload, rows)


def installed_peers() -> list[Adapter]:
    peers = []
    for name in _PEERS:
        try:
            peers.append(Adapter(name, partial(_prepare_peer, name), metadata.version(name)))
        except metadata.PackageNotFoundError:
            continue
    return peers


def _c_function(function: Any, workload: Workload, rows: Hands) -> Job:
    ranks = np.zeros(len(rows), np.uint32)

    def job() -> Any:
        function(rows.ctypes, ctypes.c_size_t(len(rows)), ctypes.c_int(rows.shape[1]), ranks.ctypes)
        # C cannot raise, so writing nothing is how it declines.
        return ranks if ranks[0] or ranks.any() else None

    return job


@contextmanager
def importing_from_here() -> Iterator[None]:
    sys.path.insert(0, folder := os.getcwd())
    try:
        yield
    finally:
        sys.path.remove(folder)


@importing_from_here()
def _located(name: str) -> Any:
    where, _, symbol = name.rpartition(":")
    if not where or not symbol:
        raise PokerError(f"an evaluator is module:function or library.so:symbol, not {quoted(name)}")
    try:
        if where.endswith((".so", ".dylib", ".dll")) or ".so." in where:
            return ctypes.CDLL(os.path.abspath(where) if os.path.exists(where) else where)[symbol]
        return reduce(getattr, symbol.split("."), importlib.import_module(where))
    except (Exception, SystemExit) as error:
        raise PokerError(f"cannot load {quoted(name, 200)}: {cause_of(error)}") from error


def _python_function(function: Any, per_hand: bool, workload: Workload, rows: Hands) -> Job:
    with suppress(TypeError, ValueError):  # compiled functions may have no signature
        later = list(inspect.signature(function).parameters.values())[1:]
        if any(one.name == "workload" and one.default is one.empty for one in later):
            function = partial(function, workload=workload.name)
    if not per_hand:
        return partial(function, rows)
    return _each(
        function, [list(row.tobytes().rstrip(PADDING)) for row in rows] if workload.game.is_any else rows.tolist()
    )


def adapter_of(evaluator: Any, per_hand: bool) -> Adapter:
    function = _located(evaluator) if isinstance(evaluator, str) else evaluator
    name = evaluator if isinstance(evaluator, str) else getattr(evaluator, "__name__", type(evaluator).__name__)
    if not callable(function):
        raise PokerError(f"{quoted(evaluator)} is not a function")
    if isinstance(function, ctypes._CFuncPtr):  # type: ignore[attr-defined,unused-ignore]
        return Adapter(name, partial(_c_function, function))
    return Adapter(name, partial(_python_function, function, per_hand))
