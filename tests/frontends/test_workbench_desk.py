"""Whole stories in a browser: a designer's own game, two tabs, and a table under a mouse and a finger."""

import json
import re

import pytest
from http_server import Server, shared_server
from playwright.sync_api import expect
from workbench_page import PHONE, WIDE, Workbench, chromium

from rulelang.frontends import cli

SLOW = "house rule Slow for Mud Run:\n    amend action Advance:\n        add not after Advance\n"
NEXT = "choose the next model"
ASLEEP = """for (const name of ["storage", "focus"]) {
    addEventListener(name, (event) => window.isAsleep && event.stopImmediatePropagation(), true);
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def game(tmp_path):
    assert cli.main(["new", str(tmp_path / "mud-run")]) == 0
    return tmp_path / "mud-run"


@pytest.fixture
def tabs(browser):
    """Opens a tab: beside another, or in a browser that has stored nothing."""
    opened = []

    def tab(beside=None, url=None, then="choose an action", device=WIDE, stored=None):
        items = [{"name": f"rulelang.1.{key}", "value": json.dumps(value)} for key, value in (stored or {}).items()]
        state = {"origins": [{"origin": shared_server().url, "localStorage": items}]} if items else None
        context = beside.context if beside else browser.new_context(**device, storage_state=state)
        context.add_init_script(ASLEEP)
        opened.append(Workbench(context, url or shared_server().url, then))
        return opened[-1]

    yield tab
    for bench in opened:
        bench.settle()
    for bench in opened:
        bench.context.close()
    assert [fault for bench in opened for fault in bench.faults] == []


def as_first_released(folder):
    """A folder and an edit to it, as that release stored them. It took the examples for a position."""
    name, rules = "own/mud-run", "own/mud-run/mud-run.rules"
    files = {f"{name}/{path.relative_to(folder).as_posix()}": path.read_text() for path in folder.rglob("*.*")}
    lists = {"rules": [rules], "house_rules": [], "positions": [f"{name}/examples/basics.yaml"]}
    return {
        "opened games": [
            {"game": name, "title": "mud-run (yours)", "battle": f"{name}/battle.yaml", "files": files, **lists}
        ],
        "choice of game": name,
        f"edits to {name}": {"texts": {rules: f"{files[rules]}# An edit.\n"}, "applied": []},
    }


def has(words):
    return re.compile(re.escape(words))


def test_a_folder_is_edited_with_help_and_saved_and_neither_copy_is_lost(tabs, game):
    rules = game / "mud-run.rules"
    with Server(game.parent / "games.sqlite", game) as server:
        bench = tabs(url=f"{server.url}/#key={server.key}", then=NEXT)
        page, keys, bar = bench.page, bench.page.keyboard, bench.page.locator("#file-bar")
        expect(page.locator("#problems")).to_be_empty()

        bench.text.press("Control+f")
        keys.type("not after fire")
        keys.press("Enter")
        expect(page.locator("#finder")).to_contain_text("2 of 2")
        keys.press("Escape")
        keys.type("not after Br")
        expect(page.get_by_role("listbox")).to_contain_text("Brawl")
        keys.press("Tab")
        keys.press("Control+i")
        expect(page.get_by_role("tooltip")).to_contain_text("it attacks target with 3 dice")
        keys.press("F12")
        expect(page.locator(".cited")).to_have_text("action Brawl:")

        bench.button("New house rule").click()
        keys.type("bob's 4 inch rule\n")
        expect(bench.text).to_have_value(has('house rule "Bob\'s 4 Inch Rule" for Mud Run:'))
        bench.paste(SLOW)
        keys.press("Control+End")
        keys.type("# two words")
        bench.button("mud-run").click()
        bench.text.press("Control+z")
        expect(bench.text).to_have_value(has("not after Br\n"))
        keys.press("Control+y")
        bench.button("bobs-4-inch-rule").click()
        bench.text.press("Control+z")
        expect(bench.text).to_have_value(re.compile(f"^{SLOW}.*# two$", re.S))
        expect(bar).to_contain_text("· saved")
        assert (game / "house-rules/bobs-4-inch-rule.rules").read_text() == bench.text.input_value()
        assert "not after Brawl\n" in (ours := rules.read_text())
        expect(page.locator("#problems .error")).to_have_count(0)

        # Another editor changes a file that the page has not, and then saves an old copy of one that it has.
        bench.button("battle").click()
        (game / "battle.yaml").write_text((game / "battle.yaml").read_text().replace("red-2", "scout"))
        expect(bench.option("scout")).to_be_visible()
        rules.write_text(theirs := ours.replace("not after Brawl", "not after Advance"))
        expect(bench.notices).to_contain_text("mud-run.rules was changed on the disk")
        bench.reload()
        expect(bench.notices).to_contain_text("Both are kept")
        assert rules.read_text() == theirs
        bench.button("Keep this page's").click()
        expect(bar).to_have_text(re.compile("mud-run.rules · saved"))
        assert rules.read_text() == ours


def test_a_stored_game_is_kept_through_two_tabs_a_zip_a_save_and_a_full_store(tabs, game, tmp_path):
    first = tabs(stored=as_first_released(game), then=NEXT)
    expect(first.text).to_have_value(has("# An edit."))
    first.page.get_by_role("tab", name="Forces").click()  # odds take time
    first.new_house_rule("Slow")
    first.page.keyboard.type("    amend action Advance:\n        add not after Advance")
    expect(first.text).to_have_value(has("\n    amend action Advance:\n        add not after Advance\n"))
    first.upload("Open a game's folder", game)
    expect(first.page.get_by_label("Apply slow")).to_be_checked()
    first.button("mud-run").click()

    second = tabs(beside=first, then=NEXT)
    second.page.get_by_role("tab", name="Forces").click()
    second.page.evaluate("window.isAsleep = true")
    first.replace("Speed\n", 'Speed + 1"\n')
    first.page.mouse.click(*first.point(2, 3, width=24, depth=16))
    expect(first.option("Advance")).to_contain_text("up to 6")
    second.option("red-2").click()
    expect(second.page.get_by_role("alert")).to_contain_text("gone on in another tab")
    expect(second.heading).to_contain_text("red-1")
    second.replace("Speed\n", 'Speed + 2"\n')
    expect(first.notices).to_contain_text("changed in another tab")
    second.page.evaluate("window.isAsleep = false")
    second.button("Take the other").click()
    expect(first.notices).to_be_empty()
    for bench in (first, second):
        expect(bench.text).to_have_value(has("Speed + 1"))
        expect(bench.option("Advance")).to_contain_text("up to 6")
    second.settle()
    second.page.close()

    first.change_setting("Blue is played by", "The random bot")
    archive, save = (first.download(f"Download the {it}", tmp_path) for it in ("game as a zip", "play as a save"))
    assert json.loads(save.read_text())["bots"] == {"Blue": "random"}
    first.upload("Open files", save)
    expect(first.page.locator("#toolbar option:checked").first).to_have_text("Mud Run (save 1)")
    expect(first.option("Advance")).to_contain_text("up to 6")
    expect(first.page.get_by_label("Apply slow")).to_be_checked()

    first.page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full'); }; }")
    first.upload("Open files", archive)
    first.button("Keep both").click()
    expect(first.notices).to_contain_text("cannot keep all your work")
    first.pick("red-2", then="choose an action")
    expect(first.option("Advance")).to_contain_text("up to 6")
    expect(first.button("slow")).to_be_visible()


def test_on_a_phone_a_finger_scrolls_unless_it_is_that_models_move_and_then_snaps(tabs):
    bench = tabs(device=PHONE, stored={"choice of game": "street-brawl"}, then="bruiser")
    page, screen = bench.page, bench.context.new_cdp_session(bench.page)

    def swipe(*points):
        places = [dict(zip("xy", bench.point(*point, width=24, depth=24), strict=True)) for point in points]
        for kind, touches in [
            ("touchStart", places[:1]),
            *(("touchMove", [at]) for at in places[1:]),
            ("touchEnd", []),
        ]:
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    swipe((12, 12), (12, 16), (12, 20), (12, 20))
    page.wait_for_function("() => document.querySelector('main').scrollTop > 0")
    bench.option("Run").dblclick()
    expect(bench.heading).to_contain_text("move up to 8")
    expect(page.locator("#table-hint")).to_have_text("Drag bruiser, or tap where it goes.")
    swipe((5, 12), (8, 12), (11.3, 12))
    expect(page.get_by_label("Just now")).to_contain_text('bruiser moves 6" to 11, 12')
    bench.option("Fight").tap()
    expect(page.get_by_label("Just now")).to_contain_text("Fight")
    expect(page.get_by_label("Just now")).to_be_in_viewport(ratio=1)
    expect(bench.log).not_to_contain_text("referee")
