"""Statements that change something without asking anyone."""

from itertools import pairwise

from rulelang.compiler.expressions.arguments import blaming_a_group
from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names import operators
from rulelang.compiler.names.operators import changeable, convert
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.phrases.reading import Reading
from rulelang.compiler.statements.assembler import Assembler
from rulelang.compiler.statements.flow import Handler
from rulelang.compiler.statements.sentences import compile_sentence
from rulelang.engine.instructions.changes import Assign, Let
from rulelang.engine.instructions.control import Victory
from rulelang.engine.instructions.membership import Disarm
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.operations.amounts import ARITHMETIC, RoundedDown, RoundedUp, Sum
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Filter, First
from rulelang.engine.operations.names import GAME, Constant, Local, StateOf, Variable
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.operations.phrase import Part
from rulelang.engine.operations.places import Nearest
from rulelang.engine.operations.pools import WithBonus
from rulelang.engine.program.op import Label
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import Remark, Standing
from rulelang.language.declarations.types import DICE, NUMBER, TRUTH
from rulelang.language.diagnostics import mistake
from rulelang.language.syntax.errors import OR_NAME_IT
from rulelang.language.syntax.lines import atoms_of, change_target, names_given, parameter_names
from rulelang.language.syntax.tree import Node, says_one

# An increase that is limited never lowers what is past the limit already, and a reduction never raises it.
_NEVER_BACKWARDS = {("add", "at most"): "at least", ("subtract", "at least"): "at most"}
_AS_SUMS = {"increase": "add", "reduce": "subtract"}


def check_is_used(line: Node, scope: Scope) -> None:
    """A hook's names are its own, so one that it gives again and never uses was meant to change the step's."""
    hook = scope.expanding[-1] if scope.expanding else None
    if not isinstance(hook, Standing) or hook.node[0].kind == "INSTEAD_OF":
        return
    if any(isinstance(outer, Standing) and outer.rule is hook.rule for outer in scope.expanding[:-1]):
        return  # the rule has set itself off again, so the old name is its own
    for name in names_given(line):
        others = [other for other in hook.node.lines() if other is not line]
        if name in scope.names and not any(name in other.span.text for other in others):
            hint = f"give it another name, and then write: set {name} to that name"
            raise mistake(
                line.span, f'this "{name}" is the hook\'s own, so the step would go on with the old one', hint
            )


def _one_or_all(builder: Assembler, said: Node, scope: Scope) -> Expr:
    value = builder.resolver.value(said, scope)
    if value.type.many and says_one(said):
        raise mistake(said.span, "this does not say which one", 'choose it first, or write "first" or "all"')
    return value


def _let(builder: Assembler, line: Node, scope: Scope) -> Scope:
    check_is_used(line, scope)
    value = _one_or_all(builder, line[1], scope)
    name = next(names_given(line))
    local = builder.named(name, value, line[0].span, scope)
    builder.emit(Let(local.slot, value, name), line.span, scope)
    return scope.naming({name: local})


def _change(builder: Assembler, line: Node, scope: Scope) -> None:
    variable = changeable(builder.resolver.value(change_target(line), scope))
    amount = builder.resolver.value(line[2], scope, "test" if variable.type == TRUTH else "value")
    if variable.is_secret and not scope.secret and builder.open_choices & amount.free:
        hint = f'write "choose {variable.span.text} from ...", or put the choice under "in secret:"'
        raise mistake(line.span, f"{variable.span.text} is secret, but every side saw this being chosen", hint)
    # A step that is written for a number may be given a roll, as in `victim suffers impact wounds`.
    is_set_to_a_number = variable.type == DICE and line[0].text == "set" and amount.type == NUMBER
    sets_the_total = is_set_to_a_number and _is_a_steps_parameter(builder, variable, scope)
    value: Expr
    if variable.type == DICE and line[0].text in ("increase", "reduce"):
        sign = 1 if line[0].text == "increase" else -1
        value = WithBonus(sign, scope.rule, line.span, variable, convert(amount, NUMBER))
    else:
        how, by = operators.change_of(line, NUMBER if sets_the_total else variable.type, amount)
        value = by if how == "set" else ARITHMETIC[how](variable.type, line.span, variable, by)
        if way := operators.rounding_of(line, amount):
            value = (RoundedUp if way == "up" else RoundedDown)(value.type, line.span, value, Constant(1, value.type))
    if line.part("result_limit"):
        limited = _limited(builder, line, operators.as_amount(variable), operators.as_amount(value), scope)
        value = _with_a_total(value, limited, line, scope) if value.type == DICE else limited
    if sets_the_total:
        value = _with_a_total(variable, value, line, scope)
    _note_if_the_enemys(builder, variable, change_target(line), scope)
    builder.resolver.identities.changed(variable)
    builder.emit(Assign(variable, value), line.span, scope)


def _limited(builder: Assembler, line: Node, old: Expr, new: Expr, scope: Scope) -> Expr:
    limit = line.part("result_limit")
    bound, direction = builder.resolver.typed(limit[1], scope, new.type), operators.bound_direction(limit[0], new.type)
    how = new.how if isinstance(new, Sum) else _AS_SUMS.get(line[0].text, "")
    if opposite := _NEVER_BACKWARDS.get((how, direction)):
        bound = ARITHMETIC[opposite](new.type, line.span, bound, old)
    return ARITHMETIC[direction](new.type, line.span, new, bound)


def _with_a_total(dice: Expr, total: Expr, line: Node, scope: Scope) -> Expr:
    difference = ARITHMETIC["subtract"](NUMBER, line.span, total, convert(dice, NUMBER))
    return WithBonus(1, scope.rule, line.span, dice, difference)


