"""Bad requests, other sites, and too much work."""

import json
import select
import signal
import socket
import sys

import pytest

from serving import reply_from, serving

pytest.importorskip("fastapi")
from pokereval._service.lanes import LONG_PLACES

RANK = {"cards": "As Ks Qs Js Ts"}
TABLE = '"hands": ["AsAd", "KsKd"], "board": "2c7d9hJs3c"'


def sample(trials):
    return {"players": ["AsKs", *["random"] * 5], "method": "sample", "trials": trials}


@pytest.mark.parametrize(
    ("name", "body", "status", "kind", "index", "said"),
    [
        ("rank", "", 400, "BadRequest", None, "not JSON"),
        ("rank", '{"cards": "As",}', 400, "BadRequest", None, "line 1 column"),
        ("rank", b'{"cards": "\xff"}', 400, "BadRequest", None, "UTF-8"),
        ("rank", '{"cards": "As", "cards": "Ks"}', 400, "BadRequest", None, "'cards' is given twice"),
        ("icm", '{"stacks": [NaN], "prizes": [1]}', 400, "BadRequest", None, "no NaN"),
        ("icm", '{"stacks": [1e9999999999999999999999], "prizes": [1]}', 400, "BadRequest", None, "too many digits"),
        ("rank", '{"cards": ' + "[" * 8 + "]" * 8 + "}", 400, "BadRequest", None, "at most 8 deep"),
        ("rank", "[" * 200_000, 400, "BadRequest", None, "at most 8 deep"),
        ("rank", " " * (1 << 20) + "1", 413, "TooLarge", None, "1,048,576 bytes"),
        ("rank", '["AsKsQsJsTs"]', 422, "ArgumentError", None, "an object of arguments"),
        ("rank", "{}", 422, "ArgumentError", None, "cards: it is missing"),
        ("rank", '{"card": "As"}', 422, "ArgumentError", None, "unknown key 'card': choose from"),
        ("rank", '{"cards": "As", "workers": 9}', 422, "ArgumentError", None, "unknown key 'workers'"),
        ("rank", r'{"\ud800": 1}', 422, "ArgumentError", None, "unknown key"),
        ("rank", '{"cards": ["AsKs", 5]}', 422, "ArgumentError", [1], "cards[1]: 5 does not belong"),
        ("rank", '{"cards": "As", "low": 1}', 422, "ArgumentError", None, "low: 1 does not belong"),
        ("rank", '{"cards": [["AsKs"]], "board": [["2c3c4c"]]}', 422, "ArgumentError", [0, 0], "is not one card"),
        ("rank", '{"cards": ["AsKs", "AsAs"], "board": "2c3c4c"}', 422, "CardError", [1], "hand 1: As appears twice"),
        ("rank", '{"cards": "AsKsQsJs", "board": "2c3c4c"}', 422, "CardError", None, 'use "game": "omaha"'),
        ("rank", '{"cards": "AsKsQsJsTs", "low": true}', 422, "PokerError", None, '"low": true is for'),
        ("rank", '{"cards": "AsKsQsJsTs", "language": "fr"}', 422, "PokerError", None, "choose from en, es, it"),
        ("equity", '{"players": ["KK:50", "AA"]}', 422, "RangeError", None, "player 0: 'KK:50' at position 0"),
        ("equity", '{"players": ["AA", {"text": "A(", "size": 5}]}', 422, "RangeError", [1], "players[1]: "),
        ("combo_equities", '{"opponents": {"text": "AA"}}', 422, "ArgumentError", None, "'size'"),
        ("combo_equities", '{"opponents": {"line_up": [], "x": 1}}', 422, "ArgumentError", None, "'x'"),
        ("icm", '{"stacks": [[1, null]], "prizes": [1]}', 422, "PotError", None, "stacks: null is not an amount"),
        ("equity", '{"players": [{"text": "AA", "size": 7}]}', 422, "ArgumentError", [0], "4, 5 or 6"),
        ("equity", '{"players": ["AA", "KK"], "trials": 1.5}', 422, "ArgumentError", None, "trials: 1.5 does not"),
        ("rank", '{"cards": "As", "game": "low=True"}', 422, "PokerError", None, "'low=True'"),
        ("odds", '{"hands": "AsKs2d", "game": "stud", "by": "flop"}', 422, "PokerError", None, '"by": "river"'),
        ("icm", '{"stacks": [[1.5, 2], [-1.5, 2]], "prizes": [1]}', 422, "PotError", [1], "row 1: the stack of"),
        ("equity", r'{"players": ["\ud800", "AA"]}', 422, "RangeError", None, r"\ud800"),
        ("equity", '{"players": ["AK", "AA"], "stderr": "0.1"}', 422, "ArgumentError", None, "stderr: '0.1' does not"),
        ("settle", f'{{"bets": [1, true], {TABLE}}}', 422, "ArgumentError", [1], "bets[1]: true"),
        ("settle", f'{{"bets": [1, -1], {TABLE}}}', 422, "PotError", None, "seat 1: -1 is negative"),
        ("settle", f'{{"bets": [1, 1, 1], {TABLE}}}', 422, "PotError", None, "null stands for a seat"),
        ("settle", f'{{"bets": [1, 1], {TABLE}, "rake": {{"pct": 5}}}}', 422, "ArgumentError", None, "key 'pct'"),
        ("settle", f'{{"bets": [1, 1], {TABLE}, "rake": {{"percent": 500}}}}', 422, "PotError", None, "100 percent"),
        ("combo_equities", json.dumps({"board": [None] * 201}), 422, "ArgumentError", None, "at most 200"),
        ("equity", json.dumps(sample(10**11)), 422, "TooMuchWork", None, "estimated at"),
        ("equity_many", json.dumps({"hands": ["30%"] * 5}), 422, "TooMuchWork", None, "allow one of 0.005"),
        ("potential", "{}", 404, "NotFound", None, "/openapi.json"),
    ],
    ids=lambda value: str(value)[:40] if isinstance(value, str) else None,
)
def test_a_bad_request_is_told_why(service, name, body, status, kind, index, said):
    reply = service.request(f"/v1/{name}", body if isinstance(body, bytes) else body.encode())
    assert (reply.status, reply.error["kind"], reply.error["index"]) == (status, kind, index)
    assert said in reply.error["message"]


