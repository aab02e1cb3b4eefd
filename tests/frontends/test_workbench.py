import json
import re
from pathlib import Path

import pytest
from http_server import shared_server
from playwright.sync_api import expect
from support import POSITIONS, ROOT
from workbench_page import PHONE, WIDE, Workbench, chromium

LEGAL, REFUSED = re.compile(r"\blegal\b"), re.compile(r"\brefused\b")
HOSTILE = "<img src=x onerror=alert(1)>"

DUEL = """\
game Duel:
    for each side: choose Plan
    for each model: do Activation
    victory goes to sides with highest Score

step Activation:
    take actions

state of sides:
    Score: a number
    Plan: Careful or Bold, secret

action Swing:
    not after Swing
    roll 2 dice as blow
    increase Score by total of blow
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def opened(browser, device):
    bench = Workbench(browser.new_context(**device), shared_server().url)
    yield bench
    bench.settle()
    bench.context.close()
    assert bench.faults == []


@pytest.fixture
def bench(browser):
    yield from opened(browser, WIDE)


@pytest.fixture
def phone(browser):
    yield from opened(browser, PHONE)


@pytest.fixture
def open_ground(bench):
    bench.open_scenario("Open ground", then="scout")
    return bench


def open_duel(bench, folder, sides=("Red", "Blue"), models=("ann", "bob"), rules=DUEL):
    """A designer's own game, from its folder."""
    (folder := folder / "duel").mkdir()
    forces = [
        {"name": side, "models": [{"id": model, "at": [2 + 4 * n, 3]}]}
        for n, (side, model) in enumerate(zip(sides, models, strict=True))
    ]
    (folder / "duel.rules").write_text(rules)
    (folder / "battle.yaml").write_text(json.dumps({"rules": ".", "table": {"width": 8, "depth": 6}, "sides": forces}))
    bench.upload("Open a game's folder", folder)
    expect(bench.heading).to_have_text(f"{sides[0]} is deciding in secret")


def type_dice(bench, faces):
    bench.page.get_by_label("Faces").fill(faces)
    bench.page.keyboard.press("Enter")


# ---- Rules and actions


def test_a_house_rule_lets_a_model_dash_after_it_has_charged(open_ground):
    bench, dash = open_ground, open_ground.option("Dash")
    expect(dash).to_have_class(LEGAL)
    bench.pick("Charge", then="move up to 8")
    bench.pick("toward grunt", then="choose an action")
    expect(dash).to_have_class(REFUSED)
    expect(dash.locator("code")).to_have_text(["not after Charge", "not within engagement range"])

    dash.get_by_text("not after Charge").click()
    expect(bench.page.locator(".cited")).to_have_text("not after Charge")
    expect(bench.page.locator(".cited .token-name")).to_have_text("Charge")

    # A charge ends in engagement range, which is a second reason; the house rule has to remove both.
    bench.new_house_rule("Hit Then Run")
    bench.page.keyboard.type("amend action Dash:\nremove not after Charge")
    expect(dash.locator("code")).to_have_text(["not within engagement range"])
    bench.page.keyboard.type("\nremove not within engagement range")
    expect(dash).to_have_class(LEGAL)
    expect(dash).to_contain_text("changed")
    expect(bench.log).to_contain_text("scout performs Charge")

    bench.page.get_by_label("Apply hit-then-run").uncheck()
    expect(dash).to_have_class(REFUSED)
    bench.button("open-ground").click()
    bench.replace("rules: kill-team\n", "rules: kill-team\nwith: [hit-then-run]\n")
    expect(dash).to_have_class(LEGAL)


def test_play_that_new_rules_forbid_keeps_its_position_until_it_is_rewound(open_ground):
    bench = open_ground
    bench.pick("Pass", then="choose an action")
    expect(bench.log).to_contain_text("Pass")
    bench.pick("Dash", then="move up to 3")
    bench.replace("    not after Charge\n", "    not after Charge or Pass\n")
    expect(bench.notices).to_contain_text("Dash is not allowed")
    expect(bench.heading).to_contain_text("move up to 3")
    bench.button("Rewind to where they part").click()
    expect(bench.option("Dash")).to_have_class(REFUSED)
    expect(bench.log).to_have_text(re.compile(r"performs Pass(?!.*Dash)"))
    expect(bench.notices).to_be_empty()


