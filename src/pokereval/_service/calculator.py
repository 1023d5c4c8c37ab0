"""What the calculator asks, so that the page needs no rule of poker. These routes change with it, unlike /v1."""

from math import comb
from typing import Annotated

import numpy as np
from pydantic import Field

import pokereval as pe
from pokereval._answers.by_card import make_report
from pokereval._answers.by_hand import hand_rows
from pokereval._answers.odds import cards_gone, odds_as_dict, odds_by_street
from pokereval._answers.plain import plain
from pokereval._answers.question import Question
from pokereval._answers.showdown import explained_showdown
from pokereval._base.arguments import one_of
from pokereval._base.errors import PokerError
from pokereval._base.limits import MOST_PLAYERS
from pokereval._base.types import JsonDict
from pokereval._cards.names import NAMES, spell
from pokereval._equity.each_hand import HandByHand
from pokereval._holdings.classes import draws_to_tell, label
from pokereval._native.equity.players import Player
from pokereval._ranges.combos import CELL_OF, COMBO_OF, STARTING_HANDS, cell_means
from pokereval._ranges.omaha.suit_classes import ORDERED_SIZES
from pokereval._ranking.languages import LANGUAGES
from pokereval._rules.games import BOARD_SIZES, GAMES, Game
from pokereval._service import fields
from pokereval._service.dispatch import Endpoint
from pokereval._service.spot import ReadSpot, Spot

_TITLES = {
    ("holdem", 2): "Hold'em",
    ("shortdeck", 2): "Short deck",
    ("shortdeck-trips", 2): "Short deck, trips over straight",
    ("omaha", 4): "Omaha",
    ("omaha8", 4): "Omaha hi/lo",
    ("omaha", 5): "Five-card Omaha",
    ("omaha8", 5): "Five-card Omaha hi/lo",
    ("omaha", 6): "Six-card Omaha",
    ("omaha8", 6): "Six-card Omaha hi/lo",
}


class NoArguments(fields.Strict):
    pass


class Painting(fields.Strict):
    """Some cells of the grid, and the weight that they get in the range of `text`."""

    game: fields.Game
    text: str
    cells: fields.ListOf[str]
    weight: Annotated[float, Field(ge=0, le=1)]


def _grid(game: Game) -> list[list[str]]:
    ranks = len(game.deck) // 4
    return [list(STARTING_HANDS[13 * row :][:ranks]) for row in range(ranks)] if game.has_combos else []


