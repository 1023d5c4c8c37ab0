"""The opponents that rows of known hands meet, and the method that each kind of row takes against them."""

import threading
from functools import cached_property, lru_cache
from math import ceil, comb
from typing import NamedTuple

import numpy as np

from pokereval._cards.checks import Deck
from pokereval._cards.dealing import seed_word
from pokereval._equity.counting import exact_plans
from pokereval._equity.joint_ranges import clash_error, joint_ranges
from pokereval._equity.levels import levels
from pokereval._equity.lookup import has_match_ups, omaha_against_ns, runout_counter
from pokereval._equity.plans import cheapest
from pokereval._equity.players import KnownCards, OpenPlayer, Undealable, seated
from pokereval._equity.sampling import deal_ns, ranges_of, sample
from pokereval._equity.spot import Spot, read_players, seat_players
from pokereval._native.equity.against import Method, Scorer, kind_parts
from pokereval._native.equity.sampler import SETS, JointRanges
from pokereval._ranges.omaha.suit_classes import SUIT_RENAMINGS
from pokereval._rules.games import Game

# A compiled row cannot stop for Ctrl-C, so one that would take longer goes through `equity`'s plans, which can.
_LONGEST_ROW_NS = 50e6
_PYTHON_NS = 200_000
_READ_HANDS = (Method.COMBO_LEVELS, Method.MATCH_UPS, Method.OMAHA_LIST)
_COMBO_NS = {2: 2500, 1: 400, 0: 150}  # by the cards to come


class Choice(NamedTuple):
    method: Method
    cost_ns: float  # a row
    is_exact: bool = True


