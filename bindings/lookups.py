"""The package's lookups for Hold'em and Omaha, as arrays and the C structs that point to them.

The headers in kernels/ describe each struct.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.names import RANK_LETTERS, SUIT_LETTERS
from pokereval._equity.levels import level_lookup
from pokereval._equity.lookup import lane_lookup, load_match_ups
from pokereval._native.equity.levels import combo_places
from pokereval._ranking import sentences
from pokereval._ranking.evaluators import keys_and_bits
from pokereval._ranking.languages import LANGUAGES
from pokereval._ranking.lookup import pair_lookup, rank_lookup
from pokereval._ranking.multisets import hashing, joined_slots
from pokereval._ranking.playing import faces_by_rank
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import GAMES
from pokereval._rules.orders import HIGH

Table = NDArray[np.integer]


def braces(values: Iterable[object]) -> str:
    return "{" + ",".join(map(str, values)) + "}"


def fields(values: Mapping[str, object]) -> str:
    return braces(f".{name} = {value}" for name, value in values.items())


class Lookups:
    """`groups` has the tables by name, in groups that a program links or loads together. `lines` has the rest, in C."""

    def __init__(self) -> None:
        self.groups: dict[str, dict[str, Table]] = defaultdict(dict)
        self.lines: list[str] = []
        self.add_orders()
        self.add_names()
        self.add_lanes()
        self.add_levels()

    def table(self, group: str, name: str, values: Table) -> str:
        """Add a table, and give its name in C."""
        self.groups[group][f"pe_{name}"] = values
        return f"pe_{name}"

    def by_size(self, group: str, name: str, tables: Mapping[int, Table]) -> str:
        return braces(f"[{size}] = {self.table(group, f'{name}_{size}', values)}" for size, values in tables.items())

    def by_pair(self, name: str, rows: Table, row_of_pair: Table) -> str:
        start = self.table("lanes", name, rows)
        return braces(f"{start} + {rows[0].size * row}" for row in row_of_pair.tolist())

    def constant(self, declaration: str, value: str) -> None:
        self.lines.append(f"static const {declaration} = {value};")

    def add_orders(self) -> None:
        slots, lookup, pairs = hashing(), rank_lookup(HIGH, 7), pair_lookup(HIGH)
        keys, bits = keys_and_bits(GAMES["holdem"], HIGH)
        holdem = {
            "key": braces(f"{key}u" for key in keys),
            "bit": braces(f"{bit}u" for bit in bits),
            "low_part": self.table("holdem", "low_part", slots.low_part),
            "high_part": self.by_size("holdem", "high_part", dict(enumerate(slots.high_parts))),
            "ranks": self.by_size("holdem", "ranks", lookup.ranks),
            "flush": self.table("holdem", "flush", lookup.flush),
            "has_flushes": 1,
            "first_flush": lookup.first_flush,
            "first_straight_flush": lookup.first_straight_flush,
            "straight_count": len(lookup.straights),
            "straights": braces(lookup.straights),
        }
        omaha = holdem | {
            "exactly_two": 1,
            "row_of": self.by_size("omaha", "row_of", pairs.row_of),
            "rows": self.table("omaha", "pair_rows", pairs.rows),
            "top_two": self.table("omaha", "top_two", pairs.top_two),
            "top_three": self.table("omaha", "top_three", pairs.top_three),
        }
        self.constant("pe_order pe_holdem", fields(holdem))
        self.constant("pe_order pe_omaha", fields(omaha))
        self.table("holdem", "categories", scale_of(HIGH).categories)

    def add_names(self) -> None:
        ranks = range(1, len(scale_of(HIGH).categories))
        names = [sentences.name(HIGH, rank, code).encode() + b"\0" for code in LANGUAGES for rank in ranks]
        self.table("names", "name_letters", np.frombuffer(b"".join(names), np.uint8))
        self.table("names", "name_starts", np.cumsum([0, *map(len, names[:-1])], dtype=np.uint32))
        self.table("names", "faces", faces_by_rank(HIGH))
        macros = {
            "PE_RANKS": len(ranks),
            "PE_LANGUAGE_CODES": braces(map(json.dumps, LANGUAGES)),
            "PE_LANGUAGE_LIST": json.dumps(", ".join(LANGUAGES)),
            "PE_RANK_LETTERS": json.dumps(RANK_LETTERS),
            "PE_SUIT_LETTERS": json.dumps(SUIT_LETTERS),
        }
        self.lines += [f"#define {name} {value}" for name, value in macros.items()]

    def add_lanes(self) -> None:
        short_boards = {
            "with_first_card": self.table("lanes", "with_first_card", joined_slots(1, 4)),
            "with_second_card": self.table("lanes", "with_second_card", joined_slots(1, 3)),
        }
        for game in ("holdem", "omaha"):
            lookup = lane_lookup(HIGH, bool(GAMES[game].must_play))
            high = short_boards | {
                "order": f"&pe_{game}",
                "preflop": self.by_pair(f"{game}_preflop", lookup.preflop, lookup.preflop_row),
            }
            if lookup.flop_row is None:
                high["after_five"] = self.table("lanes", f"{game}_flop", lookup.flop)
            else:
                high["after_one"] = self.by_pair(f"{game}_flop", lookup.flop, lookup.flop_row)
            self.constant(f"pe_side pe_{game}_sides[2]", braces([fields(high)]))
        match_ups = {name: self.table("heads_up", name, values) for name, values in load_match_ups()._asdict().items()}
        self.constant("pe_match_ups pe_heads_up", fields(match_ups))

    def add_levels(self) -> None:
        tables = level_lookup(HIGH)._asdict()
        levels = {"order": "&pe_holdem", "plain": self.by_size("levels", "plain", tables.pop("plain"))}
        levels |= {name: self.table("levels", name, values) for name, values in tables.items()}
        self.constant("pe_levels pe_holdem_levels", fields(levels))
        self.table("levels", "combo_places", np.array(combo_places(), np.uint16))
        has = np.zeros((4, 4, len(tables["holds"][0, 0])), np.uint8)
        has.flat[combo_places()] = 1
        self.constant("pe_combo_range pe_any_hand", fields({"has": braces(braces(map(braces, rows)) for rows in has)}))
