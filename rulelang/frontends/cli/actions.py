"""`rulelang actions`: what the acting model may do, and why not the rest."""

from collections.abc import Sequence
from typing import Any

import click

from rulelang.analysis.bots import LONGEST_LEAD_IN, lead_in
from rulelang.engine.prompts.offer_prompts import END, ActionPrompt
from rulelang.files.text import start_of
from rulelang.frontends.cli import options
from rulelang.frontends.cli.legality import show_action, show_reasons
from rulelang.frontends.cli.opening import is_save, open_game, program_of
from rulelang.frontends.cli.terminal import print_json, say, title
from rulelang.game import Game, state_of
from rulelang.language.diagnostics import counted, mistake

_HEADINGS = {"legal": "Legal", "depends": "Depends on the table", "illegal": "Refused"}
_SEED = 1


@click.command()
@options.scenario
@options.house_rules
@options.ignore_limits
@options.seed
@options.as_json
def command(scenario: str, house_rules: Sequence[str], ignore_limits: bool, seed: int | None, as_json: bool) -> None:
    saved = is_save(scenario)
    game = open_game(scenario, house_rules, _SEED if seed is None and not saved else seed, ignore_limits=ignore_limits)
    answers = _play_until_a_model_acts(game, scenario)
    prompt = game.prompt
    assert isinstance(prompt, ActionPrompt)
    if as_json:
        print_json(**_as_data(game, prompt), lead_in={"seed": game.seed, "answers": answers} if answers else None)
        return
    if answers:
        why = "This save is not at a choice of action" if saved else 'This scenario has no "start"'
        say(
            (f"{why}, so a random bot gave {counted(answers, 'answer')} (seed {game.seed}) until a model acted.", "dim")
        )
    _show(game, prompt)


def _play_until_a_model_acts(game: Game, scenario: str) -> int:
    answers = lead_in(game)
    if answers is None:
        hint = 'add a line like "start: {active: a model\'s id}"'
        raise mistake(start_of(scenario), f"no model has acted after {LONGEST_LEAD_IN:,} answers by a bot", hint)
    if game.prompt.kind == "over":
        raise mistake(start_of(scenario), f"no model can act, as the game is over: {game.prompt.text}")
    return answers


def _done(game: Game, prompt: ActionPrompt) -> list[str]:
    return [done.action for done in state_of(game).done.get(prompt.actor, ())]


def _as_data(game: Game, prompt: ActionPrompt) -> dict[str, Any]:
    view = game.view()
    return {
        "game": view["game"],
        "house_rules": view["house_rules"],
        "side": prompt.side,
        "model": prompt.model,
        "done": _done(game, prompt),
        "actions": [action.as_data() for action in game.actions()],
    }


def _show(game: Game, prompt: ActionPrompt) -> None:
    done, actions = _done(game, prompt), game.actions()
    so_far = f", after {', '.join(done)}" if done else ""
    say(f"{title(program_of(game))}: ", (prompt.model, "bold"), f" ({prompt.side}) is acting{so_far}")
    for status, heading in _HEADINGS.items():
        listed = [action for action in actions if action.status == status]
        if listed or status == "legal":
            say()
            say((heading, "bold"), "" if listed else ": none")
        for action in listed:
            show_action(action)
    if unmet := prompt.why_not(END):
        say()
        say(("The activation cannot end yet", "bold"))
        show_reasons(unmet)