class Lineup:
    """`size` is that of a whole hand. Without a `stderr`, every row is counted."""

    def __init__(self, game: Game, size: int, opponents: tuple[object, ...], stderr: float | None) -> None:
        self.game, self.size, self.count, self._stderr = game, size, len(opponents), stderr
        names = [f"opponent {number}" for number in range(self.count)] if self.count > 1 else ["the opponent"]
        deck = Deck(game.deck)
        self._given = read_players(game, dict(zip(names, opponents, strict=True)), deck, size)[0]
        self._alone = Spot(game, seat_players(self._given, size, deck.left()), size, b"", deck.left())
        self._is_random = all(player == KnownCards(b"", None) for player in self._given.values())
        self.scorer = Scorer([player.known for player in self._alone.players])
        self._choices: dict[int, Choice] = {}
        self._choosing = threading.Lock()
        self._counted = lru_cache(1 << 15)(self._count)
        try:
            if self.count > 1:
                _ = self._joint
        except Undealable:
            raise clash_error(ranges_of(self._alone), names, opponents) from None

    @cached_property
    def _joint(self) -> tuple[JointRanges, float]:
        return joint_ranges({number + 1: hands for number, hands in ranges_of(self._alone).items()})

    def _typical_count(self, own_size: int, board_size: int, has_dead: bool) -> float:
        """Estimate a count by `equity`'s plans, which read how many cards and hands there are, and not which."""
        cards, unseen = self._alone.unseen, self._alone.unseen[own_size + board_size + has_dead :]
        others = [
            OpenPlayer(p.known, self.size, unseen) if isinstance(p, OpenPlayer) else p for p in self._alone.players
        ]
        players = [OpenPlayer(cards[:own_size], self.size, unseen), *others]
        return cheapest(exact_plans(Spot(self.game, players, self.size, cards[own_size:][:board_size], unseen))).cost_ns

    def _exact_choice(self, own_size: int, board_size: int, has_dead: bool) -> Choice:
        game, to_come, opponent = self.game, self.game.board_size - board_size, self._alone.players[0]
        if self.count == 1 and game.has_combos and board_size:
            return Choice(Method.COMBO_LEVELS, _COMBO_NS[to_come])
        if self.count == 1 and has_match_ups(game) and not has_dead:
            return Choice(Method.MATCH_UPS, 40)
        if self.count == 1 and game.must_play and board_size:
            set_up_ns, each_ns = omaha_against_ns(game, self.size, to_come)
            if self._is_random and not to_come and not game.low_order:
                return Choice(Method.OMAHA_RIVER, set_up_ns + 2 * comb(43, self.size - 1))
            if (cost_ns := set_up_ns + opponent.hand_count * each_ns * 0.6) < _LONGEST_ROW_NS:
                return Choice(Method.OMAHA_LIST, cost_ns)
        cost_ns = self._typical_count(own_size, board_size, has_dead)
        if not game.has_board and cost_ns < _LONGEST_ROW_NS:
            return Choice(Method.COMPLETIONS, cost_ns)
        return Choice(Method.LEFT_TO_CALLER, _PYTHON_NS + cost_ns)

    @property
    def _blocks(self) -> int:
        """A share of the pot has a variance of at most 1/4, so this many blocks of deals are always enough."""
        return ceil(0.25 / (self._stderr or 1) ** 2 / SETS)

    def _sampled_choice(self) -> Choice:
        each_ns = deal_ns(self.game, self.count + 1, self.size) + 8 * len(ranges_of(self._alone)) / self._joint[1]
        cost_ns = 1000 + self._blocks * SETS * each_ns
        return Choice(Method.SAMPLED if cost_ns < _LONGEST_ROW_NS else Method.LEFT_TO_CALLER, cost_ns, False)

    def choice(self, kind: int) -> Choice:
        """Choose the cheapest method for a kind of row, and make the scorer ready for it."""
        with self._choosing:
            if kind not in self._choices:
                choice = self._exact_choice(*kind_parts(kind))
                if (
                    self._stderr
                    and choice.cost_ns > 1000
                    and (sampled := self._sampled_choice()).cost_ns < choice.cost_ns
                ):
                    choice = sampled
                self.scorer.use(kind, choice.method, choice.cost_ns, self._needs(choice.method))
                self._choices[kind] = choice
            return self._choices[kind]

    def _needs(self, method: Method) -> object:
        if method in _READ_HANDS and not any(choice.method in _READ_HANDS for choice in self._choices.values()):
            hands, weights = self._alone.players[0].holdings
            self.scorer.set_hands(
                np.sort(hands) if self.size == 2 else hands, None if (weights == 1).all() else weights
            )
        if method == Method.COMBO_LEVELS:
            return levels(self.game)
        if method == Method.MATCH_UPS:
            return runout_counter(self.game, True)
        return (self._joint[0], self._blocks) if method == Method.SAMPLED else None

    def total_ns(self, kind: int, rows: int) -> float:
        """Estimate the work for rows of a kind.

        Before the flop there are few different ones, and each is counted once.
        """
        choice, (own_size, board_size, has_dead) = self.choice(kind), kind_parts(kind)
        if choice.is_exact and choice.method == Method.LEFT_TO_CALLER and not board_size and not has_dead:
            different = comb(len(self.game.deck), own_size) // ((8 if own_size == 2 else 16) if self._is_random else 1)
            return min(rows, different + 1) * choice.cost_ns + rows * _PYTHON_NS / 5
        return rows * choice.cost_ns

    def _spot(self, own: bytes, board: bytes, dead: bytes) -> Spot:
        unseen = self._alone.unseen.translate(None, own + board + dead)
        if len(self._alone.unseen) - len(unseen) < len(own + board + dead):
            raise Undealable  # the row has a card that an opponent is known to hold
        others = [seated(player, self.size, unseen) for player in self._given.values()]
        return Spot(self.game, [OpenPlayer(own, self.size, unseen), *others], self.size, board, unseen)

    def _count(self, own: bytes, board: bytes, dead: bytes, workers: int | None) -> float:
        try:
            return float(cheapest(exact_plans(self._spot(own, board, dead))).run(workers, None).equity[0])
        except Undealable:
            return np.nan

    def score_slowly(self, kind: int, cards: tuple[bytes, bytes, bytes], stream: int, workers: int | None) -> float:
        """Score a row that the scorer left, given its own cards, its board and its dead cards."""
        if self.choice(kind).is_exact:
            renamings = SUIT_RENAMINGS if self._is_random else SUIT_RENAMINGS[:1]
            return self._counted(
                *min([bytes(sorted(part.translate(suits))) for part in cards] for suits in renamings), workers
            )
        try:
            return float(
                sample(self._spot(*cards), self._stderr or 1, None, seed_word(stream), workers, None).equity[0]
            )
        except Undealable:
            return np.nan
