"""Schemathesis makes requests from /openapi.json, and holds the answers to it."""

import subprocess
import sys

import pytest

import pokereval as pe
from serving import serving

schemathesis = pytest.importorskip("schemathesis")

CARDS = ["AsKs", "QdQc", "7h7d", "As", "2c", "Ah Kh Qh Jh", "Kh 9s 4d", "2c 7d 9h Js 3c", "8s8d8h8c9c", "", "Jk", None]
PLAYERS = [*CARDS, "QQ+", "AK", "5%", "random", "As??", "AA", "none", "AsAd:0.5,KK"]
OMAHA_RANGES = [{"text": "AAKK", "size": 4}, {"text": "Z", "size": 5}]
AMOUNTS = [0, 1, 50, 120, 0.25, "1.20", -1, 10**30]
GAMES = ["holdem"] * 8 + ["omaha", "omaha8", "shortdeck", "stud8", "badugi", "courchevel", "any"]


def test_schemathesis_finds_nothing(tmp_path):
    """Nearly all text is allowed by a schema and is no card, so one check does not apply."""
    refusals = "[checks.negative_data_rejection]\nexpected-statuses = [400, 405, 413, 422]\n"
    (tmp_path / "schemathesis.toml").write_text(refusals)
    with serving("--most-seconds", "0.2") as service:
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.json", "--seed", "1"]
        options = ["--checks", "all", "--exclude-checks", "positive_data_acceptance", "--max-examples", "100"]
        done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Tested: 17" in done.stdout


def some(rng, pool):
    """An entry, or lists of them up to three deep, which now and then are ragged."""
    shape = [rng.choice([1, 2, 2, 2, 3, 0]) for _ in range(rng.choice([0, 0, 1, 1, 1, 2, 2, 3]))]

    def nested(lengths):
        if lengths and rng.random() < 0.1:
            return some(rng, pool)
        return [nested(lengths[1:]) for _ in range(lengths[0])] if lengths else rng.choice(pool)

    return nested(shape)


def value_for(rng, key):
    if key in ("cards", "first", "second", "board", "boards", "dead", "runouts", "wild"):
        return some(rng, CARDS)
    if key in ("bets", "antes", "chip", "stacks", "prizes", "before"):
        return some(rng, AMOUNTS)
    if key == "opponents":
        return rng.choice([lambda given: given, lambda given: {"by_row": given}, lambda given: {"line_up": given}])(
            some(rng, [*PLAYERS, *OMAHA_RANGES, 1, 2, 0])
        )
    choices = {
        "game": GAMES, "language": ["es"], "on_error": ["keep"], "by": ["flop", "turn"], "method": ["exact", "sample"],
        "stderr": [0.05], "rake": [{"percent": 5, "cap": "0.5"}], "folded": [[True, False, False]], "size": [2, 4, 5],
        "muck_order": [[0], [9]], **dict.fromkeys(["seed", "trials", "button", "chosen"], (0, 1, 100, -1, 10**30)),
        **dict.fromkeys(["low", "details", "return_weights"], (True,)),
    }  # fmt: skip
    return rng.choice(choices[key]) if key in choices else some(rng, [*PLAYERS, *OMAHA_RANGES])


def test_real_cards_in_every_shape_give_an_answer_that_fits_the_schema(rng):
    """Schemathesis seldom gets past the reading of a card, so these requests are the examples with a few changes."""
    from pokereval._service.calls import CALLS

    with serving("--most-seconds", "0.1") as service:
        described = schemathesis.openapi.from_url(f"{service.url}/openapi.json")
        for name, call in CALLS.items():
            operation, answered = described[f"/v1/{name}"]["POST"], 0
            for _ in range(150):
                changed = rng.sample(list(call.model_fields), rng.choice([1, 1, 2, 3]))
                case = operation.Case(body=call.example | {key: value_for(rng, key) for key in changed})
                response = case.call()
                assert response.status_code in (200, 400, 422), case.body
                operation.validate_response(response)
                answered += response.status_code == 200
            assert answered >= 10, name


def test_no_spot_breaks_the_calculator(rng):
    from pokereval._service.calculator import ENDPOINTS

    names, answered = [endpoint.__name__ for endpoint in ENDPOINTS], set()
    with serving("--most-seconds", "0.1") as service:
        for _ in range(120):
            spot = {
                "players": [rng.choice(PLAYERS) or "" for _ in range(rng.choice([2, 2, 3]))],
                "board": rng.choice(["", "Kh 9s 4d", "2c 7d 9h Js 3c", "2h", "x"]),
                "dead": rng.choice(["", "", "2d", pe.format_cards(range(4, 44))]),
                "bets": [str(rng.choice(AMOUNTS)) for _ in range(2)],
            } | {key: value_for(rng, key) for key in rng.sample(["game", "size", "chosen", "stderr"], 1)}
            cells = rng.sample(["AA", "72o", "T9s", "AK"], 2)
            painting = {"game": rng.choice(GAMES), "text": spot["players"][0], "cells": cells, "weight": 0.5}
            for name in names:
                body = {"games": {}, "paint": painting}.get(name, spot)
                reply = service.request(f"/calculator/{name}", body)
                assert reply.status in (200, 400, 422), (name, body)
                if reply.status == 200:
                    answered.add(name)
    assert answered >= set(names) - {"showdown"}