def test_a_change_to_a_dice_rule_moves_the_chart(open_ground):
    bench, page = open_ground, open_ground.page
    expect(page.locator("#odds-question")).to_contain_text("grunt")
    expect(page.locator("#odds-answer:not([aria-busy]) .key")).to_have_text([re.compile("As written")])
    bench.button("combat").click()
    bench.replace("weapon's Attacks dice", "1 die")
    expect(page.locator("#odds .key")).to_have_text([re.compile("Before"), re.compile("After")])
    before, after = map(float, page.locator("#odds .key b").all_inner_texts())
    assert 0 < after < before / 4
    # Four dice can do 12 damage, and one cannot.
    expect(page.get_by_role("img", name=re.compile(r"After, Damage 12: 0%"))).to_be_attached()
    expect(page.get_by_role("img", name=re.compile(r"Before, Damage 12: (?!0%)"))).to_be_attached()


def test_the_graph_follows_the_rules_and_leads_to_them(bench):
    bench.page.get_by_role("tab", name="Action graph").click()
    bench.button("Dash cannot follow Charge").press("Enter")
    expect(bench.page.locator(".cited")).to_have_text("not after Charge")
    bench.replace("    not after Charge\n", "")
    expect(bench.button("Dash cannot follow Charge")).not_to_be_attached()
    bench.page.locator("#graph").get_by_role("button", name="Dash", exact=True).click()
    expect(bench.button("Charge is ruled out by Dash")).to_be_visible()
    bench.button("Show the text of Dash").click()
    expect(bench.page.locator(".cited")).to_have_text("action Dash:")
    bench.choose("Game", "Street Brawl")
    expect(bench.button("Fight requires Stay, Walk or Run")).to_be_visible()


def test_the_action_list_works_by_keyboard(open_ground):
    bench, keys = open_ground, open_ground.page.keyboard
    focused = bench.page.locator(":focus")
    bench.button("Restart").focus()
    for key, label in [("Tab", "Normal Move"), ("End", "End the"), ("Home", "Normal Move"), ("ArrowDown", "Charge")]:
        keys.press(key)
        expect(focused).to_contain_text(label)
    expect(bench.page.locator(".allowance")).to_have_text("Charge 8″")
    keys.press("Enter")
    expect(focused).to_contain_text("Toward grunt")
    keys.press("Enter")
    expect(focused).to_contain_text("Fight")
    keys.press("Home")
    keys.press("Enter")
    expect(bench.page.locator(".cited")).to_have_text("not after Fall Back or Charge")
    expect(bench.text).to_be_focused()


# ---- The table


def test_a_drag_moves_a_model_as_the_referee_or_as_its_move(open_ground):
    bench, page = open_ground, open_ground.page
    expect(page.locator(".sight.clear")).to_have_text("9″")
    inch = bench.point(1, 0)[0] - bench.point(0, 0)[0]
    assert 2 * float(bench.token("scout").get_attribute("r")) == pytest.approx(inch, abs=0.01)
    bench.drag((15, 11), (25, 11))
    expect(page.locator("#table-hint")).to_contain_text("It is not grunt's move")
    page.mouse.up()
    expect(page.locator(".sight.clear")).to_have_text("9″")
    bench.button("Referee").click()
    bench.drag((15, 11), (25, 11))
    expect(page.locator(".sight.clear")).to_have_text("19″")
    page.mouse.up()
    expect(bench.option("Charge")).to_have_class(REFUSED)
    bench.button("Undo").click()
    expect(bench.option("Charge")).to_have_class(LEGAL)

    bench.pick("Dash", then="move up to 3")
    bench.drag((5, 11), (5, 16))
    expect(page.locator("#table-hint")).to_contain_text("Refused")
    page.mouse.up()
    expect(page.get_by_role("alert")).to_contain_text("Scout cannot move there", ignore_case=True)
    bench.drag((5, 11), (7, 11))
    expect(page.locator(".ghost.legal")).to_have_text("2″")
    page.mouse.up()
    expect(bench.heading).to_contain_text("choose an action")
    expect(page.locator(".sight.clear")).to_have_text("7″")


