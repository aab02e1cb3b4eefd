"""Moves and turns in a direction, such as `move 6" directly away from target`."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rulelang.compiler.expressions import built_ins
from rulelang.compiler.expressions.doubts import note_push
from rulelang.compiler.names.operators import convert
from rulelang.compiler.phrases import ambiguities
from rulelang.compiler.statements.deeds.deed import Deed
from rulelang.compiler.statements.deeds.walking import go, movement_of
from rulelang.engine.instructions.marching import March, Turn
from rulelang.engine.operations.amounts import Subtract
from rulelang.engine.operations.directions import DIRECTION, AsABlock, ByCompass, FromItsFacing, FrontFirst, Toward
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.names import ALLOWANCE, Constant
from rulelang.engine.program.op import Label
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.types import DISTANCE, MODEL, NUMBER, UNIT, WORD
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span
from rulelang.language.syntax.lines import atoms_of
from rulelang.language.syntax.tree import Atoms, text_of
from rulelang.table.areas import COMPASS

_TO_ITS_LEFT = {"forward": 0, "forwards": 0, "left": 90, "right": -90}
_TO_ITS_LEFT |= dict.fromkeys(("back", "backward", "backwards", "around", "round"), 180)
_OF_A_PLACE = ("toward", "towards", "to face", "away from")
_DIRECTLY = ("directly", "straight")
_AT_RANDOM = ("in random direction", "to face random direction")
_HOW = 'a direction is "toward" or "away from" something, "forward", "north" or "in a random direction"'


class _Direction(NamedTuple):
    of: Callable[[Expr], Expr]  # given the model
    is_direct: bool = True


def _span_of(atoms: Atoms) -> Span:
    return atoms[0].span.through(atoms[-1].span)


def _is_a_direction(atoms: Atoms) -> bool:
    words = text_of(atoms[1:] if atoms[0].text in _DIRECTLY else atoms)
    is_of_a_place = any(words.startswith(f"{start} ") for start in _OF_A_PLACE)
    return is_of_a_place or words in (*_TO_ITS_LEFT, *COMPASS, *_AT_RANDOM)


def _direction(act: Deed, atoms: Atoms, who: Expr) -> _Direction:
    builder, span, is_direct = act.builder, _span_of(atoms), atoms[0].text in _DIRECTLY
    atoms = atoms[1:] if is_direct else atoms
    words = text_of(atoms)
    if words in _AT_RANDOM:
        drawn = builder.random_direction(span, act.scope)
        return _Direction(lambda model: drawn)
    if (point := words.removeprefix("to face ")) in COMPASS:
        return _Direction(lambda model: ByCompass(DIRECTION, span, Constant(point, WORD)))
    if words in _TO_ITS_LEFT:
        return _from_its_facing(act, span, Constant(_TO_ITS_LEFT[words], NUMBER))
    is_away, start = atoms[0].text == "away", 2 if atoms[0].text in ("away", "to") else 1
    reading = builder.resolver.phrases.read(atoms[start:])
    ambiguities.check_words(reading)
    place = built_ins.far_from(builder.resolver, reading, who, act.speaker if reading.text == "it" else act.scope)
    if who is not act.scope.subject and not re.search(r"\bits\b", reading.text):
        note_push(builder.resolver, place, who, act.scope)
    if who.type == UNIT and (is_direct or is_away) and act.line.kind == "march":
        shared = builder.hold(AsABlock(is_away, span, who, place), span, act.scope)
        return _Direction(lambda model: shared)
    if who.type == UNIT:  # worked out once, as the first models to go could change which is nearest
        place = builder.hold(place, span, act.scope)
    return _Direction(lambda model: Toward(is_away, span, model, place), is_direct or is_away)


def _from_its_facing(act: Deed, span: Span, leftward: Expr) -> _Direction:
    act.builder.resolver.aspects |= Aspect.FACING
    return _Direction(lambda model: FromItsFacing(DIRECTION, span, model, leftward))


def _value(act: Deed, atoms: Atoms) -> Expr:
    return act.builder.resolver.reading(act.builder.resolver.phrases.read(atoms), act.scope)


def _each_model(act: Deed, who: Expr, direction: _Direction | None, one: Callable[[Deed, Expr], None]) -> None:
    """A unit's models do it one after another. One that cannot holds up no other."""
    builder, span = act.builder, act.line.span
    if who.type != UNIT:
        one(replace(act, scope=act.scope if who is act.scope.subject else act.scope.about(who)), who)
        return
    if act.optional or act.is_foreseen or act.line.body:
        whose = "its" if who is act.scope.subject else f"{who.span.text}'s"
        hint = f'say it of each model, under "for each of {whose} models:"'
        raise mistake(span, 'for a whole unit, this takes no "may", no "otherwise" and no block', hint)
    models: Expr = Things("model", who.span, who)
    model = builder.resolver.member(models, span)
    if direction:
        models = FrontFirst(models.type, span, model.slot, models, direction.of(model))
    with builder.each(model, models, "listed", span, act.scope):
        skipped = Label()
        one(replace(act, scope=act.scope.about(model), failed=skipped), model)
        builder.mark(skipped)


