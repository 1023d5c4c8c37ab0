"""What `pokereval replay` prints."""

from collections import Counter
from decimal import Decimal

import numpy as np

from pokereval._base.errors import counted
from pokereval._base.layout import columns, inert
from pokereval._base.types import JsonDict, Longs
from pokereval._cli.terminal import complain, in_flags, say, say_json
from pokereval._histories import notices
from pokereval._histories.curves import TOURNAMENTS
from pokereval._histories.notices import Notice
from pokereval._histories.tabulating.gathering import Gathered
from pokereval._histories.tabulating.totals import Account
from pokereval._pots.amounts import printable

_MEANINGS = {
    "matched": "reached the recorded stacks",
    "unchecked": "have no stacks to check",
    "different": "differ from the recorded stacks",
    "unfinished": "stop early or have no known winner",
    "skipped": "skipped",
    "bad": "bad",
}
_ASIDES = {
    "unbalanced": "hands whose money does not add up, left out of the totals",
    "outside_dates": "other hands, outside the dates or with none",
    "duplicates": "copies of hands, not counted again",
    "raked": "hands whose winners the file paid less a rake, counted as paid",
    "unread_lines": "lines of text outside every hand, not read",
    "guarded": "cells given a leading apostrophe, so that no spreadsheet runs them",
}
# The notices that are listed one by one, and the kind that JSON gives each.
_PROBLEMS = {
    notices.BAD: "bad",
    notices.HOUSE_RULE: "warning",
    notices.UNREAD: "unread",
    **dict.fromkeys((notices.DIFFERENT, notices.UNBALANCED, notices.UNCLEAR), "different"),
}
_HEADINGS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "steal": "steal",
    "three_bet": "3-bet",
    "fold_to_three_bet": "fold to 3-bet",
    "c_bet": "c-bet",
    "fold_to_c_bet": "fold to c-bet",
    "went_to_showdown": "showdown",
    "won_showdown": "won there",
}
_MOST_LISTED = 1000


def _some(names: list[str]) -> str:
    return inert(names[0]) + (f" and {len(names) - 1:,} more" if len(names) > 1 else "")


def _group(account: Account) -> str | None:
    group = account.group
    return None if group is None else f"{group:f}" if isinstance(group, Decimal) else str(group)


def _whose(account: Account, by: str | None) -> list[str]:
    money = TOURNAMENTS if account.is_tournament else account.currency
    return [inert(account.name), inert(money), *([_group(account) or "unknown"] if by else [])]


def _money(account: Account) -> list[str]:
    net, adjusted = f"{account.winnings:+,}", f"{account.adjusted:+,.2f}"
    if account.is_tournament:
        net, adjusted = f"{account.big_blinds:+,.1f}bb", f"{account.adjusted_big_blinds:+,.1f}bb"
    return [f"{account.hands:,}", net, f"{account.big_blinds_per_100:+,.1f}", adjusted]


def _statistics(account: Account) -> list[str]:
    return ["-" if (share := account.statistics[name]) is None else f"{share:.1%}" for name in _HEADINGS]


def _as_json(account: Account, by: str | None) -> JsonDict:
    names = ("name", "currency", "is_tournament", "is_hero", "hands", "adjusted", "big_blinds", "big_blinds_per_100")
    facts = {name: getattr(account, name) for name in (*names, "adjusted_big_blinds")}
    facts["winnings"] = printable(account.winnings)
    if account.is_tournament:  # chips of different levels do not add up
        facts |= {"winnings": None, "adjusted": None}
    return facts | ({by: _group(account)} if by else {}) | account.statistics


class Report:
    """Counts what became of every hand and every line."""

    def __init__(self, encodings: dict[str, str]) -> None:
        self.counts = dict.fromkeys(_MEANINGS, 0)  # these add up to the hands
        self.asides = dict.fromkeys(_ASIDES, 0)
        self._skipped: Counter[str] = Counter()  # by cause
        self._other_files: list[str] = []
        self._problems: list[dict[str, str]] = []
        self._encodings = encodings

    def note(self, notice: Notice) -> None:
        """Count a notice, and if it is of a problem, say so at once."""
        self.asides["unread_lines"] += notice.lines
        if notice.kind == notices.NO_HANDS:
            self._other_files.append(notice.place)
        elif notice.kind in (notices.BAD, notices.UNFINISHED):
            self.counts[notice.kind] += 1
        elif notice.kind in (notices.UNSUPPORTED, notices.CANCELLED):
            self.counts["skipped"] += 1
            self._skipped[notice.cause] += 1
        if kind := _PROBLEMS.get(notice.kind):
            message = str(notice._replace(cause=in_flags(notice.cause)))
            complain(f"warning: {message}" if kind in ("warning", "unread") else message)
            if len(self._problems) < _MOST_LISTED:
                self._problems.append({"kind": kind, "message": message})

    def count(self, gathered: Gathered, chosen: Longs) -> None:
        """Count the hands that have rows, of which the `chosen` are within the dates."""
        hands = gathered.hands
        self.counts |= Counter(hands["status"][chosen].tolist())
        self.asides |= {
            "raked": int(np.count_nonzero(hands["has_inferred_rake"][chosen])),
            "duplicates": gathered.copies,
            "unbalanced": len(chosen) - int(np.count_nonzero(hands["adds_up"][chosen])),
            "outside_dates": len(gathered.order) - len(chosen),
        }

    @property
    def outcomes(self) -> str:
        listed = ", ".join(f"{count:,} {_MEANINGS[outcome]}" for outcome, count in self.counts.items() if count)
        return counted(sum(self.counts.values()), "hand") + (listed and f": {listed}")

    def say_text(self, accounts: list[Account], by: str | None) -> None:
        whose = ["player", "currency", *filter(None, [by])]
        tables = [(["hands", "net", "bb/100", "all-in adjusted"], _money), (list(_HEADINGS.values()), _statistics)]
        for headings, cells in tables if accounts else ():
            rows = [[*_whose(account, by), *cells(account)] for account in accounts]
            say("\n".join(columns([whose + headings, *rows], len(whose))) + "\n")
        say(self.outcomes)
        for cause, count in self._skipped.most_common():
            say(f"skipped {count:,}: {inert(cause)}")
        for name in filter(self.asides.get, _ASIDES):
            say(f"{_ASIDES[name]}: {self.asides[name]:,}")
        if self._other_files:
            say(f"files with no hands in a supported format: {_some(self._other_files)}")

    def say_json(self, accounts: list[Account], by: str | None) -> None:
        counts = {"hands": sum(self.counts.values()), **self.counts, **self.asides}
        players = [_as_json(account, by) for account in accounts]
        left_out = {"skipped_because": self._skipped, "other_files": self._other_files}
        say_json({**counts, "players": players, "problems": self._problems, **left_out, "encodings": self._encodings})