def test_a_profile_reads_as_on_paper_and_its_range_is_drawn(open_ground):
    bench, page = open_ground, open_ground.page
    bench.button("open-ground").click()
    bench.replace("traits: [Ranged]", 'traits: [Ranged, Blast 2", Rng 6", Lethal 5+]')
    expect(page.locator(".range")).to_have_text("Rifle: Rng 6″")
    base, ring = (float(circle.get_attribute("r")) for circle in (bench.token("scout"), page.locator(".range circle")))
    assert ring / base == pytest.approx(6.5 / 0.5)
    for words in ("Movement6″", "APL2GA", "Save4+", "Blast 2″", "Lethal 5+"):
        expect(page.locator("#inspector")).to_contain_text(words)


def test_a_game_of_units_opens_on_the_odds_of_an_attack_and_lists_its_units(bench):
    bench.choose("Game", "Shockforce")
    expect(bench.page.get_by_role("combobox", name="Action")).to_have_value("Fire")
    bench.page.get_by_role("tab", name="Forces").click()
    expect(bench.page.locator("#forces input")).to_have_count(0)
    bench.page.locator("#forces").get_by_role("button", name="Referee").click()
    bench.page.get_by_label("'s Leaderless").first.check()
    expect(bench.log).to_contain_text("Leaderless to yes")


def test_odds_that_are_too_large_are_marked_as_an_estimate(bench, tmp_path):
    rules = DUEL.replace("2 dice", "200 dice").replace("total of", "number of faces of") + "measure Faces: Score\n"
    open_duel(bench, tmp_path, rules=rules)
    for side, then in (("Red", "Blue is deciding in secret"), ("Blue", "ann")):
        bench.button(f"Show {side}'s choice").click()
        bench.pick("Bold", then=then)
    panel = bench.page.locator("#odds-answer")
    expect(panel).to_contain_text("(6.00 to 6.00)")
    expect(panel).to_contain_text("This is an estimate")
    bench.button("Work out exactly").click()
    expect(panel).to_contain_text("more than 2,000,000 states")


# ---- Playing


def test_a_small_game_is_finished_at_one_screen_with_secrets_and_typed_dice(bench, tmp_path):
    open_duel(bench, tmp_path)
    bench.change_setting("Dice", "Typed in")
    expect(bench.option("Bold")).not_to_be_attached()
    bench.button("Show Red's choice").click()
    bench.pick("Bold", then="Blue is deciding in secret")
    bench.button("Show Blue's choice").click()
    expect(bench.option("Careful")).to_be_visible()
    expect(bench.log).not_to_contain_text("Bold")
    bench.pick("Careful", then="ann")
    expect(bench.log).not_to_contain_text(re.compile("Bold|Careful"))

    bench.pick("Swing", then="roll")
    type_dice(bench, "7 1")
    expect(bench.page.get_by_role("alert")).to_contain_text("has no face 7")
    type_dice(bench, "6 6")
    expect(bench.heading).to_contain_text("bob")
    bench.button("Undo").click()
    bench.button("Take back").click()
    type_dice(bench, "1 2")
    expect(bench.heading).to_contain_text("bob")
    bench.pick("Swing", then="roll")
    type_dice(bench, "22")
    expect(bench.heading).to_have_text("Blue wins")


def test_a_bot_plays_the_other_side_and_keeps_its_secret(bench, tmp_path):
    open_duel(bench, tmp_path)
    bench.change_setting("Blue is played by", "The greedy bot")
    bench.pick("Bold", then="ann")
    expect(bench.log.locator("li", has_text="secret").filter(has_text="Red").first).to_contain_text("Bold")
    expect(bench.log).not_to_contain_text("Blue")
    bench.pick("Swing", then=re.compile("wins|a draw"))
    expect(bench.log).to_contain_text("bob activates")


def test_a_turn_on_a_phone_is_a_list_of_prompts(phone):
    page = phone.page
    expect(page.locator("#table")).to_be_visible()
    phone.upload("Open files", POSITIONS / "real-table.yaml")
    expect(phone.option("Shoot")).to_have_class("depends")
    expect(page.locator("#board")).to_be_hidden()
    expect(page.locator("#rules")).to_be_hidden()
    phone.option("Dash").locator(".reason").first.tap()
    expect(page.locator(".cited")).to_be_in_viewport()
    phone.button("Play").tap()

    phone.option("Normal Move").locator(".option").tap()
    phone.option("done").locator(".option").tap()
    expect(phone.log).to_contain_text("scout performs Normal Move")
    expect(phone.heading).to_contain_text("grunt")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


