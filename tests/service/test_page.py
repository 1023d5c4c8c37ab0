"""The calculator, in Chromium."""

import re

import pytest

import pokereval as pe
from serving import serving
from support import ROOT

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)

STATES = [
    "",
    "p=22%2B,A2s%2B,76s:0.5&p=99%2B,AQ%2B&board=Kh9h4d",
    "p=AhKh&p=QQ%2B,AK&p=&board=Qh7h2c&dead=2d&language=es",
    "game=omaha8&p=As2s3hKd&p=Ad2d9c9d&p=QsJsTdTc&board=Kh9s4s7c8d&bet=10.50&bet=30&bet=30&language=it",
    "game=omaha8&size=6&p=As2s3hKd5c6c&p=Ad2d9c9dQhQd&board=Kh9s4s",
    "game=omaha8&size=5&p=As2s3hKd5c&p=Ad2d9c9dQh&p=AAKK&p=&p=&board=Kh9s4s7c",
    "game=shortdeck&p=30%25&p=AsKs&board=9h8h7cTd",
    "p=AsKs&p=77&p=Qd??" + "&p=" * 7,
    "p=" + "x" * 300 + "&p=AhAh&board=Kx",
]


@pytest.fixture
def visit(browser, service):
    """Opens the page. It may throw nothing, break no rule of its policy, and ask nothing of another site."""
    contexts, faults = [], []

    def visit(address="", url=service.url, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1440, "height": 1000}, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(f"{url}/#{address}")
        page.locator("#deck button").first.wait_for()
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


def cell(page, grid, name):
    return page.locator(f'#{grid} [data-name="{name}"]')


def pick(page, cards):
    """The clicks come all at once, before any is answered."""
    page.evaluate(
        "names => names.forEach(name => document.querySelector(`#deck [data-name='${name}']`).click())", cards.split()
    )


def expect_equity(page, players, board=None, **spot):
    shares = pe.equity(players, board, method="exact", **spot).equity
    expect(page.locator("#players strong")).to_have_text([f"{share:.2%}" for share in shares])
    expect(page.locator("#equity .method")).to_contain_text("Exact")


def expect_texts(page, *texts):
    expect(page.locator("textarea")).to_have_count(len(texts))
    for field, text in zip(page.locator("textarea").all(), texts, strict=True):
        expect(field).to_have_value(text)


def test_clicking_cards_fills_each_player_and_then_the_board(visit):
    page = visit()
    pick(page, "Ah")
    expect_equity(page, ["Ah??", "random"])
    pick(page, "Kh Ah Qs Qd Qs Jh 7h 2c")  # a used card is passed over
    expect_texts(page, "AhKh", "QsQd", "Jh 7h 2c", "")
    expect_equity(page, ["AhKh", "QsQd"], "Jh 7h 2c")
    found = pe.equity(["AhKh", "QsQd"], "Jh 7h 2c")
    expect(page.locator("#field-0 .chances")).to_have_text(f"win {found.win[0]:.1%}tie {found.tie[0]:.1%}")
    expect(cell(page, "deck", "Ah")).to_have_attribute("aria-disabled", "true")
    expect(cell(page, "deck", "Ah")).to_have_accessible_name("ace of hearts, used: Player 1")

    pick(page, "2c 2d 3d 4d 5d")  # takes one back, and stops at five
    page.locator("#targets").get_by_label("Dead").click()
    pick(page, "9h")
    expect_texts(page, "AhKh", "QsQd", "Jh 7h 2d 3d 4d", "9h")
    page.click("#undo")
    expect_texts(page, "AhKh", "QsQd", "Jh 7h 2d 3d 4d", "")


