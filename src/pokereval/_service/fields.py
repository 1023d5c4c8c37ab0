"""The forms that an argument takes in JSON. Each description is shown in /openapi.json, and ends an error."""

from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Literal, TypeVar

import numpy as np
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from pokereval._base import limits
from pokereval._base.arguments import one_of
from pokereval._base.errors import quoted
from pokereval._native.cards.text import hand_bytes
from pokereval._pots.amounts import Rake
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranking.languages import LANGUAGES
from pokereval._rules.games import GAMES

Entry = TypeVar("Entry")
# Only the first bad entry is told, and describing a million others would take seconds.
ListOf = Annotated[list[Entry], Field(fail_fast=True)]


class Strict(BaseModel):
    """Nothing is converted or ignored: "5" is no number, 1 is not true, and a misspelt key is an error."""

    model_config = ConfigDict(strict=True, extra="forbid")


def _choice(names: Collection[str], noun: str) -> AfterValidator:
    return AfterValidator(lambda name: one_of(name, names, noun))


def _one_card(name: str) -> str:
    """Other text would give the rows a second axis, and two short lists could then make millions of rows."""
    if len(hand_bytes(name, True) or b"") != 1:
        raise ValueError(f"{quoted(name)} is not one card")
    return name


def _whole(number: object) -> object:
    """To JSON, 1e6 and 5.0 are integers."""
    if isinstance(number, Decimal) and number.adjusted() < 20 and number == int(number):
        return int(number)
    return number


class OmahaRangeTerms(Strict):
    """A range of Omaha hands of some size. Text alone has the size of the other players' hands, or else 4."""

    text: str
    size: Literal[4, 5, 6]
    game: Literal["omaha", "omaha8"] = Field("omaha", description="The game whose best hands a percentage takes.")


def _omaha_range(terms: OmahaRangeTerms) -> OmahaRange:
    return OmahaRange(terms.text, terms.size, game=terms.game)


_ROWS = Field(max_length=limits.MOST_REQUEST_ROWS)
_EQUITY_ROWS = Field(max_length=limits.MOST_EQUITY_ROWS)
_COMBO_ROWS = Field(max_length=limits.MOST_COMBO_ROWS)
_SEATS = Field(max_length=52)  # or the cards of one seat's hand

Text = Annotated[str, Field(max_length=limits.MOST_CARDS_LETTERS)]
Cards = Text | ListOf[Text]
_CardList = ListOf[Annotated[Text, AfterValidator(_one_card)]]
TextOrOmahaRange = str | Annotated[OmahaRangeTerms, AfterValidator(_omaha_range)]
Player = TextOrOmahaRange | _CardList
Whole = Annotated[int, BeforeValidator(_whole)]
_CardRows = ListOf[Text | _CardList | None]
Deals = Annotated[ListOf[Text | Annotated[_CardRows, _SEATS] | None], _ROWS]
LineUps = Annotated[ListOf[TextOrOmahaRange | Annotated[ListOf[Player | None], _SEATS] | None], _EQUITY_ROWS]
_ForRows = Text | Annotated[_CardRows, _ROWS] | None
_ForEquityRows = Text | Annotated[_CardRows, _EQUITY_ROWS] | None
_ForComboRows = Text | Annotated[_CardRows, _COMBO_ROWS] | None

_BOARDS = Field(description='The shared cards, such as "Kh 9s 4d", or a list with a board for each row.')
_DEAD = Field(description='Cards that are out of the deck, such as "2c 7d", or a list with those of each row.')
_DOUBLE = Field(description="A double board, in place of `board`: a list of two, each for half of the pot.")

