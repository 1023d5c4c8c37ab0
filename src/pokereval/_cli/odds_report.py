"""What `pokereval odds` finds out about one player, as lines for people and as JSON."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

import pokereval as pe
from pokereval._answers.odds import by_category, cards_gone, odds_as_dict, odds_by_street
from pokereval._base.layout import columns, percent
from pokereval._base.threads import Progress
from pokereval._base.types import Floats, JsonDict
from pokereval._cards.names import spell
from pokereval._cards.reading import read_board
from pokereval._cli.outs import (
    find_outs,
    improving_cards,
    is_known,
    line_of_cards,
    outs_as_json,
    outs_lines,
    plays_board,
)
from pokereval._cli.players import against_whom
from pokereval._cli.terminal import shortened
from pokereval._equity.faults import check_dealable, check_spot
from pokereval._equity.odds import odds_request
from pokereval._holdings.classes import draw_names, draws_to_tell, label
from pokereval._rules.games import Game

Amount = int | Decimal


def _both_chances(exactly: float, or_better: float) -> str:
    return "".join(
        (percent(chance) if chance else "-").rjust(width) for chance, width in [(exactly, 8), (or_better, 11)]
    )


class OddsReport:
    def __init__(
        self,
        hand: str,
        opponents: Sequence[str],
        board: str | None,
        dead: str | None,
        game: Game,
        pot: Amount | None,
        call: Amount | None,
        progress: Progress,
    ) -> None:
        odds_request(game)
        self._players, self._game, self._pot, self._call = [hand, *opponents], game, pot, call
        numbers = ["the opponent"] if len(opponents) == 1 else [f"opponent {n + 1}" for n in range(len(opponents))]
        named = dict(zip(["the hand", *numbers], self._players, strict=True))
        spot = check_spot(game, named, {"the board": board}, dead)
        check_dealable(named, spot.players, spot.size, spot.unseen)
        self._board = read_board(board)
        self._shown_cards = b"".join(player.cards for player in spot.players[1:])
        gone, shown = cards_gone(spot, 0), len(self._board)

        self._odds = odds_by_street(spot, 0, game, progress)
        self._equity = pe.equity(self._players, board, dead=dead, game=game.name, progress=progress)
        self._outs = find_outs(self._players, board, dead, game)

        self._held = (
            pe.classify(hand, list(self._board), game=game.name) if is_known(hand, game) and shown >= 3 else None
        )
        self._improving = improving_cards(hand, self._board, bytes(gone), game) if self._held and shown < 5 else None
        self._strength = self._potential = None
        if len(opponents) == 1 and shown >= 3 and not game.low_order:
            self._strength = float(pe.strength(hand, board, opponents=opponents[0], dead=dead, game=game.name))
            if game.has_combos and shown < 5:
                self._potential = pe.potential(hand, board, opponents=opponents[0], dead=dead, game=game.name).tolist()

    def _label(self, player: str) -> str:
        return pe.format_cards(player) if is_known(player, self._game) else shortened(player)

    @property
    def title(self) -> str:
        where = f" on {spell(self._board)}" if self._board else " before the flop" if self._game.has_board else ""
        return self._label(self._players[0]) + where

    @property
    def by_heading(self) -> dict[str, Floats]:
        if not self._game.has_board:
            return {"with seven cards": self._odds["river"]}
        return {f"{'on' if len(self._board) == 5 else 'by'} the {by}": found for by, found in self._odds.items()}

    @property
    def _needed(self) -> float | None:
        """The equity at which a call breaks even."""
        return None if self._pot is None or self._call is None else float(self._call / (self._pot + self._call))

    def to_dict(self) -> JsonDict:
        held, equity = self._held, self._equity
        return {
            "players": self._players,
            "board": spell(self._board),
            "made": held and held.made.name,
            "draws": held and draw_names(held.draws),
            "odds": odds_as_dict(self._odds, self._game),
            "improving": self._improving,
            "equity": equity.to_dict(),
            "strength": self._strength,
            "potential": self._potential,
            **outs_as_json(self._outs),
            "needed_equity": self._needed,
        }

    def _table(self) -> list[str]:
        streets = [by_category(chances, self._game) for chances in self.by_heading.values()]
        rows = [
            [label(kind), *(_both_chances(*street[kind]) for street in streets)]
            for kind in streets[0]
            if any(street[kind][0] for street in streets)
        ]
        return columns([["", *self.by_heading], ["", *["exactly  or better"] * len(streets)], *rows], 1)

    def _notes(self) -> Iterator[str]:
        if self._game.has_board and len(self._board) < 5:
            yield "These count what the board makes by itself, such as a pair on it."
        if self._game.low_order:
            yield "They are for the high hand."
        if self._shown_cards:
            yield f"{spell(self._shown_cards)} cannot come, being held against it."

    def _improving_lines(self) -> Iterator[str]:
        if self._improving:
            yield f"cards that improve the hand ({len(' '.join(self._improving.values()).split())}):"
            yield from (
                line_of_cards(f"  to {label(pe.Category[kind])}", cards) for kind, cards in self._improving.items()
            )
        elif self._improving is not None:
            yield "no single card improves the hand"

    def _equity_lines(self) -> Iterator[str]:
        result, opponents = self._equity, self._players[1:]
        share = result.equity.item(0)
        error = "" if result.exact else f", sampled to ±{2 * result.stderr[0]:.2%}"
        yield f"{against_whom(list(map(self._label, opponents)))}:"
        yield f"  equity {percent(share)} (wins {percent(result.win[0])}, ties {percent(result.tie[0])}){error}"
        if self._strength is not None and len(self._board) < 5 and self._outs is None:
            yield f"  as the board stands, it beats {percent(self._strength)} of their hands, with a tie as half"
        if self._outs:
            yield from (f"  {line}" for line in outs_lines(self._players, self._outs))
        if (needed := self._needed) is not None:
            is_close = abs(share - needed) < 1e-12 + 3 * result.stderr[0]
            verdict = "breaks even" if is_close else "gains" if share > needed else "loses"
            price = f"calling {self._call:,} to win {self._pot:,} needs {needed:.2%}"
            yield f"  {price}, so with no more betting a call {verdict}"

    def _holding(self) -> list[str]:
        """Name what a known hand has made, and its draws."""
        if not self._held:
            return []
        board = list(self._board)
        if plays_board(pe.rank(self._players[0], board, game=self._game.name), board, self._game):
            return ["plays the board"]
        return [*([label(self._held.made)] if self._held.made else []), *map(label, draws_to_tell(self._held.draws))]

    def lines(self) -> list[str]:
        title = f"{self.title}: {', '.join(holding)}" if (holding := self._holding()) else self.title
        parts = [[*self._table(), *self._notes()], list(self._improving_lines()), list(self._equity_lines())]
        return [title, *(line for part in parts if part for line in ["", *part])]
