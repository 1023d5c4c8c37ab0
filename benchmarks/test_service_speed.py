"""The service on loopback, under load from Debian's wrk: beside an empty route, beside a long count, and its memory."""

import json
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from serving import serving

if not shutil.which("wrk"):
    pytest.skip("wrk is not installed", allow_module_level=True)

BOARD = "Kh 9s 4d 2c 9d"
SMALL = {
    "rank": {"cards": "AsKs", "board": BOARD},
    "evaluate": {"cards": "AsKs", "board": BOARD},
    "evaluate_many": {"cards": ["AsKs", "QdQc"], "board": BOARD},
    "compare": {"first": "AsKs", "second": "QdQc", "board": BOARD},
    "showdown": {"hands": ["AsKs", "QdQc", "7h7d"], "board": BOARD},
    "settle": {"bets": [50, 120, 120], "hands": ["AsKs", "QdQc", "7h7d"], "board": BOARD},
    "equity": {"players": ["AsKs", "QdQc"], "board": BOARD[:8]},
    "equity_many": {"hands": [["AsKs", "QdQc"], ["7h7d", "QdQc"]], "board": BOARD[:8]},
    "equity_against": {"hands": "AsKs", "board": BOARD[:8]},
    "odds": {"hands": "AsKs", "board": BOARD[:8]},
    "strength": {"hands": "AsKs", "board": BOARD[:8]},
    "outs": {"hands": ["AsKs", "QdQc"], "board": BOARD[:8]},
    "classify": {"hands": "AsKs", "board": BOARD[:8]},
    "breakdown": {"range": "QQ+,AK", "board": BOARD[:8]},
    "icm": {"stacks": [5000, 3000, 2000], "prizes": [50, 30, 20]},
}
# FastAPI and uvicorn with the service's settings, but with no guard and only a route that reads and sends nothing.
EMPTY = """
import socket, fastapi, uvicorn
app = fastapi.FastAPI()
@app.post("/v1/rank")
async def empty():
    return fastapi.Response()
listening = socket.create_server(("127.0.0.1", 0))
listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(f"http://127.0.0.1:{listening.getsockname()[1]}", flush=True)
config = uvicorn.Config(app, http="h11", log_level="error", lifespan="off", ws="none", proxy_headers=False)
uvicorn.Server(config).run([listening])
"""
# wrk sends these in turn. NUMBER stands for one that has not been sent before, so that caches fill and turn over.
SCRIPT = """
local sent, requests = 0, {%s}
function request()
  sent = sent + 1
  local path, body = unpack(requests[sent %% #requests + 1])
  return wrk.format("POST", path, nil, (body:gsub("NUMBER", os.time() %% 1000 .. sent)))
end
function done(summary, latency)
  print("figures", summary.requests, summary.duration, latency:percentile(99), summary.errors.status)
end
"""


@pytest.fixture
def load(tmp_path):
    def load(service, requests, seconds):
        """Give the number of requests, the seconds for each, their 99th percentile, and how many were refused."""
        listed = ", ".join(f'{{"/v1/{name}", [==[{json.dumps(body)}]==]}}' for name, body in requests)
        (script := tmp_path / "load.lua").write_text(SCRIPT % listed)
        printed = subprocess.check_output(["wrk", "-t1", "-c16", f"-d{seconds}s", "-s", script, service.url], text=True)
        count, microseconds, slowest, refused = map(int, printed.partition("figures")[2].split())
        return count, microseconds / count / 1e6, slowest / 1e6, refused

    return load


def test_small_calls_beside_an_empty_route(load, record):
    with serving(command=(sys.executable, "-c", EMPTY)) as empty, serving() as service:
        runs = {"an empty route": (empty, [("rank", SMALL["rank"])]), "all of these in turn": (service, SMALL.items())}
        runs |= {name: (service, [(name, body)]) for name, body in SMALL.items()}
        found = [{name: load(*run, 1) for name, run in runs.items()} for _ in range(3)]
    least = {name: min(figures[name][1] for figures in found) for name in runs}
    assert not any(refused for figures in found for *_, refused in figures.values())
    for name, seconds in least.items():
        record("the service: a small call", name, seconds, f"{least['an empty route'] / seconds:.2f} of the empty rate")


@pytest.mark.parametrize(
    ("what", "name", "body"),
    [
        ("nothing", None, None),
        (
            "a count of four ranges",
            "equity",
            {"players": ["22+,AJ+", "TT+,AQ+", "77+,KQ", "88+,AK"], "method": "exact"},
        ),
        ("six-card Omaha ranges", "equity", {"players": ["AsKsQsJsTs9s", "*!AA"], "game": "omaha", "stderr": 0.01}),
        ("a megabyte of range text", "equity", {"players": ["AA", "1%," * 300_000 + "KK"]}),
        ("50,000 names", "evaluate_many", {"cards": ["AsKsQdJd9c8c2h"] * 50_000}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_99th_percentile_beside_long_work(load, record, what, name, body):
    with serving("--most-seconds", "60") as service, ThreadPoolExecutor() as threads:
        loading, times = threads.submit(load, service, SMALL.items(), 5), []
        while name and not loading.done():
            start = time.perf_counter()
            service.result(name, **body)
            times.append(time.perf_counter() - start)
        _, _, slowest, refused = loading.result()
    assert not refused
    record(
        "the service: 99th percentile of small calls",
        f"beside {what}",
        slowest,
        f"which took {max(times):.2f} s" if times else "",
    )


def test_memory_over_200_000_requests(load, record):
    varied = [
        *SMALL.items(),
        ("equity", {"players": ["AsKs", "QQ+,AK:0.NUMBER"], "board": BOARD[:8]}),
        ("equity", {"players": ["AsKs", "QQ", "random", "random"], "trials": 100_000}),
        ("rank", {"cards": "As NUMBER"}),
    ]
    with serving() as service:

        def megabytes_after(requests):
            sent = 0
            while sent < requests:
                count, seconds, _, _ = load(service, varied, 2)
                sent += count
            status = Path(f"/proc/{service.process.pid}/status").read_text()
            return seconds, int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024

        (_, before), (seconds, after) = megabytes_after(30_000), megabytes_after(200_000)
    record("the service: memory", "200,000 mixed requests", seconds, f"{before:.1f} MB before, {after:.1f} MB after")
    assert after < 1.05 * before