def march(act: Deed) -> None:
    resolver, atoms = act.builder.resolver, atoms_of(act.line[1])
    cut = next((cut for cut in range(len(atoms)) if _is_a_direction(atoms[cut:])), None)
    if cut is None:
        hint = f'to let the player choose, write it like: move up to 6"; {_HOW}'
        raise mistake(act.line[1].span, "this does not say which way", hint)
    if cut == 0:
        raise mistake(act.line[1].span, "this does not say how far", 'write it like: move 6" toward target')
    matcher = resolver.phrases.matcher(act.line.span)
    named = 0 if matcher.phrase(atoms[:cut]) else _words_of_the_mover(act, atoms[:cut])
    who = _value(act, atoms[:named]) if named else act.actor()
    who = who if who.type == UNIT else convert(who, MODEL)
    if named and who is not act.scope.subject:
        who = act.builder.hold(who, act.line.span, act.scope)
    direction = _direction(act, atoms[cut:], who)

    def one(deed: Deed, model: Expr) -> None:
        # A push goes as far as it says. A model's own move is read off its stats, and rules change it as they do any.
        inches = convert(_value(act if named else deed, atoms[named:cut]), DISTANCE)
        allowance = inches if named else resolver.modified(inches, ALLOWANCE, deed.scope)
        movement, legs = movement_of(deed, allowance, deed.scope, act.scope.testing(model) if named else deed.scope)
        way = resolver.local(NUMBER, act.line.span)
        deed.attempt(March(way.slot, movement, act.scope.subject, direction.of(model), direction.is_direct))
        go(deed, way, movement, deed.scope, legs)

    _each_model(act, who, direction, one)


def _words_of_the_mover(act: Deed, atoms: Atoms) -> int:
    """In `target 3"`. With none, reading the whole as a distance gives the mistake."""
    phrase = act.builder.resolver.phrases.matcher(act.line.span).phrase
    return next((cut for cut in range(1, len(atoms)) if phrase(atoms[:cut]) and phrase(atoms[cut:])), 0)


def turn(act: Deed) -> None:
    atoms = atoms_of(act.line[1]) if act.line[1] else ()
    said, who = [atom.text for atom in atoms], act.actor()
    act.builder.resolver.aspects |= Aspect.FACING
    direction = limit = None
    sides = {"left", "right"} & {said[0], said[-1]} if said[2:] and "degrees" in said[-2:] else set()
    side = min(sides, default="")
    if said[:2] == ["up", "to"] and said[3:][-1:] == ["degrees"]:
        limit = convert(_value(act, atoms[2:-1]), NUMBER)
    elif side:
        degrees = convert(_value(act, atoms[1:-1] if said[0] == side else atoms[:-2]), NUMBER)
        leftward = degrees if side == "left" else Subtract(NUMBER, degrees.span, Constant(0, NUMBER), degrees)
        direction = _from_its_facing(act, _span_of(atoms), leftward)
    elif atoms and _is_a_direction(atoms):
        direction = _direction(act, atoms, who)
    elif atoms:
        hint = f'write "turn up to 90 degrees" or "turn 90 degrees left"; {_HOW}'
        raise mistake(act.line[1].span, "this is no way to turn", hint)

    def one(deed: Deed, model: Expr) -> None:
        deed.attempt(Turn(direction.of(model) if direction else None, limit))

    _each_model(act, who, None, one)
