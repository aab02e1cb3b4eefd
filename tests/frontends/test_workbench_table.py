"""Facing, templates and floors in a browser."""

import json

import pytest
from http_server import shared_server
from playwright.sync_api import expect
from support import YARD, yard_scenario
from workbench_page import WIDE, Workbench, chromium

MORE = """
rule Nimble:
    allow Climbing or Dropping for 0"
action Wheel:
    turn up to 90 degrees
action Lob:
    choose a point within 8" as aim
    for each model under a 3" circle on aim: increase Hurt by 1
"""
LOFT = [
    {"id": "loft", "elevation": 3, "height": 0.5, "rectangle": [[3, 6.5], [9, 10]]},
    {"id": "post", "height": 3, "rectangle": [[8.5, 9.5], [9, 10]]},
]


@pytest.fixture
def bench(tmp_path):
    (tmp_path / "yard.rules").write_text(YARD + MORE)
    (tmp_path / "battle.yaml").write_text(json.dumps(yard_scenario(rules=".", terrain=LOFT, red={"facing": "east"})))
    with chromium() as browser:
        bench = Workbench(browser.new_context(**WIDE), shared_server().url)
        bench.page.get_by_role("tab", name="Forces").click()  # odds take time
        bench.upload("Open a game's folder", tmp_path)
        yield bench
        bench.settle()
        assert bench.faults == []


def test_a_model_turns_aims_a_template_and_climbs_to_a_floor(bench):
    page, mouse = bench.page, bench.page.mouse

    def point(x, y):
        return bench.point(x, y, width=20, depth=20)

    bench.pick("Wheel", then="turn")
    expect(page.locator(".token .nose")).to_have_count(2)
    mouse.move(*point(1, 5))
    expect(page.locator(".ghost.illegal .nose")).to_have_count(1)
    mouse.click(*point(8, 8))
    expect(bench.log).to_contain_text("ann turns to face north-east")

    bench.pick("Lob", then="point")
    mouse.move(*point(8, 5))
    expect(page.locator(".template.aimed")).to_have_count(1)
    mouse.click(*point(8, 5))
    expect(bench.log).to_contain_text("bob's Hurt: 1")
    expect(page.locator(".template.laid")).to_have_count(1)

    bench.pick("Walk", then="move up to")
    bench.choose("Floor", "loft ↑3.5″")
    expect(page.locator(".token.apart")).to_have_count(2)
    mouse.click(*point(5, 8))
    expect(page.locator('[data-thing="ann"] .caption')).to_have_text("ann ↑3.5″")

    bench.button("Referee").first.click()
    page.locator("#inspector summary").click()
    page.locator("#inspector").get_by_label("ann's facing").fill("south")
    page.keyboard.press("Enter")
    expect(bench.log).to_contain_text("south")