def test_painting_the_slider_and_pasted_text_each_give_a_range(visit):
    page = visit("p=&p=AhKh")
    cell(page, "range-grid", "AA").hover()
    page.mouse.down()
    cell(page, "range-grid", "QQ").hover()  # in one jump, past the kings
    page.mouse.up()
    page.locator("#weight input").fill("25")
    cell(page, "range-grid", "72o").click()
    expect(page.locator("#text-0")).to_have_value("QQ+, 72o:0.25")
    expect(cell(page, "range-grid", "72o")).to_have_text("72o25")
    expect_equity(page, ["QQ+, 72o:0.25", "AhKh"])
    cell(page, "range-grid", "72o").click()
    expect(page.locator("#text-0")).to_have_value("QQ+")

    page.locator("#top input").fill("15")
    expect_equity(page, ["15%", "AhKh"])
    painted = [name for name in pe.STARTING_HANDS if pe.Range(name) & pe.Range("15%")]
    expect(page.locator('#range-grid [aria-pressed="true"]')).to_have_text(painted)

    page.fill("#text-0", "")
    page.keyboard.insert_text("JJ\r\n[50]T9s[/50]")
    expect_equity(page, ["JJ, T9s:0.5", "AhKh"])
    expect(cell(page, "range-grid", "T9s")).to_have_attribute("aria-pressed", "mixed")


def test_a_card_never_takes_the_place_of_a_range_or_of_text_in_error(visit):
    page = visit("p=AhKh&p=QQ+")
    expect(page.locator("#range-title")).to_have_text("Range for player 2")
    pick(page, "Qh 7h 2c")
    expect_texts(page, "AhKh", "QQ+", "Qh 7h 2c", "")
    expect(page.locator("#classes .best")).to_contain_text("High card, ace")
    page.fill("#text-1", "QQ+, AKx")
    pick(page, "2d")
    expect(page.locator("#deck-note")).to_contain_text("Correct or clear")
    expect_texts(page, "AhKh", "QQ+, AKx", "Qh 7h 2c", "")
    page.click("#field-1 .clear")
    pick(page, "2d 2s")
    expect_texts(page, "AhKh", "2d2s", "Qh 7h 2c", "")


def hold_back(page, question, text):
    """Keeps the answers to bodies that have the text, and later delivers them although they were aborted."""
    script = """([question, text]) => {
        const realFetch = fetch;
        window.late = [];
        window.fetch = async (path, { body }) => {
            const answer = await (await realFetch(path, { method: "POST", body })).json();
            if (path.endsWith(question) && body.includes(text)) await new Promise((release) => late.push(release));
            return { json: () => answer };
        };
    }"""
    page.evaluate(script, [question, text])


def wait_until_held(page):
    page.evaluate("async () => { while (!late.length) await new Promise((wake) => setTimeout(wake, 10)); }")


def release(page):
    page.evaluate("async () => { late.forEach((release) => release()); await new Promise(setTimeout); }")


