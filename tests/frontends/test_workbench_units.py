"""A unit's turn in a browser: set down, moved model by model, and rolling dice with named faces."""

import json
import re

import pytest
from http_server import shared_server
from playwright.sync_api import expect
from squads import FIELD, field_scenario
from workbench_page import WIDE, Workbench, chromium

MORE = """
neutral side Wilds
rule Crow for models:
    measures 1" by 1"
    its Speed is 6"
die Omen: Caw, Caw, Dead Calm

action Regroup for units:
    it leaves the table
    place it:   # intended: the table has room
        must be in coherency

action Whistle for units:
    roll 2 Omen dice as omen
    if any of omen showing Caw: Wilds places a new Crow
"""


@pytest.fixture
def bench(tmp_path):
    (tmp_path / "field.rules").write_text(FIELD + MORE)
    (tmp_path / "battle.yaml").write_text(json.dumps(field_scenario(rules=".")))
    with chromium() as browser:
        bench = Workbench(browser.new_context(**WIDE), shared_server().url)
        bench.page.get_by_role("tab", name="Forces").click()  # odds take time
        bench.upload("Open a game's folder", tmp_path)
        yield bench
        bench.settle()
        assert bench.faults == []


def test_a_unit_is_moved_and_set_down_model_by_model_and_calls_up_a_neutral_model(bench):
    page = bench.page
    refusal, mouse = page.locator(".refusal"), page.mouse

    def point(x, y):
        return bench.point(x, y, width=24, depth=24)

    def drag(start, end):
        mouse.move(*point(*start))
        mouse.down()
        mouse.move(*point(*end), steps=2)
        mouse.up()

    def places():
        view = page.evaluate("async () => (await import('./js/core/session.js')).session.view")
        return [model["at"][:2] for model in view["sides"][0]["models"]]

    expect(page.locator(".acting-unit circle")).to_have_count(3)
    expect(bench.option("Advance")).to_contain_text("up to 4″")
    expect(page.locator("#odds-question")).to_contain_text("Volley")
    bench.pick("Advance", then="move")
    expect(bench.button("Confirm the move")).to_be_disabled()
    bench.option("north").hover()
    expect(page.locator(".ghost circle")).to_have_count(3)
    bench.option("north").click()
    expect(page.locator(".draft.legal .start")).to_have_count(3)

    drag((10, 8), (13, 5))
    expect(page.locator("#table-hint")).to_contain_text("must end in coherency")
    bench.button("Confirm the move").click()
    expect(refusal).to_contain_text("must end in coherency")
    expect(page.locator(".draft.illegal .start")).to_have_count(3)
    assert places() == [[6, 4], [8, 4], [10, 4]]
    drag((13, 5), (10, 7))
    bench.button("Confirm the move").click()  # at once, while the server is still asked about the drag
    expect(bench.option("Advance")).to_contain_text("refused")
    assert places() == [[6, 8], [8, 8], pytest.approx([10, 7], abs=0.1)]

    bench.pick("Regroup", then="place")
    mouse.click(*point(18, 6))
    expect(page.locator(".draft.legal circle")).to_have_count(3)
    page.get_by_label("Middle").fill("90, 90")
    bench.button("Try").click()
    expect(refusal).to_contain_text("cannot go there")
    drag((18, 6), (18, 4))
    expect(refusal).to_have_count(0)
    bench.button("Confirm the places").click()
    expect(bench.heading).to_contain_text("choose an action")
    assert places()[0] == pytest.approx([18, 4], abs=0.1)

    bench.change_setting("Dice", "Typed in")
    expect(page.locator("#settings")).to_contain_text("Blue is played by")
    expect(page.locator("#settings")).not_to_contain_text("Wilds")
    bench.pick("Whistle", then="Omen")
    page.get_by_label("Faces").fill("dead calm")
    bench.button("Caw").click()
    bench.button("Enter").click()
    expect(bench.log).to_contain_text(re.compile("Caw.*Dead Calm|Dead Calm.*Caw"))
    mouse.click(*point(20, 20))
    expect(page.locator(".token.neutral")).to_have_count(1)
    expect(page.locator(".force", has_text="Wilds")).to_contain_text(re.compile("neutral.*crow", re.I))
