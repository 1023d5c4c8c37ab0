"""/v1 gives what the package gives."""

import inspect
import json
import re
import shutil
import subprocess

import numpy as np
import pytest

import naive
import pokereval as pe
from support import ROOT, TABLE_GAMES, tricky_table

NAMES = """rank evaluate evaluate_many compare showdown settle equity equity_many equity_against combo_equities odds
strength outs classify breakdown icm""".split()  # noqa: SIM905
RIVER = "2c 7d 9h Js 3c"


def text(cards):
    return " ".join(naive.NAMES[card] for card in cards)


@pytest.fixture(scope="session")
def description(service):
    return json.loads(service.request("/openapi.json").body)


def arguments_of(description, name):
    reference = description["paths"][f"/v1/{name}"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    return description["components"]["schemas"][reference["$ref"].rpartition("/")[2]]


def test_the_routes_are_those_of_the_manual(description):
    assert set(description["paths"]) == {"/health", *(f"/v1/{name}" for name in NAMES)}
    assert "HTTPValidationError" not in description["components"]["schemas"]
    assert all(f"`{name}`" in (ROOT / "docs/service.md").read_text("utf-8") for name in NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_route_has_the_arguments_and_defaults_of_its_call(description, name):
    schema, parameters = arguments_of(description, name), dict(inspect.signature(getattr(pe, name)).parameters)
    assert set(schema["properties"]) == set(parameters) - {"workers", "progress", "out"} | {"language"}
    assert schema.get("required", []) == [key for key, given in parameters.items() if given.default is given.empty]
    for key, field in schema["properties"].items():
        assert field["description"]
        if key != "language" and key not in schema.get("required", ()):
            assert field.get("default") == json.loads(json.dumps(parameters[key].default))


@pytest.mark.parametrize("name", NAMES)
def test_each_example_gives_what_python_gives(service, description, name):
    (example,) = arguments_of(description, name)["examples"]
    example = {key: value for key, value in example.items() if key != "language"}
    found, expected = service.result(name, **example), getattr(pe, name)(**example)
    if name == "outs":
        assert found == [[naive.NAMES[card] for card in cards] for cards in expected]
    elif hasattr(expected, "to_dict"):
        assert found == expected.to_dict()
    else:
        np.testing.assert_array_equal(np.array(found, float), expected)


@pytest.mark.parametrize(("game", "size"), TABLE_GAMES)
def test_ranks_showdowns_and_pots_are_those_of_the_rules(service, rng, game, size):
    for _ in range(5):
        hands, board, _ = tricky_table(rng, game, size, 3)
        spot, bets = {"board": text(board), "game": game}, [rng.randrange(1, 50) for _ in hands]
        held = list(map(text, hands))
        assert service.result("rank", cards=held, **spot) == [naive.rank(game, hand, board) for hand in hands]
        assert service.result("showdown", hands=held, **spot) == pytest.approx(naive.shares(game, hands, board))
        paid = service.result("settle", bets=bets, hands=held, **spot)["payouts"]
        assert paid == list(pe.settle(bets, hands, board, game=game).payouts)


def test_money_is_read_exactly(service):
    def settle(bets, rest=""):
        body = f'{{"bets": {bets}, "hands": ["AsAd", "KsKd"], "board": "{RIVER}"{rest}}}'
        return json.loads(service.request("/v1/settle", body.encode()).body)

    assert settle("[12345678901234567.89, 12345678901234567.89]")["result"]["payouts"][0] == "24691357802469135.78"
    assert settle('[0.1, "0.20"]')["result"]["net"] == ["0.10", "-0.10"]
    assert settle("[9007199254740993, 9007199254740993]")["result"]["net"][0] == 9007199254740993
    assert "0.10000000000000000001 is not a multiple" in settle("[0.10000000000000000001, 1]")["error"]["message"]
    assert settle("[100, 100]", ', "rake": {"percent": 2.5, "cap": 4}')["result"]["rake"] == 4


@pytest.mark.parametrize(
    ("language", "name"), [("en", "pair of aces"), ("es", "pareja de ases"), ("it", "coppia di assi")]
)
def test_language_picks_every_word(service, cli, language, name):
    spot = {"board": RIVER, "language": language}
    hand = service.result("evaluate", cards="AsAd", **spot)
    assert hand["name"].startswith(name)
    assert service.result("evaluate_many", cards=["AsAd"], **spot)["name"] == [hand["name"]]
    compared = service.result("compare", first="AsAd", second="KsKd", **spot)
    assert compared["hands"][0] == hand
    assert compared["reason"] == pe.compare("AsAd", "KsKd", RIVER).reason(language)
    settled = service.result("settle", bets=[5, 5], hands=["AsAd", "KsKd"], **spot)
    assert settled["pots"][0]["awards"][0]["hand"] == hand
    printed = json.loads(
        cli("showdown", "AsAd", "KsKd", "--board", RIVER, "--bets", "5,5", "--language", language, "--json")[1]
    )
    assert (printed["settlement"], printed["hands"], printed["reason"]) == (
        settled,
        compared["hands"],
        compared["reason"],
    )


def test_what_does_not_exist_is_null(service):
    assert (
        service.result("evaluate", cards="AsKsQsJs", board=RIVER.replace("Js", "Jd"), game="omaha8", low=True) is None
    )
    assert service.result("equity_against", hands=["AsAs", "AsKs"], board=RIVER, on_error="keep")[0] is None
    assert service.result("combo_equities", board=RIVER).count(None) == 1326 - 47 * 46 // 2
    assert service.result("icm", stacks=[[1, None], [1.5, "4.5"]], prizes=[4], on_error="keep") == [[None] * 2, [1, 3]]
    kept = service.result("equity_many", hands=["AsAs", "KsKd"], details=True, on_error="keep")
    assert (kept["equity"], kept["win_low"], kept["exact"], kept["deals"]) == ([None] * 2, [None] * 2, False, 0)


def test_opponents_may_be_a_line_up_or_one_a_row(service):
    hands, board = ["AsKs", "2c2d"], "Th 7h 3d"

    def against(opponents):
        return service.result("equity_against", hands=hands, board=board, opponents=opponents)

    def first_share(*players):
        return pytest.approx(pe.equity(players, board).equity[0])

    assert against({"line_up": ["QQ", "JJ"]}) == [first_share(hand, "QQ", "JJ") for hand in hands]
    assert against({"by_row": ["QQ", ["JJ", 1]]}) == [first_share("AsKs", "QQ"), first_share("2c2d", "JJ", "random")]
    message = service.request("/v1/equity_against", {"hands": hands, "opponents": ["QQ", "JJ"]}).error["message"]
    assert '{"by_row": [...]} for the first, and {"line_up": [...]} for the second' in message


def test_an_omaha_range_may_have_its_size(service):
    spot = {"board": "2c 7d 9h Th", "game": "omaha"}
    given = [{"text": text, "size": 5} for text in ("AAKK", "7766")]
    first, second = (pe.OmahaRange(**terms) for terms in given)
    expected = pytest.approx(pe.equity([first, second], **spot).equity)
    assert service.result("equity", players=given, **spot)["equity"] == expected
    assert service.result("equity_many", hands=given, **spot) == expected
    assert service.result("odds", hands=given[0], **spot) == pytest.approx(pe.odds(first, **spot))
    assert service.result("breakdown", range=given[0], **spot) == pe.breakdown(first, **spot).to_dict()
    against = pytest.approx([pe.equity(["AsKsQsJs2d", second], **spot).equity[0]])
    for opponents in given[1], {"by_row": given[1:]}:
        assert service.result("equity_against", hands=["AsKsQsJs2d"], opponents=opponents, **spot) == against


def test_a_whole_number_may_have_a_point_or_an_exponent(service):
    body = b'{"players": ["AK", "random", "random"], "trials": 1e4, "seed": 7.0}'
    found = json.loads(service.request("/v1/equity", body).body)["result"]
    assert found == pe.equity(["AK", "random", "random"], trials=10_000, seed=7).to_dict()


def test_work_gives_the_same_answer_in_every_lane(service):
    for trials in 1000, 1_000_000, 30_000_000:
        spot = {"players": ["20%", "AK", "QQ+", "random"], "trials": trials, "seed": 7}
        assert service.result("equity", **spot) == pe.equity(**spot).to_dict()


@pytest.mark.parametrize(("language", "program"), [("sh", "curl"), ("js", "node")])
def test_the_examples_of_the_manual(service, language, program):
    """In each block, the comments that start with an arrow are what is printed."""
    if not shutil.which(program) or not shutil.which("sh"):
        pytest.skip(f"{program} is not installed")
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/service.md").read_text("utf-8"), re.DOTALL)
    blocks = [block.replace("localhost:8000", f"127.0.0.1:{service.port}") for block in blocks if "→" in block]
    assert blocks
    for block in blocks:
        command = ["sh", "-c", block] if language == "sh" else ["node", "--input-type=module", "-e", block]
        printed = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=True).stdout
        assert printed.replace("\n", "") == "".join(re.findall(r"(?:#|//) → (.*)", block))


def test_the_page_is_served_whole_and_names_no_other_site(service):
    """`make installs` runs this on a wheel."""
    for path in (ROOT / "src/pokereval/_service/page").iterdir():
        reply = service.request("/" if path.name == "index.html" else f"/page/{path.name}")
        assert reply.body == path.read_bytes()
        assert reply.headers["Content-Type"].startswith(("text/", "image/svg"))
        assert reply.headers["Content-Security-Policy"].startswith("default-src 'self'")
        assert not re.search(rb"https?://(?!www.w3.org/2000/svg)", reply.body)