def test_a_body_is_json_however_it_is_sent(service):
    body = json.dumps(RANK).encode()
    for sent in b"\xef\xbb\xbf" + body, body.ljust(1 << 20), iter([body[:5], body[5:]]):
        assert service.request("/v1/rank", sent, {"Content-Type": "text/plain"}).body == b'{"result":7462}'


def test_an_offer_of_http_2_is_passed_over(service):
    """Java's client makes it by default."""
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}
    assert service.request("/v1/rank", RANK, offer).body == b'{"result":7462}'
    assert not service.errors()


@pytest.mark.parametrize(("method", "path", "allowed"), [("GET", "/v1/rank", "POST"), ("POST", "/health", "GET")])
def test_a_wrong_method_is_told_the_right_one(service, method, path, allowed):
    reply = service.request(path, method=method)
    assert (reply.status, reply.error["kind"]) == (405, "MethodNotAllowed")
    assert allowed in reply.headers["Allow"]


@pytest.mark.parametrize("path", ["/docs", "/redoc", "/page/../app.py", "/page/..%2Fapp.py", "/page/", "/health/"])
def test_nothing_else_is_served(service, path):
    assert service.request(path).status == 404


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:81", "127.0.0.1:1", "[::1]:8000", "[::1]"])
def test_loopback_answers_to_its_own_names(service, host):
    assert service.request("/health", headers={"Host": host}).status == 200


@pytest.mark.parametrize(
    "host", ["example.com", "localhost.example.com:80", "127.0.0.1.example.com", "", "x@localhost"]
)
@pytest.mark.parametrize(("path", "body"), [("/", None), ("/v1/rank", RANK)])
def test_loopback_refuses_another_name(service, host, path, body):
    assert service.request(path, body, {"Host": host}).error["kind"] == "Forbidden"


def test_no_other_origin_is_allowed(service):
    assert service.request("/v1/rank", RANK, {"Origin": service.url}).status == 200
    for origin in "https://example.com", "null", "http://127.0.0.1:1":
        for method in "POST", "OPTIONS":
            reply = service.request("/v1/rank", RANK, {"Origin": origin}, method)
            assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (403, None)


