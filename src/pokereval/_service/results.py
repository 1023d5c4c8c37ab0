"""The shapes of the answers, for /openapi.json. Tests hold the real answers to them."""

from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from pokereval._holdings.classes import Draw, Made

Value = TypeVar("Value")
# Whole amounts are integers, and any other is text, which keeps it exact.
Amount = int | str
# A row without an answer has null.
Shares = list[float | None]


class Error(BaseModel):
    kind: str = Field(
        description="CardError, RangeError, PotError or PokerError for input that has no right answer; otherwise "
        "ArgumentError, TooMuchWork, BadRequest, TooLarge, Forbidden, NotFound, MethodNotAllowed or Busy."
    )
    message: str = Field(description="The cause and the place, in English.")
    index: list[int] | None = Field(description="The index of the first bad row, where there are rows.")


class Refused(BaseModel):
    """A request that has no result."""

    error: Error


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class Hand(BaseModel):
    """The cards of a holding that play."""

    rank: int = Field(description="Higher wins.")
    category: str = Field(description="Such as FULL_HOUSE, in any language.")
    cards: str = Field(description="The most significant first.")
    name: str


class BestHands(BaseModel):
    """As Hand, with a list for each key where there are many hands."""

    rank: int | list[int]
    category: str | list[str | None] | None
    cards: str | list[str]
    name: str | list[str]


class Comparison(BaseModel):
    winners: list[int] = Field(description="0 is the first hand, and 1 the second.")
    hands: list[Hand | None]
    reason: str


class Award(BaseModel):
    """What one seat won from one pot."""

    seat: int
    amount: Amount
    side: Literal["high", "low", "both"]
    board: int
    hand: Hand | None


class Pot(BaseModel):
    amount: Amount
    eligible: list[int]
    awards: list[Award]
    rake: Amount


class Settlement(BaseModel):
    """Who is paid what. An amount is an integer or, if the chip has a decimal point, exact text."""

    payouts: list[Amount]
    refunds: list[Amount]
    net: list[Amount]
    rake: Amount
    pots: list[Pot] = Field(description="The main pot, and then the side pots.")


class _EquityOf(BaseModel, Generic[Value]):
    equity: Value = Field(description="Each player's expected share of the pot.")
    win: Value = Field(description="The chance of taking the whole pot.")
    tie: Value = Field(description="The chance of taking a part of it.")
    stderr: Value = Field(description="The standard error of `equity`; 0 where it is exact.")
    win_high: Value
    tie_high: Value
    win_low: Value
    tie_low: Value


class Equity(_EquityOf[list[float]]):
    exact: bool = Field(description="Whether the deals were counted, not sampled.")
    deals: int


class EquityByRow(_EquityOf[Shares | list[Shares]]):
    """As Equity, with the rows' axes in front."""

    exact: bool | list[bool]
    deals: int | list[int]


def _numbered(kinds: type[Made | Draw]) -> str:
    return ", ".join(f"{name} ({kind.value})" for name, kind in kinds.__members__.items())


class Classification(BaseModel):
    """One hand has the names of its class and draws, and many have numbers."""

    made: str | int | list[int] = Field(description=f"One of {_numbered(Made)}.")
    draws: list[str] | int | list[int] = Field(description=f"A sum of {_numbered(Draw)}.")


class Breakdown(BaseModel):
    made: dict[str, float] = Field(description="Each class's share of the range. They add up to 1.")
    draws: dict[str, float] = Field(description="The share that has each draw.")
    combos: float = Field(description="The weight of the hands that are not blocked.")
