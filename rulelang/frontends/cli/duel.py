"""`odds --attacker`: two models or units of a battle, alone on open ground."""

from collections.abc import Mapping, Sequence

import click

from rulelang.engine.program.program import Program
from rulelang.frontends.cli.forces import model_called
from rulelang.frontends.cli.opening import is_save, open_game, program_of
from rulelang.frontends.cli.terminal import say_notices
from rulelang.game import Game, state_of
from rulelang.language.diagnostics import counted, folded, listed


def open_duel(
    scenario: str,
    house_rules: Sequence[str],
    forces: Sequence[str],
    attacker: str | None,
    gap: float | None,
    action: str | None,
    choices: Mapping[str, str],
    ignore_limits: bool,
) -> tuple[Game, dict[str, str]]:
    """At the first gap that allows the action. If none does, the odds say why not.

    Also gives the choices, in which a model stands for its unit if the action aims at units.
    """
    from rulelang.analysis.matchups import OpenGround

    if action is None or is_save(scenario):
        raise click.BadParameter("it needs an action, and a game or a scenario, not a save", param_hint="--attacker")
    battle = open_game(scenario, house_rules, 1, "manual", forces, ignore_limits)
    ground = OpenGround.of(program_of(battle), state_of(battle).setup, gap)
    sides = ground.pairings.side_of
    models = {model["id"]: model for side in sides.values() for model in side["models"]}
    leaders = {model["unit"]: model for model in reversed(models.values()) if "unit" in model}
    named = models | {unit: leaders[unit] for unit in reversed(leaders) if unit not in models}
    attacker = model_called(attacker, list(named), "--attacker")
    enemies = [id for id, model in named.items() if sides[model["id"]] is not sides[named[attacker]["id"]]]
    target = model_called(choices.get("target"), enemies, "--target")
    duel = ground.duel(named[attacker], named[target], [named[id] for id in (attacker, target) if id not in models])
    if _aims_at_units(ground.program, action):
        choices = {**choices, "target": named[target].get("unit", target)}
    stands = list(ground.stands())
    stand = next((stand for stand in stands if _allows(duel.game(stand), action, choices)), stands[0])
    done = f", after {listed(stand.done, 'and')}" if stand.done else ""
    one, other = (
        id if id in models else f"{id} ({counted(len(side['models']), 'model')})"
        for id, side in zip((attacker, target), duel.position["sides"], strict=True)
    )
    say_notices([f'{one} and {other} stand alone on open ground, {stand.gap:g}" apart{done}'])
    return duel.game(stand), dict(choices)


def _aims_at_units(program: Program, action: str) -> bool:
    offers = [routine.offer for name, routine in program.actions.items() if folded(name) == folded(action)]
    parameters = [parameter for offer in offers if offer for parameter in offer.parameters]
    return any(one.name == "target" and one.choices.type.kinds == {"unit"} for one in parameters)


def _allows(game: Game, action: str, choices: Mapping[str, str]) -> bool:
    wanted = {(folded(name), folded(value)) for name, value in choices.items()}
    options = [option for one in game.actions() if folded(one.name) == folded(action) for option in one.options]
    return any(wanted <= {(folded(name), folded(str(value))) for name, value in option.items()} for option in options)