def _is_a_steps_parameter(builder: Assembler, variable: Variable, scope: Scope) -> bool:
    steps = (builder.resolver.book.steps.get(name) for name in scope.within)
    return any(variable.span.text in parameter_names(step.part("pattern")) for step in steps if step)


def _note_if_the_enemys(builder: Assembler, variable: Variable, said: Node, scope: Scope) -> None:
    """`for each enemy: increase Score by 1`"""
    name, resolver = said.span.text, builder.resolver
    is_a_sides = isinstance(variable, StateOf) and variable.field.kind == "side" and variable.label == name
    if is_a_sides and resolver.identities.is_each_enemy(scope.subject):
        message = f'"it" is each enemy here, so this is the {name} of the enemy\'s side'
        hint = f'for your own side, write "for each foe among enemies"; for theirs, write "its side\'s {name}"'
        resolver.remarks.append(Remark("whose-rule", variable.span, scope.rule or scope.block, message, hint))


def _remove(builder: Assembler, line: Node, scope: Scope) -> None:
    things = operators.as_group(operators.models_of_a_unit(_one_or_all(builder, line[0], scope)))
    is_of_weapons = things.type.kinds == {"weapon"}
    if not (is_of_weapons or things.type.kinds <= {"model", "marker", "terrain", "card"}):
        raise operators.wrong_type(things, "a model, a weapon, a marker, terrain or a card")
    hook = scope.expanding[-1] if scope.expanding else None
    if isinstance(hook, Standing) and hook.rule.kind == "weapon" and line[0].span.text == "it" and not is_of_weapons:
        message, hint = '"it" is a model here, and not the weapon', 'for the weapon, write "remove weapon"'
        builder.resolver.remarks.append(Remark("whose-rule", line.span, scope.rule, message, hint))
    builder.emit((Disarm if is_of_weapons else Remove)(things), line.span, scope)


def _victory(builder: Assembler, line: Node, scope: Scope) -> None:
    builder.emit(Victory(builder.resolver.typed(line[0], scope, types.SIDE.group)), line.span, scope)


def sentence(builder: Assembler, line: Node, scope: Scope) -> Label | None:
    """See `compile_sentence`."""
    reading = builder.resolver.phrases.read_sentence(atoms_of(line))
    if reading.form != "term":
        return compile_sentence(builder, reading, line.span, scope)
    _call(builder, reading, line, scope)
    return None


def _call(builder: Assembler, reading: Reading, line: Node, scope: Scope) -> None:
    """A sentence that starts with `every` or `all` is said of each member in turn."""
    resolver, step, span = builder.resolver, reading.data[0], line.span
    first = reading.leading_hole
    if first is None or first.part is not Part.ALL:
        arguments = resolver.arguments(step[1], reading, scope)
        who = next(iter(arguments.values())) if first else GAME
        if first and (who.type == TRUTH or first.part is Part.SOME or (who.type.many and says_one(line))):
            raise mistake(first.span, "this does not say which one", 'choose it first, or write "first" or "every"')
        _note_borrowed_means(resolver, reading, [*arguments.values()], scope)
        _note_done_to_nobody(builder, [*arguments.values()][1:], scope)
        with blaming_a_group(resolver.report, who, step):
            builder.call(step, arguments, span, scope)
        return
    group = resolver.reading(first, scope, "group")
    member = resolver.local(group.type.member, first.span)
    with builder.each(member, group, "listed", span, scope):
        builder.call(step, resolver.arguments(step[1], reading, scope, {first: member}), span, scope)


def _note_done_to_nobody(builder: Assembler, values: list[Expr], scope: Scope) -> None:
    """`it attacks nearest of behind`. Only a step that is about nobody is skipped."""
    for one in (value for value in map(unwrapped, values) if isinstance(value, First) and value.type == types.MODEL):
        group = unwrapped(tied.args[0] if isinstance(tied := unwrapped(one.args[0]), Nearest) else tied)
        test = f"any {group.span.text}"
        if isinstance(group, Filter | Local) and not any(test in line.span.text for line in builder.book.lines()):
            message, hint = "if there is none, the step still runs, with nobody", f'put the line under "if {test}:"'
            builder.resolver.remarks.append(Remark("skipped-in-silence", one.span, scope.rule, message, hint))


def _note_borrowed_means(resolver: Resolving, sentence: Reading, values: list[Expr], scope: Scope) -> None:
    """`puppet attacks victim with Might dice`, and `target tests against its Nerve`."""
    is_passive = any(atom.text == "is" for atom in sentence.atoms)  # as in `target is shot with Aim`
    who, it = values[0] if sentence.leading_hole else GAME, scope.current("model") or scope.current("unit")
    if not it or who.type != it.type or is_passive or resolver.identities.are_one(who, scope.subject):
        return
    means = {atom for before, atom in pairwise(sentence.atoms) if before.text == "with"}
    for hole, value in zip(sentence.holes, values, strict=True):
        says_its = hole.atoms[0].text == "its"
        says_whose = any(atom.kind in ("POSSESSIVE", "brackets") or atom.text == "it" for atom in hole.atoms)
        if (says_its or hole.atoms[0] in means) and not (says_whose or value.type.is_thing) and value.free & it.free:
            name = hole.span.text.removeprefix("its ")
            message = f'this is the {name} of "it", and not of {who.span.text}'
            hint = f"write {who.span.text}'s {name}; {OR_NAME_IT}"
            resolver.remarks.append(Remark("whose-rule", hole.span, scope.rule or scope.block, message, hint))


HANDLERS: dict[str, Handler] = {
    "let": _let,
    "change": _change,
    "remove": _remove,
    "victory": _victory,
}
