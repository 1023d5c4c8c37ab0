"""Reads one hand of text, part by part."""

from pokereval._base.errors import HistoryError
from pokereval._base.limits import MOST_HAND_LETTERS
from pokereval._histories.notices import BAD, CANCELLED, TOO_LONG, Notice, refusal
from pokereval._histories.record import Record
from pokereval._histories.text.boundaries import NOT_ENGLISH, end_of_hand, leftovers
from pokereval._histories.text.heading import read_heading
from pokereval._histories.text.lines import CANCELLATION, SUMMARY
from pokereval._histories.text.play import PlayReader
from pokereval._histories.text.summary import fees_taken, read_fees, read_summary_line


def _read_summary(reader: PlayReader, lines: list[str], totals: int) -> None:
    """Read from the line of totals on."""
    record, places, reader.at = reader.record, reader.places, totals
    fees, tax, is_understood = read_fees(lines[totals], places)
    record.rake = fees_taken(record, fees, tax)
    reader.unread += [] if is_understood else [totals]
    seats = {f"Seat {player.seat}": player for player in record.players}
    for reader.at in range(totals + 1, len(lines)):
        if (line := lines[reader.at]) and not read_summary_line(line, seats, places, reader.side_payments):
            reader.unread.append(reader.at)


def _read_hand(lines: list[str], path: str, first: int) -> Record | Notice:
    reader, place = None, f"{path}, line {first}"
    # Some languages keep the first line in English. A whole hand in English has lines that start with "Seat".
    if len(lines) > 4 and "PokerStars" in lines[0] and not any(line.startswith(("Seat ", "Table ")) for line in lines):
        return Notice(BAD, place, NOT_ENGLISH)
    try:
        reader = PlayReader(*read_heading(lines[0].lstrip("\ufeff "), place))
        end = lines.index(SUMMARY) if SUMMARY in lines else len(lines)
        if CANCELLATION in lines[:end]:
            return Notice(CANCELLED, place, "the hand was cancelled")
        summary = list(filter(None, lines[end + 1 :]))
        if not (summary and summary[0].startswith("Total pot ") and "\nSeat " in "\n".join(summary)):
            raise HistoryError("the hand is cut off before the end of its summary")
        reader.read(lines[:end])
        _read_summary(reader, lines, lines.index(summary[0], end))
        if reader.unread:
            reader.record.unread = tuple((first + at, lines[at]) for at in reader.unread)
        reader.at = 0
        return reader.record.close()
    except HistoryError as error:
        return refusal(error, f"{path}, line {first + (reader.at if reader else 0)}")


def read_text(text: str, path: str, first: int) -> tuple[Record | Notice, str, list[Notice]]:
    """Read a passage whose heading is line `first` of its file."""
    written = text.rstrip().split("\n")
    lines = list(map(str.strip, written))
    end = end_of_hand(lines)
    own, notices = "\n".join(written[:end]) + "\n", []
    if end < len(lines):
        notices = leftovers("\n".join(lines[end:]), path, first + end)
    if len(own) > MOST_HAND_LETTERS:
        return Notice(BAD, f"{path}, line {first}", TOO_LONG), own, notices
    return _read_hand(lines[:end], path, first), own, notices
