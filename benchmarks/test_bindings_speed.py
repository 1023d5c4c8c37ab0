"""The C library and JavaScript, beside the package. Times are for each hand or spot."""

import ctypes
import json
import time
from functools import partial

import numpy as np
import pytest

import pokereval as pe
from other_languages import build, load, node, output, shared_library

COUNT = 1 << 20
SIZES = {"five cards": (5, 0), "seven cards": (7, 0), "Omaha": (4, 5)}

BEST = """
function best(job, items) {
  let least = Infinity;
  for (const stop = performance.now() + 1000; performance.now() < stop; ) {
    const start = performance.now();
    job();
    least = Math.min(least, performance.now() - start);
  }
  return least / 1000 / items;
}
"""

RANKING_IN_NODE = """
const [path, own, shown] = process.argv.slice(1).map((word, at) => at ? Number(word) : word);
const cards = fs.readFileSync(path), count = cards.length / (own + shown);
const wasm = (await WebAssembly.instantiate(fs.readFileSync("build/wasm/pokereval.wasm"))).instance.exports;
const out = wasm.memory.grow(200) << 16, hands = out + 2 * count, boards = hands + own * count;
new Uint8Array(wasm.memory.buffer).set(cards, hands);
const name = card => "23456789TJQKA"[card >> 2] + "cdhs"[card & 3];
const list = (from, size) => Array.from({ length: 10000 }, (_, at) =>
  Array.from(cards.subarray(from + at * size, from + (at + 1) * size)));
const lists = list(0, own), boardLists = list(own * count, shown);
const [texts, boardTexts] = [lists, boardLists].map((hands) => hands.map((hand) => hand.map(name).join("")));
const names = lists.map((hand) => hand.map(name));
console.log(JSON.stringify(shown ? {
  "in its own memory": best(() => wasm.pokereval_rank_omaha_hands(hands, own, boards, shown, count, out), count),
  "numbers, one hand a call": best(() => lists.map((hand, at) => pe.rankOmaha(hand, boardLists[at])), lists.length),
  "one text a call": best(() => texts.map((text, at) => pe.rankOmaha(text, boardTexts[at])), texts.length),
} : {
  "in its own memory": best(() => wasm.pokereval_rank_hands(hands, count, own, out), count),
  "rankHands": best(() => pe.rankHands(cards, own), count),
  "numbers, one hand a call": best(() => lists.map(pe.rank), lists.length),
  "names, one hand a call": best(() => names.map(pe.rank), names.length),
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


def in_turns(jobs, items):
    """The best time of each job. They take turns, since they are close and the machine is not steady."""
    times, stop = dict.fromkeys(jobs, np.inf), time.perf_counter() + 2
    while time.perf_counter() < stop:
        for label, job in jobs.items():
            start = time.perf_counter()
            job()
            times[label] = min(times[label], (time.perf_counter() - start) / items)
    return times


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
    times = in_turns({"pe.rank": in_python, "C, in bulk": in_c}, COUNT)

    built = build("c-library", tmp_path_factory) / "build/c"
    (tmp_path / "main.c").write_text(ONE_HAND_A_CALL)
    sizes = [f"-DCOUNT={COUNT}", f"-DOWN={own}", f"-DSHOWN={shown}"]
    output("cc", "-O2", *sizes, f"-I{built}", "main.c", built / "libpokereval.a", "-o", "main", cwd=tmp_path)
    times["C, one hand a call"] = min(map(float, output(tmp_path / "main", tmp_path / "cards").split()))
    for label, taken in times.items():
        record(f"other languages, {name}", label, taken)


@pytest.mark.parametrize("name", SIZES)
def test_in_node(record, tmp_path_factory, tmp_path, name):
    deal(name, tmp_path / "cards")
    times = json.loads(node(build("wasm", tmp_path_factory), BEST + RANKING_IN_NODE, tmp_path / "cards", *SIZES[name]))
    for label, seconds in times.items():
        record(f"other languages, {name}", f"WebAssembly, {label}", seconds)


# The call as JavaScript names it, the number of spots, the seats, a hand's cards and the board's.
SPOTS = {
    "the best five": ("evaluate", 20_000, 1, 2, 5),
    "a showdown of six": ("showdown", 20_000, 6, 2, 5),
    "heads-up preflop": ("equity", 5_000, 2, 2, 0),
    "three-way preflop": ("equity", 500, 3, 2, 0),
    "six-way preflop": ("equity", 500, 6, 2, 0),
    "heads-up flop": ("equity", 10_000, 2, 2, 3),
    "Omaha heads-up preflop": ("equity", 500, 2, 4, 0),
    "Omaha heads-up flop": ("equity", 10_000, 2, 4, 3),
    "against a random hand on a flop": ("equityAgainst", 2_000, 1, 2, 3),
    "against a range on a flop": ("equityAgainst", 2_000, 1, 2, 3),
    "against weights on a flop": ("equityAgainst", 2_000, 1, 2, 3),
}

ONE_SPOT_A_CALL = """
#include "pokereval.h"
#define GAME (K > 2)
#define evaluate pokereval_best_five(GAME, hands, K, board, B, out, (uint8_t *)out + 4, 0)
#define showdown pokereval_showdown(GAME, hands, SEATS, K, board, B, out, 0)
#define equity pokereval_equity(GAME, hands, SEATS, K, board, B, 0, 0, scratch, out, 0)
#define equityAgainst pokereval_equity_against(hands, K, board, B, 0, 0, weights, scratch, out, 0)
int scratch_size(void) { return pokereval_scratch_size(); }
int each_spot(const uint8_t *hands, const double *weights, void *scratch, void *out) {
    for (int at = 0; at < COUNT; at++, hands += SEATS * K + B) {
        const uint8_t *board = hands + SEATS * K;
        if (CALL) return 1;
    }
    return 0;
}
"""

SPOTS_IN_NODE = """
const { call, spots, options } = JSON.parse(fs.readFileSync(process.argv[1]));
if (options.weights) options.weights = Float64Array.from(options.weights);
console.log(best(() => spots.forEach(([hands, board]) => pe[call](hands, board, options)), spots.length));
"""


@pytest.mark.parametrize("name", SPOTS)
def test_spots(record, tmp_path_factory, tmp_path, name):
    call, count, seats, size, shown = SPOTS[name]
    rows = pe.deal(count, seats * size + shown, seed=1)
    hands, boards = rows[:, : seats * size].copy(), rows[:, seats * size :].copy()
    hands = hands.reshape(count, seats, size) if seats > 1 else hands
    options = {"game": "omaha"} if size > 2 else {}
    weights = np.random.default_rng(1).random(1326) if "weights" in name else None
    if "a range" in name:
        weights = pe.Range("30%").weights
    in_bulk = {
        "evaluate": pe.evaluate_many,
        "showdown": pe.showdown,
        "equity": partial(pe.equity_many, details=True),
        "equityAgainst": partial(pe.equity_against, opponents=1 if weights is None else pe.Range(weights)),
    }[call]

    built = build("c-library", tmp_path_factory) / "build/c"
    (tmp_path / "spots.c").write_text(ONE_SPOT_A_CALL)
    macros = [f"-DCALL={call}", f"-DCOUNT={count}", f"-DSEATS={seats}", f"-DK={size}", f"-DB={shown}", f"-I{built}"]
    linking = ["-shared", "-fPIC", "-Wl,-Bsymbolic", "-o", "spots.so"]
    output("cc", "-O2", *macros, "spots.c", built / "libpokereval.a", *linking, cwd=tmp_path)
    library = ctypes.CDLL(str(tmp_path / "spots.so"))
    arrays = rows, weights, np.empty(library.scratch_size(), np.uint8), np.empty(32)
    in_c = partial(library.each_spot, *(None if each is None else each.ctypes for each in arrays))
    assert in_c() == 0
    in_python = partial(in_bulk, hands, boards if shown else None, workers=1, **options)
    times = in_turns({"the package, in bulk": in_python, "C, one spot a call": in_c}, count)

    spots = list(zip(hands.tolist(), boards.tolist(), strict=True))[:2000]
    options |= {} if weights is None else {"weights": weights.tolist()}
    (tmp_path / "spots").write_text(json.dumps({"call": call, "spots": spots, "options": options}))
    times["JavaScript"] = float(node(build("wasm", tmp_path_factory), BEST + SPOTS_IN_NODE, tmp_path / "spots"))
    for label, seconds in times.items():
        record(f"other languages, {name}", label, seconds)


def test_starting_in_node(record, tmp_path_factory):
    built = build("wasm", tmp_path_factory)
    for file, call in {"holdem": 'rank("AsKsQsJsTs")', "pokereval": 'equity(["AsKs", "QdQc"])'}.items():
        code = f"""const start = performance.now();
            (await import("./build/wasm/{file}.mjs")).{call};
            console.log((performance.now() - start) / 1000)"""
        times = [float(output("node", "--input-type=module", "-e", code, cwd=built)) for _ in range(5)]
        record("other languages, starting Node", f"importing {file}.mjs, and a first call", min(times))