# ---- Bad input


def test_edits_and_play_survive_a_reload_and_can_be_downloaded_and_reset(open_ground):
    bench, page = open_ground, open_ground.page
    bench.pick("Dash", then="move up to 3")
    bench.replace('move up to 3"', 'move up to 4"')
    expect(bench.heading).to_contain_text("move up to 4")
    bench.reload()
    expect(bench.heading).to_contain_text("move up to 4")
    with page.expect_download() as download:
        bench.button("Download").click()
    shipped = (ROOT / "rules/kill-team/kill-team.rules").read_text()
    assert download.value.suggested_filename == "kill-team.rules"
    assert Path(download.value.path()).read_text() == shipped.replace('move up to 3"', 'move up to 4"', 1)
    bench.button("Reset").click()
    page.get_by_role("dialog").get_by_role("button", name="Reset").click()
    expect(bench.text).to_have_value(shipped)
    expect(bench.heading).to_contain_text("move up to 3")


def test_broken_text_is_marked_and_the_last_rules_that_worked_are_kept(open_ground):
    bench, page = open_ground, open_ground.page
    bench.replace('move up to 3"', 'move up to 4"')
    expect(bench.option("Dash")).to_contain_text("up to 4")
    bench.replace("    not after Charge\n", "    not after Chrage\n")
    for _ in range(2):
        expect(page.locator(".mark-error")).to_have_text("Chrage")
        expect(page.locator("#problems")).to_contain_text("did you mean Charge?")
        expect(bench.notices).to_contain_text("keeps the last rules that worked")
        expect(bench.option("Dash")).to_contain_text("up to 4")
        bench.reload()
    bench.replace("\n", "\n# two\n# more\n")
    bench.option("Fall Back").locator(".reason").click()
    expect(page.locator(".cited")).to_have_text("only within engagement range")
    bench.pick("Dash", then="move up to 4")
    bench.replace("Chrage\n", "Charge\n")
    bench.replace("state of sides:\n", "state of sides:\n    Unused Tally: a number\n")
    expect(page.locator(".mark-warning")).to_have_text("Unused Tally")
    expect(bench.notices).to_be_empty()


def test_a_lost_connection_is_shown_and_loses_no_edit(open_ground):
    bench = open_ground
    with bench.page.expect_request("**/answer") as answered:
        bench.pick("Dash", then="move up to 3")
    bench.context.set_offline(True)
    bench.replace('move up to 3"', 'move up to 5"')
    expect(bench.notices).to_contain_text("connection to the server is lost")
    # Meanwhile the server forgets the game, as one that is started with another database would.
    game, token = answered.value.url.removesuffix("/answer"), answered.value.headers["authorization"]
    assert shared_server().client.delete(game, headers={"Authorization": token}).is_success
    bench.context.set_offline(False)
    expect(bench.heading).to_contain_text("move up to 5")
    expect(bench.notices).to_be_empty()


def test_names_and_rules_text_stay_text(bench, tmp_path):
    page, side = bench.page, f"{HOSTILE}&side=#"
    open_duel(bench, tmp_path, (side, "__proto__"), (f"</svg>{HOSTILE}", "constructor"), f"# {HOSTILE}\n{DUEL}")
    expect(page.locator(".editor:not([hidden]) .token-comment")).to_have_text(f"# {HOSTILE}")
    bench.change_setting("__proto__ is played by", "The random bot")
    bench.pick("Bold", then=f"</svg>{HOSTILE}")
    page.get_by_role("tab", name="Forces").click()
    bench.replace("not after Swing", f"not after {HOSTILE}")
    expect(page.locator("#problems .error")).to_be_visible()
    for part in ("#table", "#log", "#inspector", "#forces"):
        expect(page.locator(part)).to_contain_text(HOSTILE)
    expect(page.locator("main img, #notices img, #settings img")).to_have_count(0)


def test_no_script_makes_markup_from_a_string():
    scripts = list((ROOT / "rulelang/frontends/workbench").rglob("*.js"))
    assert scripts
    assert [script.name for script in scripts if re.search(r"HTML\b|document\.write|eval\(", script.read_text())] == []
