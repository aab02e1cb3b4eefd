"""The text of a new game or house rule."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import Template
from typing import Any

import yaml

from rulelang.engine.program.program import Program
from rulelang.files.documents import read_document
from rulelang.files.examples import FOLDER
from rulelang.files.rules import load_program
from rulelang.files.saves import Origin
from rulelang.files.scenario import SAMPLE_BATTLE, read_setup
from rulelang.files.text import Files
from rulelang.game import Game, code_for
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Source

NAME_HINT = "use up to 60 letters, digits, spaces and hyphens, as in Mud Run"
_NAME = re.compile(r"[^\W_][\w' -]{0,59}")
_HERE = Path(__file__).parent
_INVENTED = {types.DISTANCE: 6, types.TARGET_ROLL: "4+", types.TRUTH: False}


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def title_and_slug(name: str) -> tuple[str, str]:
    words = re.split(r"[ _-]+", name.strip(" _-"))
    return " ".join(word[0].upper() + word[1:] for word in words), "-".join(words).lower().replace("'", "")


def game(title: str, slug: str) -> dict[str, str]:
    """Its rules, its sample battle and its examples, by their names in its folder."""
    names = {"title": _as_name(title), "slug": slug}
    return {
        f"{slug}.rules": _filled("game/game.rules", **names),
        SAMPLE_BATTLE: _filled("game/battle.yaml", **names),
        f"{FOLDER}/basics.yaml": _filled("game/examples.yaml", **names),
    }


def house_rule(title: str, sources: Sequence[Source], call: str) -> tuple[str, str]:
    """The rule and its examples. `call` is how a command names the game with the rule."""
    program = load_program(sources)
    position = _position(program.book)
    action = _action_on_offer(program, position)
    names = {
        "title": _as_name(title),
        "game": _as_name(program.name),
        "action": _as_name(action),
        "action_key": _as_yaml(action),
        "example": _as_yaml(f"No {action} in the first round"),
        "position": _as_yaml({"position": position}),
        "names": _names_in(program.book),
        "check": f"rulelang check {call}",
        "test": f"rulelang test {call}",
    }
    return _filled("house-rule/rule.rules", **names), _filled("house-rule/examples.yaml", **names)


def _filled(template: str, **names: str) -> str:
    return Template((_HERE / f"{template}.txt").read_text(encoding="utf-8")).substitute(names)


def _as_name(name: str) -> str:
    is_plain = all(word[0].isupper() and re.fullmatch(r"\w+(-[^\W\d]\w*)*", word) for word in name.split())
    return name if is_plain else f'"{name}"'


def _as_yaml(value: object) -> str:
    if isinstance(value, str):
        return yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, width=1000).strip()[1:-1]
    return yaml.safe_dump(value, default_flow_style=None, sort_keys=False, allow_unicode=True, width=110).strip()


def _position(book: Rulebook) -> dict[str, Any]:
    """One model a side, with every stat that the game asks for."""

    def stats(kind: str) -> dict[str, Any]:
        needed = [f for f in book.fields.values() if f.kind == kind and not (f.tracked or f.optional or f.starts)]
        return {"stats": {field.name: _invented(field.type) for field in needed}} if needed else {}

    def side(name: str, model: str) -> dict[str, Any]:
        units = {"units": {model: stats("unit")}} if stats("unit") else {}
        member = {"id": model, "base": "25mm", **({"unit": model} if units else {}), **stats("model")}
        return {"name": name, **stats("side"), **units, "models": [member]}

    return {**stats("game"), "sides": [side("Red", "ours"), side("Blue", "theirs")], "start": {"active": "ours"}}


def _invented(type: types.Type) -> object:
    return (type.words or ["Plain"])[0] if type == types.WORD else _INVENTED.get(type, 2)


def _action_on_offer(program: Program, position: dict[str, Any]) -> str:
    """Not the first if there is another, as a game's first action tends to be the one it cannot do without."""
    document = read_document(Source("a new example's position", _as_yaml({"rules": ".", **position})))
    setup = read_setup(document, program.book, Files({}))
    opened = Game(code_for(program, True), setup, Origin("", (), {}, 0, "manual"))
    possible = [action.name for action in opened.actions() if action.status != "illegal"]
    if not possible:
        message = f"{program.name} has no action that a model can start with, so there is none to amend"
        raise mistake(program.book.game.span, message, "write the house rule by hand")
    return possible[:2][-1]


def _names_in(book: Rulebook) -> str:
    groups: dict[str, Iterable[str]] = {
        "actions": book.actions,
        "steps": book.steps,
        "sentences": (step[1].span.text for step in book.steps.values() if step[1].kind == "pattern"),
        "terms": (term[0].span.text for term in book.terms),
        "traits": (name for _, name in book.traits),
        "rules": (name for name, _ in book.rules),
        "stats and state": (name for _, name in book.fields),
    }
    listed = {heading: ", ".join(dict.fromkeys(names)).replace(" ", "\0") for heading, names in groups.items()}
    lines = [
        textwrap.fill(names.replace(",\0", ", "), 110, initial_indent=f"#   {heading}: ", subsequent_indent="#       ")
        for heading, names in listed.items()
        if names
    ]
    return "\n".join(lines).replace("\0", " ")
