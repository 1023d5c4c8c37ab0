"""The package's calls that /v1 offers, each with its arguments, the shape of its result and an example."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Literal

from pydantic import ConfigDict, Field

import pokereval as pe
from pokereval._answers.plain import plain
from pokereval._base.types import JsonDict
from pokereval._cards.names import NAMES
from pokereval._service import fields, results
from pokereval._service.fields import Amount, Cards, ListOf, Player
from pokereval._service.results import Shares

CALLS: dict[str, type["Call"]] = {}


class Call(fields.Strict):
    """The arguments of one call. A subclass names the function, which gives the route its name."""

    function: ClassVar[Callable[..., object]]
    result: ClassVar[object]
    example: ClassVar[JsonDict]

    language: fields.Language = "en"

    def __init_subclass__(cls, function: Callable[..., object]) -> None:
        super().__init_subclass__()
        cls.function, CALLS[function.__name__] = function, cls
        cls.model_config = cls.model_config | ConfigDict(json_schema_extra={"examples": [cls.example]})

    def answer(self) -> object:
        arguments = dict(vars(self))
        language = arguments.pop("language")
        return plain(type(self).function(**arguments), language)


class RankArguments(Call, function=pe.rank):
    result: ClassVar[object] = int | list[int]
    example = {"cards": ["As Ks", "7h 7d"], "board": "Kh 9s 4d 2c 9d"}

    cards: fields.Hands
    board: fields.RowBoards = None
    game: fields.Game = "holdem"
    low: fields.Low = False
    wild: fields.Wild = None
    on_error: fields.OnError = "raise"


class EvaluateArguments(Call, function=pe.evaluate):
    result = results.Hand | None
    example = {"cards": "As Ks", "board": "Kh 9s 4d 2c 9d", "language": "es"}

    cards: fields.Hand
    board: fields.Board = None
    game: fields.Game = "holdem"
    low: fields.Low = False
    wild: fields.Wild = None


class EvaluateManyArguments(RankArguments, function=pe.evaluate_many):
    result = results.BestHands


class CompareArguments(Call, function=pe.compare):
    result = results.Comparison
    example = {"first": "As Ks", "second": "Kd Qc", "board": "Kh 9s 4d 2c 9d"}

    first: fields.Hand
    second: fields.Hand
    board: fields.Board = None
    game: fields.Game = "holdem"
    low: fields.Low = False
    wild: fields.Wild = None


class ShowdownArguments(Call, function=pe.showdown):
    result = Shares | list[Shares]
    example = {"hands": ["As Ks", "Kd Qc", "7h 7d"], "board": "Kh 9s 4d 2c 9d"}

    hands: fields.Deals = Field(
        description='A list with the hand of each seat, such as "As Ks", or null for one that is out; or a list of '
        "such lists, one for each row."
    )
    board: fields.RowBoards = None
    boards: fields.RowDoubleBoards = None
    game: fields.Game = "holdem"
    wild: fields.Wild = None
    on_error: fields.OnError = "raise"


class SettleArguments(Call, function=pe.settle):
    result = results.Settlement
    example = {"bets": ["0.50", "1.20", "1.20"], "hands": ["As Ad", "Ks Kd", "Qs Qd"], "board": "2c 7d 9h Js 3c"}

    bets: ListOf[Amount] = Field(
        description='A list of all that each seat put in, as numbers or as text such as "0.20".'
    )
    hands: fields.Table
    board: fields.Board = None
    game: fields.Game = "holdem"
    wild: fields.Wild = None
    folded: ListOf[bool] | None = Field(None, description="A list of whether each seat has folded.")
    antes: ListOf[Amount] | None = Field(None, description="A list of each seat's ante or other dead money.")
    button: fields.Whole = Field(-1, description="The button's seat. Odd chips go to the winners on its left.")
    runouts: ListOf[Cards] | None = Field(
        None, description="A list of the cards that end the board, each time it is run."
    )
    muck_order: ListOf[fields.Whole] = Field(
        [], description="A list of the seats that gave up at the showdown, in turn."
    )
    chip: Amount | None = Field(None, description="The smallest unit: 1 if every amount is an integer, or else 0.01.")
    rake: fields.RakeObject | None = Field(None, description='What the house takes, such as {"percent": 5, "cap": 3}.')


class EquityArguments(Call, function=pe.equity):
    result = results.Equity
    example = {"players": ["AhKh", "QQ+,AK"], "board": "Qh 7h 2c"}

    players: ListOf[Player] = Field(
        description='A list of 2 to 10: each a hand, a range, "random" or a hand such as "As??".'
    )
    board: fields.Board = None
    dead: fields.Dead = None
    game: fields.Game = "holdem"
    method: Literal["auto", "exact", "sample"] = Field(
        "auto", description='"auto" counts where that is under about a second of work, and samples otherwise.'
    )
    stderr: fields.Stderr = None
    trials: fields.Whole | None = Field(None, description="A number of deals to sample, in place of `stderr`.")
    seed: fields.Seed = None
    boards: fields.DoubleBoard = None


class EquityManyArguments(Call, function=pe.equity_many):
    result = Shares | list[Shares] | results.EquityByRow
    example = {"hands": [["AsKs", "QdQc"], ["7h7d", "JJ+"]], "board": ["Kh 9s 4d", None]}

    hands: fields.LineUps = Field(
        description="A list of the players, each a hand, a range or null; or a list of such lists, one for each row."
    )
    board: fields.EquityBoards = None
    boards: fields.EquityDoubleBoards = None
    details: bool = Field(False, description="Whether to give the chances of winning and of tying too.")
    dead: fields.EquityDead = None
    game: fields.Game = "holdem"
    stderr: fields.Stderr = None
    seed: fields.Seed = None
    on_error: fields.OnError = "raise"


class EquityAgainstArguments(Call, function=pe.equity_against):
    result = float | Shares | list[Shares] | None
    example = {"hands": ["AsKs", "7h7d"], "board": "Kh 9s 4d", "opponents": "22+,AJ+"}

    hands: fields.Hands
    board: fields.RowBoards = None
    opponents: fields.Opponents = 1
    return_weights: fields.ReturnWeights = False
    boards: fields.RowDoubleBoards = None
    dead: fields.RowDead = None
    game: fields.Game = "holdem"
    stderr: fields.Stderr = None
    seed: fields.Seed = None
    on_error: fields.OnError = "raise"


class ComboEquitiesArguments(Call, function=pe.combo_equities):
    result = Annotated[
        Shares | list[Shares] | list[list[Shares]],
        Field(
            description="The combo of the cards low < high is at high * (high - 1) / 2 + low. A card is "
            "4 * rank + suit, with ranks from 0 for a deuce, and suits in the order c, d, h, s."
        ),
    ]
    example = {"board": "Kh 9s 4d", "opponents": "QQ+"}

    board: fields.ComboBoards = None
    opponents: fields.ComboOpponents = "random"
    return_weights: fields.ReturnWeights = False
    dead: fields.ComboDead = None
    game: fields.Game = "holdem"
    on_error: fields.OnError = "raise"


class OddsArguments(Call, function=pe.odds):
    result = Annotated[
        Shares | list[Shares],
        Field(description=f"The chance of each of {', '.join(pe.Category.__members__)}."),
    ]
    example = {"hands": "AhKh", "board": "Qh 7h 2c"}

    hands: fields.RowPlayers
    board: fields.RowBoards = None
    by: Literal["flop", "turn", "river"] = Field("river", description="The street on which the hand is judged.")
    dead: fields.RowDead = None
    game: fields.Game = "holdem"
    on_error: fields.OnError = "raise"


class StrengthArguments(Call, function=pe.strength):
    result = float | Shares | None
    example = {"hands": "AdQc", "board": "3h 4c Jh"}

    hands: fields.RowPlayers
    board: fields.RowBoards
    opponents: fields.Opponents = "random"
    dead: fields.RowDead = None
    game: fields.Game = "holdem"
    on_error: fields.OnError = "raise"


class OutsArguments(Call, function=pe.outs):
    result = list[list[str]]
    example = {"hands": ["AhKh", "QsQd"], "board": "Jh 7h 2c"}

    hands: fields.Table
    board: fields.Board
    dead: fields.Dead = None
    game: fields.Game = "holdem"

    def answer(self) -> object:
        """Cards are text here, and not the package's numbers."""
        outs = pe.outs(self.hands, self.board, dead=self.dead, game=self.game)
        return [[NAMES[card] for card in cards] for cards in outs]


class ClassifyArguments(Call, function=pe.classify):
    result = results.Classification
    example = {"hands": "AhKh", "board": "Kd 7h 2h"}

    hands: fields.Hands
    board: fields.RowBoards
    game: fields.Game = "holdem"
    on_error: fields.OnError = "raise"


class BreakdownArguments(Call, function=pe.breakdown):
    result = results.Breakdown
    example = {"range": "QQ+,AK", "board": "Kh 9s 4d"}

    range: fields.TextOrOmahaRange = Field(description='A range, as text such as "QQ+,AK".')
    board: fields.Board
    dead: fields.Dead = None
    game: fields.Game = "holdem"


class IcmArguments(Call, function=pe.icm):
    result = Shares | list[Shares]
    example = {"stacks": [5000, 3000, 2000], "prizes": [50, 30, 20]}

    stacks: fields.Stacks = Field(
        description="A list of each player's chips, or a list of such lists, one for each row."
    )
    prizes: ListOf[Amount] = Field(description="A list of the prize for each place, first place first.")
    before: fields.Stacks | None = Field(
        None, description="The stacks when the hand began, which place those who have none now."
    )
    on_error: fields.OnError = "raise"
