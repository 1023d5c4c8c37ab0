"""Packs a table of integers as text, for the WebAssembly module. c/unpack.c reads it.

A browser can inflate gzip only asynchronously, and a call cannot wait. This text is unpacked at once, can stand in a
string of JavaScript, and gzips to about half of what the table itself does.

It is a series of numbers. Each is written in base 32 from its lowest digit, as the characters from "?" on, with 32
added to every digit but the last. A number n is a step:

- an odd one copies n // 2 items, starting as many items back as the next number says;
- an even one writes the last item plus n // 4, or minus that if n % 4 is 2.
"""

import numpy as np
from numpy.typing import NDArray

SHORTEST_COPY = 4
LONGEST_SOUGHT = 128


def earlier_runs(items: NDArray[np.int64]) -> list[int]:
    """For each place, an earlier one from which many of the same items follow, or -1."""
    found = np.full(len(items), -1)
    # A hash of the `length` items from each place on. Two that collide only make a copy shorter.
    hashes, length = np.append(items, np.zeros(LONGEST_SOUGHT, np.int64)).astype(np.uint64), 1
    while length < LONGEST_SOUGHT:
        hashes = hashes[:-length] * np.uint64(0x9E3779B97F4A7C15) + hashes[length:]
        hashes ^= hashes >> np.uint64(29)
        length *= 2
        if length >= SHORTEST_COPY:
            places = np.argsort(hashes[: len(items)], kind="stable")
            is_repeat = hashes[places[1:]] == hashes[places[:-1]]
            found[places[1:][is_repeat]] = places[:-1][is_repeat]
    return found.tolist()


def steps(table: NDArray[np.integer]) -> list[int]:
    flat = table.ravel().astype(np.int64)
    items, earlier = flat.tolist(), earlier_runs(flat)
    numbers, at = [], 0
    while at < len(items):
        start, length = earlier[at], 0
        while start >= 0 and at + length < len(items) and items[start + length] == items[at + length]:
            length += 1
        if length:
            numbers += [2 * length + 1, at - start]
            at += length
        else:
            change = items[at] - (items[at - 1] if at else 0)
            numbers.append(4 * abs(change) + 2 * (change < 0))
            at += 1
    return numbers


def pack(table: NDArray[np.integer]) -> str:
    text = bytearray()
    for number in steps(table):
        while number >= 32:
            text.append(ord("?") + 32 + number % 32)
            number //= 32
        text.append(ord("?") + number)
    return text.decode("ascii")
