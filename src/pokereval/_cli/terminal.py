"""Writing for people: colour on a terminal, plain text in a pipe, and users' text kept inert in both."""

import json
import re
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager

from rich.console import Console
from rich.text import Text

from pokereval._answers.plain import plain
from pokereval._base.layout import inert
from pokereval._base.progress import progress_bar
from pokereval._base.threads import Report

_SUITS = {"c": ("♣", "green"), "d": ("♦", "bright_blue"), "h": ("♥", "red"), "s": ("♠", "bold")}
_CARD = re.compile(r"\b([2-9TJQKA])([cdhs])\b")


def shortened(text: str, most: int = 40) -> str:
    line = inert(" ".join(text.split()))
    return line if len(line) <= most else line[: most - 3] + "..."


def in_flags(message: str) -> str:
    """Turn advice about a function's arguments into advice about flags."""
    return (
        re.sub(r'\b(game|method|encoding)="([\w-]+)"', r"--\1 \2", message)
        .replace("give a stderr", "give a --stderr")
        .replace("low=True", "--low")
    )


def _encodable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def say(text: str | Text) -> None:
    if isinstance(text, Text) and sys.stdout.isatty():
        Console().print(text, soft_wrap=True)
    else:
        print(_encodable(str(text)))


def say_cards(lines: Sequence[str]) -> None:
    """Our own text, in which anything that looks like a card is one."""
    text = Text("\n".join(lines))
    if sys.stdout.isatty() and _encodable("♠") == "♠":
        for card in _CARD.finditer(text.plain):
            text.stylize(_SUITS[card[2]][1], *card.span())
        text.plain = _CARD.sub(lambda card: card[1] + _SUITS[card[2]][0], text.plain)
    say(text)


def say_json(data: object, language: str = "en") -> None:
    print(json.dumps(plain(data, language), indent=2))


def complain(message: str) -> None:
    print("pokereval: " + inert(message.replace("\n", " ")), file=sys.stderr)


def waiting_bar(title: str) -> AbstractContextManager[Report]:
    """A bar on a terminal, once the work has taken a moment."""
    return progress_bar(title, after_seconds=0.3)