def games(arguments: NoArguments) -> JsonDict:
    described = [
        {
            "game": name,
            "size": size,
            "title": title,
            "deck": [NAMES[card] for card in GAMES[name].deck],
            "board_size": GAMES[name].board_size,
            "most_players": min((len(GAMES[name].deck) - GAMES[name].board_size) // size, MOST_PLAYERS),
            "has_low": bool(GAMES[name].low_order),
            "has_percentages": GAMES[name].has_combos or size in ORDERED_SIZES,
            "grid": _grid(GAMES[name]),
        }
        for (name, size), title in _TITLES.items()
    ]
    return {"games": described, "languages": {code: language.own_name for code, language in LANGUAGES.items()}}


def _range_of(text: str, player: Player, seat: int, spot: ReadSpot) -> JsonDict | None:
    """Give how many of a range's hands are not blocked, its share of all hands, and the weight of each cell."""
    if player.cards or not text.strip():
        return None
    every_hand = comb(len(spot.game.deck), spot.size)
    if (listed := player.range_of(spot.size)) is None:
        cells = {cell: 1.0 for row in _grid(spot.game) for cell in row}
        return {"hands": comb(len(spot.unseen), spot.size), "share": 1.0, "cells": cells}
    weights, cells = listed.weights * listed.scale, {}
    if spot.game.has_combos:
        means = cell_means(np.bincount(COMBO_OF[tuple(listed.hands.T)], weights, len(CELL_OF)).astype(float))
        cells = {cell: mean for cell, mean in zip(STARTING_HANDS, means.tolist(), strict=True) if mean}
    return {"hands": spot.live_weights.get(seat, 0), "share": float(weights.sum() / every_hand), "cells": cells}


def _described(text: str, seat: int, spot: ReadSpot) -> JsonDict | None:
    if (player := spot.players[seat]) is None:
        return None
    return {"cards": [NAMES[card] for card in player.cards], "range": _range_of(text, player, seat, spot)}


def _is_known(player: Player | None) -> bool:
    return player is not None and len(player.cards) == player.size


def _is_showdown(spot: ReadSpot) -> bool:
    return all(map(_is_known, spot.players)) and spot.is_river


def read(arguments: Spot) -> JsonDict:
    """Say what each field holds or what is wrong with it, and which of the other questions the spot has."""
    spot = ReadSpot(arguments)
    is_one_hand = _is_known(spot.players[arguments.chosen])
    has_question = {
        "equity": True,
        "odds": not (is_one_hand and spot.is_river),
        "combos": spot.game.has_combos and not is_one_hand,
        "classes": len(spot.board) in BOARD_SIZES,
        "next_cards": len(spot.board) in BOARD_SIZES[:-1],
        "showdown": _is_showdown(spot),
    }
    return {
        "board": [NAMES[card] for card in spot.board],
        "dead": [NAMES[card] for card in spot.dead],
        "players": [_described(text, seat, spot) for seat, text in enumerate(arguments.players)],
        "errors": spot.errors,
        "questions": [name for name, is_there in has_question.items() if is_there and spot.is_good],
    }


def paint(arguments: Painting) -> str:
    """Give the text of the new range, which is empty if no hand is left."""
    cells = [STARTING_HANDS.index(one_of(cell, STARTING_HANDS, "cell")) for cell in set(arguments.cells)]
    weights = pe.Range(arguments.text.strip() or "none", game=arguments.game).weights.copy()
    weights[np.isin(CELL_OF, cells)] = arguments.weight
    painted = pe.Range(weights).without(range(GAMES[arguments.game].deck.start))
    return str(painted).replace(",", ", ") if painted else ""  # with places for a line to break


def equity(arguments: Spot) -> JsonDict:
    spot = ReadSpot(arguments).checked()
    return pe.equity(
        spot.players, spot.boards[0], dead=spot.dead, game=arguments.game, stderr=arguments.stderr
    ).to_dict()


def _question(arguments: Spot, board: list[int]) -> Question:
    return Question(tuple(arguments.players), bytes(board), arguments.dead, arguments.game, arguments.stderr)


def combos(arguments: Spot) -> JsonDict:
    """The report by hand, with each hand's cell of the grid."""
    spot = ReadSpot(arguments).checked()
    question = _question(arguments, spot.boards[0])
    if not GAMES[arguments.game].has_combos:
        raise PokerError(f"{arguments.game} has no grid")
    hands = HandByHand(spot.players, spot.boards[0], spot.dead, arguments.game)
    rows = hand_rows(hands.each_hand([arguments.chosen], arguments.stderr)[0], question)
    report = rows.to_dict()
    for row, cell in zip(report["rows"], CELL_OF[pe.combo_index(rows.hand)].tolist(), strict=True):
        row["cell"] = STARTING_HANDS[cell]
    return question.precision | report


def classes(arguments: Spot) -> JsonDict:
    """The chosen player's made hands, best first, and draws; and for one hand, its best five."""
    spot, seat = ReadSpot(arguments).checked(), arguments.chosen
    found = pe.breakdown(spot.players[seat], spot.boards[0], dead=cards_gone(spot, seat), game=arguments.game)
    draws, best = [draw for draw, share in found.draws.items() if share], None
    if _is_known(player := spot.players[seat]):
        draws = draws_to_tell(sum(draws))
        best = pe.evaluate(spell(player.cards), spot.boards[0], game=arguments.game)

    def entry(kind: pe.Made | pe.Draw, share: float) -> JsonDict:
        return {"name": kind.name, "label": label(kind, arguments.language), "share": share}

    return {
        "made": [entry(made, share) for made, share in reversed(found.made.items()) if share],
        "draws": [entry(draw, found.draws[draw]) for draw in draws],
        "hands": found.combos,
        "best": plain(best, arguments.language),
    }


def odds(arguments: Spot) -> JsonDict:
    game, spot = GAMES[arguments.game], ReadSpot(arguments)
    return {
        "odds": odds_as_dict(odds_by_street(spot.checked(), arguments.chosen, game, None), game),
        "is_river": spot.is_river,
        "labels": {kind.name: label(kind, arguments.language) for kind in pe.Category},
    }


def next_cards(arguments: Spot) -> JsonDict:
    spot = ReadSpot(arguments).checked()
    if len(spot.boards[0]) not in BOARD_SIZES[:-1]:
        raise PokerError("a next card follows a flop or a turn")
    return make_report(_question(arguments, spot.boards[0]), spot.players, None).to_dict()


def showdown(arguments: Spot) -> JsonDict:
    """With a bet for every player, it has the pots too, or else why there are none."""
    spot = ReadSpot(arguments)
    if not _is_showdown(spot):
        raise PokerError("a showdown needs a whole board and every player's cards")
    hands, board = [spell(player.cards) for player in spot.checked().players], spell(spot.board)
    found = explained_showdown(hands, board, arguments.game, None, arguments.language)
    if len(spot.bets) == len(hands):
        try:
            settled = pe.settle(spot.bets, hands, board, game=arguments.game)
            found["settlement"] = settled.to_dict(language=arguments.language)
        except PokerError as error:
            found["bets_error"] = str(error)
    return found


ENDPOINTS: list[Endpoint] = [games, read, paint, equity, combos, classes, odds, next_cards, showdown]
