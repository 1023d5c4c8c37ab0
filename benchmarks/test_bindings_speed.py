"""The C library and the WebAssembly module, beside `pe.rank`. Times are for each hand."""

import json
import time
from functools import partial

import numpy as np
import pytest

import pokereval as pe
from other_languages import build, load, node, output, shared_library

COUNT = 1 << 20
SIZES = {"five cards": (5, 0), "seven cards": (7, 0), "Omaha": (4, 5)}

IN_NODE = """
const [path, own, shown] = process.argv.slice(1).map((word, at) => at ? Number(word) : word);
const cards = fs.readFileSync(path), count = cards.length / (own + shown);
const wasm = (await WebAssembly.instantiate(fs.readFileSync("build/wasm/pokereval.wasm"))).instance.exports;
const out = wasm.memory.grow(200) << 16, hands = out + 2 * count, boards = hands + own * count;
new Uint8Array(wasm.memory.buffer).set(cards, hands);
const name = card => "23456789TJQKA"[card >> 2] + "cdhs"[card & 3];
const spell = (from, size) => Array.from({ length: 10000 }, (_, at) =>
  Array.from(cards.subarray(from + at * size, from + (at + 1) * size), name).join(""));
const texts = spell(0, own), boardTexts = spell(own * count, shown);

function best(job, items) {
  let least = Infinity;
  for (const stop = performance.now() + 1000; performance.now() < stop; ) {
    const start = performance.now();
    job();
    least = Math.min(least, performance.now() - start);
  }
  return least / 1000 / items;
}
console.log(JSON.stringify(shown ? {
  "in its own memory": best(() => wasm.pokereval_rank_omaha_hands(hands, own, boards, shown, count, out), count),
  "one text a call": best(() => texts.map((text, at) => pe.rankOmaha(text, boardTexts[at])), texts.length),
} : {
  "in its own memory": best(() => wasm.pokereval_rank_hands(hands, count, own, out), count),
  "rankHands": best(() => pe.rankHands(cards, own), count),
  "one text a call": best(() => texts.map(pe.rank), texts.length),
}));
"""

ONE_HAND_A_CALL = r"""
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "pokereval.h"
int main(int argc, char **argv) {
    static uint8_t cards[COUNT * (OWN + SHOWN)], *boards = cards + COUNT * OWN;
    static volatile int16_t ranks[COUNT];
    if (fread(cards, sizeof cards, 1, fopen(argv[1], "rb")) != 1) return 1;
    for (int round = 0; round < 50; round++) {
        clock_t start = clock();
        for (int at = 0; at < COUNT; at++)
            ranks[at] = SHOWN ? pokereval_rank_omaha(cards + OWN * at, OWN, boards + SHOWN * at, SHOWN)
                              : pokereval_rank_hand(cards + OWN * at, OWN);
        printf("%g\n", (double)(clock() - start) / CLOCKS_PER_SEC / COUNT);
    }
}
"""


def deal(name, path):
    """The hands and the boards, which are also saved one after the other."""
    own, shown = SIZES[name]
    rows = pe.deal(COUNT, own + shown, seed=1)
    hands, boards = rows[:, :own].copy(), rows[:, own:].copy()
    path.write_bytes(hands.tobytes() + boards.tobytes())
    return hands, boards


@pytest.mark.parametrize("name", SIZES)
def test_in_c(record, tmp_path_factory, tmp_path, name):
    library, (own, shown) = load(shared_library(tmp_path_factory)), SIZES[name]
    (hands, boards), out = deal(name, tmp_path / "cards"), np.empty(COUNT, np.int16)
    if shown:
        in_python = partial(pe.rank, hands, boards, game="omaha", out=out, workers=1)
        in_c = partial(library.pokereval_rank_omaha_hands, hands, own, boards, shown, COUNT, out)
    else:
        in_python = partial(pe.rank, hands, out=out, workers=1)
        in_c = partial(library.pokereval_rank_hands, hands, COUNT, own, out)
    times = {"pe.rank": [], "C, in bulk": []}
    for _ in range(200):  # in turns, since the two are close
        for job, taken in zip((in_python, in_c), times.values(), strict=True):
            start = time.perf_counter()
            job()
            taken.append((time.perf_counter() - start) / COUNT)

    built = build("c-library", tmp_path_factory) / "build/c"
    (tmp_path / "main.c").write_text(ONE_HAND_A_CALL)
    sizes = [f"-DCOUNT={COUNT}", f"-DOWN={own}", f"-DSHOWN={shown}"]
    output("cc", "-O2", *sizes, f"-I{built}", "main.c", built / "libpokereval.a", "-o", "main", cwd=tmp_path)
    times["C, one hand a call"] = map(float, output(tmp_path / "main", tmp_path / "cards").split())
    for label, taken in times.items():
        record(f"other languages, {name}", label, min(taken))


@pytest.mark.parametrize("name", SIZES)
def test_in_node(record, tmp_path_factory, tmp_path, name):
    deal(name, tmp_path / "cards")
    times = json.loads(node(build("wasm", tmp_path_factory), IN_NODE, tmp_path / "cards", *SIZES[name]))
    for label, seconds in times.items():
        record(f"other languages, {name}", f"WebAssembly, {label}", seconds)