def test_a_named_origin_is_allowed():
    with serving("--allow-origin", "https://Example.com:443/", "--allow-origin", "http://localhost:3000") as service:
        for origin in "https://example.com", "http://localhost:3000":
            asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
            first = service.request("/v1/rank", None, {"Origin": origin, **asks}, "OPTIONS")
            replies = [first, *(service.request("/v1/rank", body, {"Origin": origin}) for body in (RANK, {}))]
            assert [reply.status for reply in replies] == [200, 200, 422]
            assert {reply.headers["Access-Control-Allow-Origin"] for reply in replies} == {origin}
        assert service.request("/v1/rank", RANK, {"Origin": "http://example.com"}).status == 403
        assert not service.errors()


def test_another_address_says_that_there_is_no_authentication(cli, monkeypatch):
    """The socket is a real one on loopback, which only says that it is elsewhere."""
    from pokereval._service import server

    made = []
    monkeypatch.setattr(server, "is_loopback", lambda address: False)
    monkeypatch.setattr(server.Server, "run", lambda self: self._socket.close())
    monkeypatch.setattr(server, "make_app", lambda lanes, own_names, origins: made.append(own_names))
    assert "no authentication" in cli("serve", "--port", 0)[2]
    assert made == [None]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--allow-origin", "*"], "is not an origin"),
        (["--allow-origin", "https://example.com/app"], "is not an origin"),
        (["--most-seconds", "nan"], "from 0.1 to 600"),
        (["--host", "a" * 99], "cannot listen"),
    ],
)
def test_bad_options(cli, options, said):
    status, _, errors = cli("serve", *options)
    assert status == 2 and said in errors


def test_a_busy_port_and_a_missing_extra_are_named(cli, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --host or --port" in cli("serve", "--port", taken.getsockname()[1])[2]
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert 'pip install ".[serve]"' in cli("serve")[2]


def test_most_seconds_sets_the_limit(service):
    assert service.result("equity", **sample(30_000_000))["deals"] >= 30_000_000
    with serving("--most-seconds", "0.1") as strict:
        assert "--most-seconds is 0.1" in strict.request("/v1/equity", sample(30_000_000)).error["message"]


def test_long_work_fills_only_its_own_queue_and_ends_when_its_client_leaves():
    with serving("--most-seconds", "600") as service:
        waiting = [service.send("/v1/equity", sample(2 * 10**10)) for _ in range(LONG_PLACES + 1)]
        (ready,) = select.select([connection.sock for connection in waiting], [], [], 60)[0]
        waiting.remove(refused := next(connection for connection in waiting if connection.sock is ready))
        reply = reply_from(refused)
        assert (reply.status, reply.error["kind"], reply.headers["Retry-After"]) == (503, "Busy", "1")

        assert service.request("/health").status == 200
        assert service.result("rank", **RANK) == 7462
        assert service.result("equity", **sample(500_000))["deals"] >= 500_000
        assert not select.select([connection.sock for connection in waiting], [], [], 0)[0]

        for connection in waiting:
            connection.close()
        # Those counts would hold both threads for minutes.
        replies = (service.request("/v1/equity", sample(30_000_000)) for _ in range(100))
        assert next(reply for reply in replies if reply.status != 503).status == 200


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to send")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_lets_running_requests_end(stop):
    with serving() as service:
        running = [service.send("/v1/equity", sample(100_000_000)) for _ in range(3)]
        assert service.request("/health").status == 200  # so the service has read those
        service.process.send_signal(stop)
        assert [reply_from(connection).status for connection in running] == [200] * 3
        assert service.process.wait(60) == 128 + stop
        assert "Waiting for" in service.errors()  # so they had not ended before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_a_second_ctrl_c_stops_at_once():
    with serving("--most-seconds", "600") as service:
        running = service.send("/v1/equity", sample(2 * 10**10))
        assert service.request("/health").status == 200
        service.process.send_signal(signal.SIGINT)
        while "Waiting for 1 request" not in service.errors():
            assert service.process.poll() is None
        service.process.send_signal(signal.SIGINT)
        assert reply_from(running).status == 503
        assert service.process.wait(60) == 128 + signal.SIGINT
