"""A designer's and a club's whole job in a browser: examples, the diff, fairness, teams and the card."""

import re

import pytest
from http_server import shared_server
from playwright.sync_api import expect
from support import ROOT
from workbench_page import WIDE, Workbench, chromium


@pytest.fixture
def bench():
    with chromium() as browser:
        bench = Workbench(browser.new_context(**WIDE), shared_server().url)
        bench.page.get_by_role("tab", name="Reports").click()
        yield bench
        bench.settle()
        assert bench.faults == []


def opened(bench, name):
    bench.button(name).click()
    return bench.page.get_by_role("dialog", name=name)


def test_a_new_game_is_tested_compared_and_judged_without_leaving_the_page(bench):
    page = bench.page
    bench.button("Settings").click()
    bench.button("Start a new game…").click()
    bench.button("Create").click()
    bench.pick("red-1", then="choose an action")
    bench.pick("Advance", then="move up to")
    bench.pick("north", then="choose an action")

    report = opened(bench, "Examples")
    expect(report).to_contain_text("Finished.")
    bench.button("Keep the play so far as an example…").click()
    page.get_by_role("dialog").get_by_label("Name").fill("A long walk")
    bench.button("Create").click()
    expect(report.locator(".passed", has_text="A long walk")).to_have_count(1)
    bench.button("Close").click()

    bench.new_house_rule("Limp")
    bench.text.fill('house rule Limp for My Game:\n    reduce move allowance by 2"\n')
    report = opened(bench, "Examples")
    expect(report.locator(".failed", has_text="A long walk")).to_contain_text("it is refused")
    bench.button("Open the position: A long walk").click()
    expect(bench.heading).to_contain_text("red-1, Advance")

    report = opened(bench, "What changes")
    expect(page.frame_locator(".report iframe").locator("h1")).to_contain_text("What Limp changes")
    report.get_by_role("button", name="Open the position").first.click()
    expect(bench.heading).to_contain_text(re.compile(r'^(?!red-1).*move up to 3"'))

    report = opened(bench, "Is it fair?")
    expect(report.locator(".intervals").first).to_contain_text("Change: Share of games")
    bench.button("Stop").click()
    expect(report).to_contain_text("Stopped.")
    expect(report.locator(".interval").first).to_be_attached()
    bench.button("Close").click()

    opened(bench, "The card")
    expect(page.frame_locator(".report iframe").locator("body")).to_contain_text("Limp")


def test_a_roster_takes_a_side_and_gets_its_datacards_and_match_ups(bench):
    page, report = bench.page, opened(bench, "A club's teams")
    for side, roster in (("Blue", "marsh-wardens.csv"), ("Red", "kiln-guard.ros")):
        bench.choose("Side", side)
        with page.expect_file_chooser() as chooser:
            bench.button("Put a roster on it…").click()
        chooser.value.set_files(ROOT / "examples" / "club" / roster)
        expect(report).to_contain_text(f"{side} now has 10 models")
    expect(report).to_contain_text("does nothing, as the game lacks it")
    bench.button("Datacards").click()
    expect(page.frame_locator(".report iframe").locator(".datacard").first).to_be_visible()
    bench.button("Match-ups").click()
    expect(page.frame_locator(".report iframe").locator("table").first).to_be_visible()
    bench.button("Close").click()
    expect(page.get_by_role("combobox", name="Scenario")).to_have_value("Battle with your forces")
