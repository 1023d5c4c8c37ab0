"""Writing for people: colour on a terminal, plain text in a pipe, and users' text kept inert in both."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console
from rich.progress import Progress
from rich.text import Text

from pokereval._base.layout import inert

_SUITS = {"c": ("♣", "green"), "d": ("♦", "bright_blue"), "h": ("♥", "red"), "s": ("♠", "bold")}
_CARD = re.compile(r"\b([2-9TJQKA])([cdhs])\b")
_BAR_AFTER_SECONDS = 0.3


def shortened(text: str, most: int = 40) -> str:
    line = inert(" ".join(text.split()))
    return line if len(line) <= most else line[: most - 3] + "..."


def in_flags(message: str) -> str:
    """Turn advice about a function's arguments into advice about flags."""
    return (
        re.sub(r'\b(game|method)="([\w-]+)"', r"--\1 \2", message)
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


def say_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def complain(message: str) -> None:
    print("pokereval: " + inert(message.replace("\n", " ")), file=sys.stderr)


def columns(rows: Sequence[Sequence[str]], text_columns: int) -> list[str]:
    """The first `text_columns` go to the left, and the rest to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(number: int, cell: str) -> str:
        gap = " " * (widths[number] - cell_len(cell))
        return cell + gap if number < text_columns else gap + cell

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """On standard error if that is a terminal, once the work has taken a moment."""
    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, due = bar.add_task(title), time.monotonic() + _BAR_AFTER_SECONDS

    def report(done: int, total: int) -> None:
        if time.monotonic() > due and sys.stderr.isatty():
            bar.update(task, completed=done, total=total)
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
