"""`odds --attacker`: two models of a battle, alone on open ground."""

from collections.abc import Mapping, Sequence

import click

from rulelang.frontends.cli.forces import model_called
from rulelang.frontends.cli.opening import is_save, open_game, program_of
from rulelang.frontends.cli.terminal import say_notices
from rulelang.game import Game, state_of
from rulelang.language.diagnostics import folded, listed


def open_duel(
    scenario: str,
    house_rules: Sequence[str],
    forces: Sequence[str],
    attacker: str | None,
    gap: float | None,
    action: str | None,
    choices: Mapping[str, str],
    ignore_limits: bool,
) -> Game:
    """At the first gap that allows the action. If none does, the odds say why not."""
    from rulelang.analysis.matchups import OpenGround

    if action is None or is_save(scenario):
        raise click.BadParameter("it needs an action, and a game or a scenario, not a save", param_hint="--attacker")
    battle = open_game(scenario, house_rules, 1, "manual", forces, ignore_limits)
    ground = OpenGround.of(program_of(battle), state_of(battle).setup, gap)
    sides = ground.pairings.side_of
    models = {model["id"]: model for side in sides.values() for model in side["models"]}
    attacker = model_called(attacker, list(models), "--attacker")
    target = model_called(choices.get("target"), [id for id in models if sides[id] is not sides[attacker]], "--target")
    duel, stands = ground.duel(models[attacker], models[target]), list(ground.stands())
    stand = next((stand for stand in stands if _allows(duel.game(stand), action, choices)), stands[0])
    done = f", after {listed(stand.done, 'and')}" if stand.done else ""
    say_notices([f'{attacker} and {target} stand alone on open ground, {stand.gap:g}" apart{done}'])
    return duel.game(stand)


def _allows(game: Game, action: str, choices: Mapping[str, str]) -> bool:
    wanted = {(folded(name), folded(value)) for name, value in choices.items()}
    options = [option for one in game.actions() if folded(one.name) == folded(action) for option in one.options]
    return any(wanted <= {(folded(name), folded(str(value))) for name, value in option.items()} for option in options)