Hand = Annotated[Cards, Field(description='One hand, as text such as "As Ks" or as a list of cards.')]
Hands = Annotated[
    Text | Annotated[_CardRows, _ROWS],
    Field(description='One hand, such as "As Ks", or a list with a hand for each row.'),
]
Table = Annotated[
    ListOf[Cards | None],
    Field(description='A list with the hand of each seat, such as "As Ks", or null for one that is out.'),
]
Board = Annotated[
    Cards | None, Field(description='The shared cards, as text such as "Kh 9s 4d" or as a list of cards.')
]
Dead = Annotated[Cards | None, Field(description='Cards that are out of the deck, such as "2c 7d".')]
DoubleBoard = Annotated[ListOf[Cards] | None, _DOUBLE]
RowBoards = Annotated[_ForRows, _BOARDS]
RowDead = Annotated[_ForRows, _DEAD]
RowDoubleBoards = Annotated[ListOf[_ForRows] | None, _DOUBLE]
EquityBoards = Annotated[_ForEquityRows, _BOARDS]
EquityDead = Annotated[_ForEquityRows, _DEAD]
EquityDoubleBoards = Annotated[ListOf[_ForEquityRows] | None, _DOUBLE]
ComboBoards = Annotated[_ForComboRows, _BOARDS]
ComboDead = Annotated[_ForComboRows, _DEAD]
RowPlayers = Annotated[
    TextOrOmahaRange | Annotated[ListOf[Player | None], _ROWS],
    Field(description='A hand, a range, "random" or a hand such as "As??"; or a list with one for each row.'),
]

Game = Annotated[str, _choice(GAMES, "game"), Field(description="The game.", json_schema_extra={"enum": [*GAMES]})]
Language = Annotated[
    str,
    _choice(LANGUAGES, "language"),
    Field(description="The language of names and reasons.", json_schema_extra={"enum": [*LANGUAGES]}),
]
Low = Annotated[bool, Field(description="Whether to take the low side of a split game.")]
Wild = Annotated[
    str | ListOf[Text] | None, Field(description='In the game "any", the ranks or cards that are wild, such as "2".')
]
OnError = Annotated[
    Literal["raise", "keep"], Field(description='With "keep", a bad row gives -1 or null, and the others are answered.')
]
Stderr = Annotated[
    Annotated[float, Field(ge=limits.LEAST_STDERR, le=1)] | None,
    Field(description="A standard error, such as 0.001. It allows sampling where that is quicker than counting."),
]
Seed = Annotated[
    Annotated[int, Field(ge=0), BeforeValidator(_whole)] | None,
    Field(description="A whole number that makes a sample repeatable."),
]
ReturnWeights = Annotated[
    bool, Field(description="Whether to give a pair: the equities, and the weight of the deals that each hand leaves.")
]

AmountText = Annotated[str, Field(max_length=limits.MOST_AMOUNT_LETTERS)]
Amount = int | Annotated[Decimal, WithJsonSchema({"type": "number"})] | AmountText
Stacks = ListOf[float | AmountText] | Annotated[ListOf[ListOf[float | AmountText | None]], _ROWS]


class RakeTerms(Strict):
    """What the house takes: a percentage of the pots, up to a cap."""

    percent: Amount
    cap: Amount | None = None
    no_flop_no_drop: bool = False


def _rake(terms: RakeTerms) -> Rake:
    return Rake(terms.percent, terms.cap, terms.no_flop_no_drop)


RakeObject = Annotated[RakeTerms, AfterValidator(_rake)]
_Opponent = Whole | TextOrOmahaRange


class LineUp(Strict):
    """Opponents who all play in every row."""

    line_up: ListOf[_Opponent]


class ByRow(Strict):
    """For each row, its opponent or a list of them."""

    by_row: Annotated[ListOf[_Opponent | ListOf[_Opponent] | None], _ROWS]


class ByComboRow(ByRow):
    """For each board, its opponent or a list of two."""

    by_row: Annotated[ListOf[_Opponent | ListOf[_Opponent] | None], _COMBO_ROWS]


def _as_python(opponents: object) -> object:
    """JSON has only lists, where Python tells a line-up from a column by a tuple or an array."""
    if isinstance(opponents, LineUp):
        return tuple(opponents.line_up)
    if isinstance(opponents, ByRow):
        return np.fromiter((tuple(row) if isinstance(row, list) else row for row in opponents.by_row), object)
    return opponents


_OPPONENTS = Field(
    description='A number of random hands, a hand or a range; a list of those who all play; or {"by_row": [...]}, with '
    'an entry for each row. Where a list is as long as there are rows, write {"line_up": [...]}.'
)
Opponents = Annotated[_Opponent | ListOf[_Opponent] | LineUp | ByRow, AfterValidator(_as_python), _OPPONENTS]
ComboOpponents = Annotated[_Opponent | ListOf[_Opponent] | LineUp | ByComboRow, AfterValidator(_as_python), _OPPONENTS]
