"""The package for npm, installed from its tarball: in Node, in TypeScript, on a page, in a worker and in a bundle."""

import gzip
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import pokereval as pe
from other_languages import build, need, output
from support import ROOT

QUESTION = 'equity(["AsKs", "QdQc", "7h6h"]).equity[0]'
ANSWER = pe.equity(["AsKs", "QdQc", "7h6h"]).equity[0]
INSTALLED = "./node_modules/pokereval/pokereval.mjs"


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    need("npm")
    (path,) = (build("npm", tmp_path_factory) / "build/npm").glob("*.tgz")
    return path


@pytest.fixture(scope="module")
def app(tarball, tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    (folder / "package.json").write_text('{"private": true}')
    output("npm", "install", "--offline", "--no-audit", "--no-fund", "--cache", "cache", tarball, cwd=folder)
    return folder


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def visit(browser, app):
    """Opens a page of the app, which may throw nothing."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=app)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page, faults = browser.new_page(), []
        page.on("pageerror", faults.append)

        def visit(name):
            page.goto(f"http://127.0.0.1:{server.server_port}/{name}")
            return page

        yield visit
        page.close()
        server.shutdown()
    assert not faults


def answer_on_page(app, visit, script):
    (app / "index.html").write_text(script)
    return visit("index.html").wait_for_function("window.answer").json_value()


def bundle(app, code, *options):
    need("esbuild")
    (app / "main.js").write_text(code)
    output("esbuild", "main.js", "--bundle", "--outfile=bundle.js", "--log-level=error", *options, cwd=app)
    return app / "bundle.js"


def gzipped_size(path):
    return len(gzip.compress(path.read_bytes(), 6))


def test_in_node(app):
    code = f'import {{ equity }} from "pokereval"; console.log({QUESTION})'
    assert float(output("node", "--input-type=module", "-e", code, cwd=app)) == ANSWER
    code = 'import("pokereval/holdem.mjs").then(({ rank }) => console.log(rank("AsKsQsJsTs")))'
    assert output("node", "-e", code, cwd=app) == "7462\n"


def test_strict_typescript_accepts_right_calls_and_refuses_wrong_ones(app):
    need("tsc")
    (app / "main.mts").write_text("""
        import { category, equity, equityAgainst, evaluate, rank, rankHands, rankOmaha, showdown } from "pokereval";
        import type { Cards, Equity, Hand } from "pokereval";
        const hands = ["AsKs", ["Qd", "Qc"], Uint8Array.of(0, 1), [2, 3]] as const, board: Cards = "Kh 9s 4d";
        const hand: Hand = evaluate(hands[0], board, { game: "holdem", language: "es" });
        const odds: Equity[] = [equity(hands), equity(hands, null, { dead: "5c" }), equity(hands, { game: "omaha" })];
        const numbers: number[] = [
          ...["AsKsQsJsTs"].map(rank), rank(hand.cards), category(hand.rank), rankOmaha("AsKsQsJs", board),
          equityAgainst("AsKs", board, { weights: new Float64Array(1326) }), ...showdown([null, ...hands], board),
        ];
        const ranks: Int16Array = rankHands(new Uint8Array(0), 7);
        // @ts-expect-error
        evaluate("AsKs", board, { language: "fr" });
        // @ts-expect-error
        equity(["AsKs", null]);
        // @ts-expect-error
        equityAgainst("AsKs", board, { game: "omaha" });
        // @ts-expect-error
        rank({ 0: 51, length: 1 });
    """)
    strict = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--target", "es2020", "--lib", "es2020"]
    assert output("tsc", *strict, "--module", "node16", "main.mts", cwd=app) == ""


def test_on_a_page(app, visit):
    script = f'<script type="module">import {{ equity }} from "{INSTALLED}"; window.answer = {QUESTION}</script>'
    assert answer_on_page(app, visit, script) == ANSWER


def test_a_worker_answers_its_first_message(app, visit):
    (app / "worker.mjs").write_text(
        f'import {{ equity }} from "{INSTALLED}"; onmessage = () => postMessage({QUESTION})'
    )
    script = """<script>const worker = new Worker("worker.mjs", { type: "module" });
        worker.onmessage = ({ data }) => (window.answer = data); worker.postMessage("go");</script>"""
    assert answer_on_page(app, visit, script) == ANSWER


def test_through_esbuild(app, visit):
    bundled = bundle(app, f'import {{ equity }} from "pokereval"; console.log(globalThis.answer = {QUESTION})')
    assert float(output("node", bundled)) == ANSWER
    assert answer_on_page(app, visit, '<script src="bundle.js"></script>') == ANSWER


def test_ranking_holdem_loads_under_150_kb(app):
    code = 'import { category, rank, rankHands } from "pokereval"; console.log(rank("AsKsQsJsTs"), category, rankHands)'
    bundled = bundle(app, code)
    assert output("node", bundled).startswith("7462 ")
    assert gzipped_size(bundled) < 150_000
    assert gzipped_size(app / "node_modules/pokereval/holdem.mjs") < 150_000


def test_everything_is_under_one_and_a_half_megabytes(app, tarball, tmp_path_factory):
    assert tarball.stat().st_size < 1_500_000
    assert gzipped_size(bundle(app, 'import * as pe from "pokereval"; console.log(pe)')) < 1_500_000
    assert gzipped_size(build("wasm", tmp_path_factory) / "build/wasm/pokereval.wasm") < 1_500_000


def test_the_overlay(app, visit):
    expect = pytest.importorskip("playwright.sync_api").expect
    shutil.copytree(app / "node_modules/pokereval", app / "build/wasm")
    (app / "examples").mkdir()
    shutil.copy(ROOT / "examples/overlay.html", app / "examples")
    page = visit("examples/overlay.html")
    page.fill("#hands", "AhKh, 9c9d")
    for board in ("", "Qh", "Q♥️, 9♥️, 2♣️"):
        page.fill("#board", board)
        shares = pe.equity(["AhKh", "9c9d"], board).equity
        expect(page.locator("#seats strong")).to_have_text([f"{share:.1%}" for share in shares])
    expect(page.locator("#seats small").last).to_have_text(pe.evaluate("9c9d", board).name())
    page.fill("#board", "Qh 9c 2c")
    expect(page.locator("#seats")).to_have_text("seat 1: 9c appears twice (see the board)")
