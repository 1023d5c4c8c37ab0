"""The text of one hand, and the reader of each format that turns it into a record."""

from collections.abc import Iterable, Iterator
from datetime import tzinfo
from typing import NamedTuple

from pokereval._base.encodings import MISFIT, UNDECODED, misfit_line
from pokereval._base.errors import PokerError
from pokereval._histories.notices import BAD, Notice, refusal
from pokereval._histories.ohh.reading import read_ohh
from pokereval._histories.phh.reading import read_phh
from pokereval._histories.record import Record
from pokereval._histories.text.reading import read_text
from pokereval._histories.times import in_utc

# Each takes a passage's text, path and line. It gives the record or why there is none, the hand's own part of the text,
# and notices of the rest.
_READERS = {"text": read_text, "ohh": read_ohh, "phh": read_phh}


class Passage(NamedTuple):
    """A hand, with whatever follows it in its file before the next."""

    format: str
    text: str
    path: str
    line: int


def read_passages(passages: Iterable[Passage | Notice], zone: tzinfo) -> Iterator[tuple[Record, Passage] | Notice]:
    """Give each record with a passage of just its own text, and every notice. `zone` is for times that name none."""
    for passage in passages:
        if isinstance(passage, Notice):
            yield passage
            continue
        form, text, path, line = passage
        found, own_text, notices = _READERS[form](text, path, line)
        # A file that ends within a letter is told of as one that is cut off.
        if UNDECODED in (own_text if isinstance(found, Record) else own_text.rstrip()[:-1]):
            found = Notice(BAD, f"{path}, line {misfit_line(own_text, line)}", MISFIT)
        if isinstance(found, Record) and found.time:
            try:
                found.time = in_utc(found.time, zone)
            except PokerError as error:
                found = refusal(error, found.place)
        yield found if isinstance(found, Notice) else (found, Passage(form, own_text, path, line))
        yield from notices