def test_a_waiting_click_never_lands_on_another_spot(visit):
    page = visit("p=AA&p=KK&p=QQ")
    expect(page.locator("#range-size")).to_contain_text("6 combos")
    hold_back(page, "paint", "72o")
    cell(page, "range-grid", "72o").click()
    wait_until_held(page)
    pick(page, "2c")
    page.click("#field-2 .holding")
    page.click("#field-0 .remove")
    release(page)
    expect_equity(page, ["KK", "QQ"])
    expect_texts(page, "KK", "QQ", "", "")
    expect(cell(page, "range-grid", "72o")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Control+z")
    expect_texts(page, "AA", "KK", "QQ", "", "")


def test_a_closer_look_leaves_the_picking_where_it_was(visit):
    page = visit("p=AhKh&p=&chosen=1")
    pick(page, "Js")
    page.locator("#chosen").get_by_label("Player 1").click()
    pick(page, "Jd")
    expect_texts(page, "AhKh", "JsJd", "", "")


def test_a_new_spot_and_a_link_can_be_undone(visit):
    page = visit("p=AA&p=KK", permissions=["clipboard-read", "clipboard-write"])
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied ✓")
    assert page.evaluate("navigator.clipboard.readText()").endswith("/#p=AA&p=KK")
    page.click("#reset")
    expect_texts(page, "", "", "", "")
    page.evaluate("location.hash = 'p=QQ&p=JJ'")
    expect_texts(page, "QQ", "JJ", "", "")
    page.click("#undo")
    page.click("#undo")
    expect_texts(page, "AA", "KK", "", "")
    expect(page.locator("#undo")).to_be_disabled()
    expect(page.locator("#undo")).to_be_focused()


def test_a_failed_question_can_be_tried_again(visit):
    page = visit("p=AA&p=KK")
    expect_equity(page, ["AA", "KK"])
    page.route("**/equity", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    page.fill("#text-1", "QQ")
    expect(page.locator("#equity .failure")).to_contain_text("status 502")
    page.unroute("**/equity")
    page.click("#equity .failure button")
    expect_equity(page, ["AA", "QQ"])


def test_two_to_ten_players(visit):
    page = visit("p=AA&p=KK")
    expect(page.locator(".remove:visible")).to_have_count(0)
    for _ in range(8):
        page.click("#add-player")
    expect(page.locator("#add-player")).to_be_disabled()
    expect(page.locator("#players strong")).to_have_text([re.compile("≈")] * 10)
    expect(page.locator("#equity .method")).to_contain_text("Sampled, ±")
    for seat in [0, *[2] * 7]:
        page.click(f"#field-{seat} .remove")
    expect_texts(page, "KK", "", "", "")
    expect_equity(page, ["KK", "random"])


def test_the_analysis_is_of_the_chosen_player(visit):
    players, board = ["QQ+,AK", "JJ-99,AhQh"], "Kh 9h 4d"
    page = visit("p=QQ+,AK&p=JJ-99,AhQh&board=Kh9h4d")
    page.locator("#chosen").get_by_label("Player 2").click()
    nines = pe.equity(["99", players[0]], board).equity[0]
    expect(cell(page, "combo-grid", "99")).to_have_accessible_name(f"99, {nines:.1%}")
    expect(cell(page, "combo-grid", "AA")).to_have_accessible_name("AA, not held")
    cell(page, "combo-grid", "AQs").hover()
    expect(page.locator("#combo-detail li > b")).to_have_text(
        [f"{pe.equity(['AhQh', players[0]], board).equity[0]:.1%}"]
    )

    expect(cell(page, "classes", "SET")).to_have_text("Set318.8%")
    cell(page, "classes", "SET").click()
    expect(page.locator("#combo-grid .tinted")).to_have_count(1)
    expect(page.locator("#combos-title")).to_have_text(f"Set: {nines:.1%} equity")

    flush = pe.odds(players[1], board)[pe.Category.FLUSH]
    expect(page.locator("#odds tr:has(th:text-is('Flush')) td").nth(2)).to_have_text(f"{flush:.1%}")
    after = pe.equity(players, board + " 2h").equity[1]
    expect(cell(page, "next-deck", "2h")).to_have_accessible_name(f"2 of hearts, {after:.1%}")
    cell(page, "next-deck", "2h").click()
    expect_equity(page, players, board + " 2h")


def test_a_river_has_its_winner_and_side_pots_in_each_language(visit):
    page = visit("p=AsAd&p=KsKd&p=QsQd&board=2c7d9hJs3c")
    expect(page.locator(".verdict")).to_have_text("Player 1 wins")
    expect(page.locator(".reason")).to_have_text("Both have a pair; aces beat kings.")
    expect(page.locator(".winner .card b")).to_have_text(list("AAJ97"))
    for seat, bet in enumerate(["50", "120", "1,5"]):
        page.fill(f"#bet-{seat}", bet)
    expect(page.locator("#bet-error-2")).to_contain_text("not an amount")
    page.fill("#bet-2", "150")
    expect(page.locator(".pots b")).to_have_text(["Main pot: 150", "Side pot 1: 140"])
    expect(page.locator("#pots td:last-child")).to_have_text(["+100", "+20", "−120"])
    expect(page.locator("#bet-2")).to_be_focused()
    for language, name in ("es", "Pareja de ases"), ("it", "Coppia di assi"):
        page.select_option("#language", language)
        expect(page.locator(".winner .name")).to_contain_text(name)


def test_other_games(visit):
    page = visit("p=AsKs&p=2c2d")
    page.select_option("#game", label="Short deck")
    expect(page.locator("#error-1")).to_contain_text("2c is not in this game's deck")
    expect(page.locator("#deck button")).to_have_count(36)
    expect(page.locator("#range-grid button")).to_have_count(81)
    page.select_option("#game", label="Omaha hi/lo")
    expect(page.locator("#deck button")).to_have_count(52)
    pick(page, "As 2s 3h Kd Qs Js Td Tc Kh 9s 4s")
    expect_equity(page, ["As2s3hKd", "QsJsTdTc"], "Kh9s4s", game="omaha8")
    low = pe.equity(["As2s3hKd", "QsJsTdTc"], "Kh9s4s", game="omaha8").win_low[0]
    expect(page.locator("#field-0 .sides")).to_contain_text(f"Low: win {low:.1%}")
    pick(page, "7c 8d")
    expect(page.locator(".verdict")).to_have_text(["Player 2 wins the high", "Player 1 wins the low"])


def test_the_hints_for_omaha_are_all_ranges(visit, service):
    hints = visit("game=omaha").locator("#notation dt").all_inner_texts()
    assert len(hints) > 5
    for hint in hints:
        assert service.result("calculator/read", game="omaha", size=4, players=[hint, ""])["players"][0]["range"]


def test_a_link_reopens_the_spot(visit):
    page = visit("game=shortdeck")
    texts = ["QQ+, AKs:50%", "9c 9d", "Th 8h 7c", "6d"]
    for field, text in zip(page.locator("textarea").all(), texts, strict=True):
        field.fill(text)
    page.locator("#chosen").get_by_label("Player 2").click()
    page.select_option("#language", "it")
    expect(page).to_have_url(re.compile("language=it"))
    again = visit(page.url.partition("#")[2])
    expect_texts(again, *texts)
    expect_equity(again, texts[:2], texts[2], dead=texts[3], game="shortdeck")
    expect(again.locator(".tags")).to_contain_text("Coppia servita inferiore")

    again.evaluate("location.hash = 'game=chess&p=AA&p=KK&bord=2c'")
    expect(again.locator("#notice")).to_contain_text("left out: bord, game")
    expect_equity(again, ["AA", "KK"])


def test_an_error_is_beside_its_field_and_text_stays_text(visit):
    page, markup = visit("p=AA&p=KK"), "<img/src=x><b>"
    expect_equity(page, ["AA", "KK"])
    page.fill("#text-1", markup)
    expect(page.locator("#field-1 .error")).to_contain_text(markup)
    expect(page.locator("#text-1")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("main img, #players strong")).to_have_count(0)
    cell(page, "range-grid", "AA").click()
    expect(page.locator("#notice")).to_contain_text("before you paint")
    expect(page.locator("#text-1")).to_have_value(markup)
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "src/pokereval/_service/page").glob("*.js"))
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|eval\(", sources)


@pytest.mark.parametrize("question", ["read", "equity"])
def test_a_late_answer_never_overwrites_a_newer_one(visit, question):
    page = visit("p=AA&p=KK")
    expect_equity(page, ["AA", "KK"])
    hold_back(page, question, "72o")
    page.fill("#text-1", "72o")
    wait_until_held(page)
    page.fill("#text-1", "QQ")
    expect_equity(page, ["AA", "QQ"])
    release(page)
    assert page.locator("#players strong").first.inner_text() == f"{pe.equity(['AA', 'QQ']).equity[0]:.2%}"
    assert "6 combos" in page.locator("#field-1 .held").inner_text()


def test_too_much_work_is_sampled_and_a_lost_service_is_said(visit):
    with serving("--most-seconds", "0.3") as strict:
        page = visit("p=30%25&p=31%25&p=32%25&p=33%25", strict.url)
        expect(page.locator("#combos .method")).to_have_text(re.compile(r"Sampled, ±[\d.]+%$"))
        expect(page.locator("#players strong")).to_have_count(4)
    page.fill("#text-0", "AA")
    expect(page.locator("#notice")).to_contain_text("does not answer")
    expect(page.locator("#players strong")).to_have_count(0)


def test_the_keyboard_alone_will_do(visit):
    page = visit()

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    tab_to("#deck button")
    press("Enter ArrowRight ArrowDown Space")
    expect(page.locator("#range-title")).to_have_text("Range for player 2")
    press("Tab Tab Space ArrowDown ArrowRight Enter End Space")
    expect_texts(page, "AsKh", "KK+, K2s", "", "")
    expect_equity(page, ["AsKh", "KK+, K2s"])
    expect(cell(page, "range-grid", "K2s")).to_be_focused()


def test_a_finger_paints_and_picks(visit):
    page = visit(viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    cell(page, "range-grid", "AKs").tap()
    page.tap("#field-1 .holding")
    expect(page.locator("#deck")).to_be_in_viewport(ratio=0.99)
    for card in "Qs", "Qd":
        cell(page, "deck", card).tap()
    expect_equity(page, ["AKs", "QsQd"])
    page.locator("#odds").scroll_into_view_if_needed()
    expect(page.locator("#summary")).to_be_in_viewport()


def test_a_finger_that_scrolls_changes_no_range(visit):
    page = visit("p=QQ+&p=AhKh", viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    touch = page.context.new_cdp_session(page)

    def swipe(start, right, down):
        start.evaluate("element => element.scrollIntoView({ block: 'center' })")
        box = start.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for step in range(9):
            points = [{"x": x + right * step / 8, "y": y + down * step / 8}]
            touch.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
            page.evaluate("new Promise(requestAnimationFrame)")
        page.wait_for_timeout(200)  # or the page would fling on
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    expect_equity(page, ["QQ+", "AhKh"])
    swipe(page.locator("#top input"), 0, -120)
    swipe(cell(page, "range-grid", "88"), 0, -120)
    swipe(cell(page, "range-grid", "AKs"), 2 * cell(page, "range-grid", "AKs").bounding_box()["width"], 0)
    expect(page.locator("#text-0")).to_have_value("QQ+, AJs+")


# Gives the text that sticks out of its section or button, or lacks WCAG's contrast with a plain colour behind it.
UNREADABLE = """() => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const lightness = (colours) => {
        for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim()) && element.checkVisibility();
    return [...document.querySelectorAll("main section *")].filter(hasText).filter((element) => {
        const behind = [];
        for (let at = element; at; at = at.parentElement) behind.unshift(getComputedStyle(at).backgroundColor);
        const contrast = lightness(behind) / lightness([getComputedStyle(element).color]);
        const [own, around] = [element, element.closest("section, button")].map((box) => box.getBoundingClientRect());
        return own.right > around.right + 1 || Math.max(contrast, 1 / contrast) < 4.5;
    }).map((element) => element.textContent);
}"""


@pytest.mark.parametrize("address", STATES, ids=lambda address: address[:24])
def test_every_state_fits_and_can_be_read(visit, address):
    page = visit(address)
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)
    for width, scheme in (320, "light"), (390, "dark"), (760, "light"), (1160, "dark"), (1800, "light"):
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert (width, page.evaluate(UNREADABLE)) == (width, [])
        background = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (int(re.findall(r"\d+", background)[0]) < 100) == (scheme == "dark")
