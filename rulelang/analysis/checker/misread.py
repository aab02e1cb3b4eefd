"""Lines that do one thing, and are often read aloud as another."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.acting import Perform, TakeActions
from rulelang.engine.instructions.cards import Give, Withdraw
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.control import Loop, Victory
from rulelang.engine.instructions.membership import Join, LeaveForce
from rulelang.engine.instructions.placing import Place, PutNewAt
from rulelang.engine.operations.amounts import Modified, Modifier
from rulelang.engine.operations.cards import CardNamed, InPlay
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Count
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.names import GAME, StateOf, TraitValue
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.language.declarations.rulebook import Field, Standing, moment_names
from rulelang.language.declarations.types import SIDE, TARGET_ROLL
from rulelang.language.syntax.lines import change_target, names_given
from rulelang.language.syntax.tree import CLAUSES, Node

_OPPOSING = {"subtract": "at least", "add": "at most"}
_SEVERAL = re.compile(r"(up to|at (most|least)|two|three|four|five|six|several|some|all|any|every|both|repeatedly)\b")


def holes(survey: Survey) -> Iterator[Hole]:
    yield from _after_another_declines(survey)
    yield from _several_in_name_only(survey)
    yield from _before_it_counts(survey)
    yield from _marked_too_late(survey)
    yield from _granted_without_end(survey)
    yield from _set_down_for_nobody(survey)
    yield from _revealed_for_the_wrong_side(survey)
    yield from _withdrawn_from_all(survey)
    yield from _given_and_kept(survey)
    yield from _only_the_first_sides_card(survey)
    yield from _found_by_each_side(survey)
    yield from _undone_by_a_limit(survey)
    yield from _raised_from_nothing(survey)
    yield from _only_on_a_six(survey)
    yield from _each_side_counts_all(survey)
    yield from _cut_off_by_a_victory(survey)


def _each_side_counts_all(survey: Survey) -> Iterator[Hole]:
    """`for each side: increase Score by number of models`"""
    for site in survey.sites(Assign):
        variable = site.op.variable
        if site.op.subject.type == SIDE and isinstance(variable, StateOf) and variable.field.kind == "side":
            for count in (part for part in site.op.value.walk() if isinstance(part, Count) and not part.free):
                if any(isinstance(part, Things) and part.kind in ("model", "unit") for part in count.walk()):
                    message = "this counts those of every side"
                    hint = 'for the side\'s own, write "its", as in "its models"'
                    yield Hole("whose-rule", count.span, site.about, message, hint)


def _cut_off_by_a_victory(survey: Survey) -> Iterator[Hole]:
    """A campaign's lines that come after the play, and a `victory` that ends the game before them."""
    kept = [site for field, sites in survey.changes.items() if field.kept for site in sites]
    after_the_play = (site for site in (*kept, *survey.sites(LeaveForce)) if _is_after_the_play(survey, site))
    if closing := next(after_the_play, None):
        for victory in (site for site in survey.sites(Victory) if not _is_after_the_play(survey, site)):
            message = f'this ends the game at once, so "{closing.op.span.text}" is skipped'
            hint = 'note the winner in state, "end" the step that is being played, and declare the victory after it'
            yield Hole("no-effect", victory.op.span, victory.about, message, hint)


def _is_after_the_play(survey: Survey, site: Found[Op]) -> bool:
    """Past the last `take actions` of the game's sequence, and past each loop round one."""
    turns = [turn.pc for turn in survey.sites(TakeActions) if turn.routine is site.routine]
    loops = [loop for loop in survey.sites(Loop) if loop.routine is site.routine]
    ends = [loop.pc for loop in loops if any(loop.op.to.pc <= turn < loop.pc for turn in turns)]
    return not site.routine.offer and bool(turns) and site.pc > max(turns + ends)


def _after_another_declines(survey: Survey) -> Iterator[Hole]:
    """Under `target may ...` "it" is the target, but in the `otherwise` it is not."""
    book = survey.book
    for deed, after in (pair for block in book.lines() for pair in pairwise(block.body)):
        who = deed.part("doer").part("sentence").span.text
        if who in ("", "it") or who.startswith("one of ") or after.kind != "otherwise":
            continue
        for name in (change_target(line).span for line in after.body if line.kind == "change"):
            if ("model", name.text) in book.fields:
                message = f'"it" is {who} only in the block above, so this is not the {name.text} of {who}'
                yield Hole(
                    "whose-rule", name, name.text, message, f'write "{who}\'s {name.text}", or "its {name.text}"'
                )


def _several_in_name_only(survey: Survey) -> Iterator[Hole]:
    """`choose two allies from friends`"""
    for line in (line for line in survey.book.lines() if line.kind in ("choose", "draw")):
        if _SEVERAL.match(name := next(names_given(line))):
            message = f'this picks just one, and calls it "{name}"'
            hint = 'for several, give the number in figures, as in "choose up to 2 allies"'
            yield Hole("only-one", line[1].span, name, message, hint)


def _before_it_counts(survey: Survey) -> Iterator[Hole]:
    """An action counts for `after` only when its hooks are over, so one that it grants does not see it."""
    network = survey.program.graph.network
    for site in (site for site in survey.sites(Perform) if site.op.is_by_the_actor and site.routine.offer):
        granting = site.routine.name
        for granted in (name for name in site.op.performance.actions if name != granting):
            edges = [data["edge"] for _, end, data in network.out_edges(granting, data=True) if end == granted]
            if edge := next((edge for edge in edges if edge.kind not in ("offers", "grants")), None):
                message = f'{granting} is not over here, so {granted} takes no notice of "{edge.span.text}"'
                hint = (
                    f'test that in an "if" round this line; to lift a clause of {granted}, add ", even" and its words'
                )
                yield Hole("not-yet-done", site.op.span, site.op.rule or granting, message, hint)


def _hooks_and_their_tests(survey: Survey) -> Iterator[tuple[Standing, list[Node]]]:
    for hook in survey.book.hooks():
        yield hook, [*hook.conditions, *(line[0] for line in hook.node.lines() if line.kind == "if")]


def _marked_too_late(survey: Survey) -> Iterator[Hole]:
    """A hook grants the action that it hooks, and notes that in the block that runs when the action is over."""
    tracked = [field.name for field in survey.book.fields.values() if field.tracked]
    for hook, tests in _hooks_and_their_tests(survey):
        if any("not as a reaction" in test.span.text and " or " not in test.span.text for test in tests):
            continue
        for line in (line for line in hook.node.lines() if line.kind == "perform"):
            again = set(moment_names(line[1])) & set(moment_names(hook.node[1]))
            marks = (name for name in tracked for effect in line.body if name in effect.span.text)
            if again and (mark := next((name for name in marks if any(name in t.span.text for t in tests)), None)):
                message = f"{mark} changes only when this {min(again)} is over, and its hooks can lead here again first"
                hint = f'put this in an option under "may choose one:", and change {mark} before it'
                yield Hole("chain-reaction", line.span, hook.rule.name, message, hint)


def _granted_without_end(survey: Survey) -> Iterator[Hole]:
    """`before Incapacitation: may perform Shoot for free`, where Shoot leads to Incapacitation."""
    again = {
        site.op.span
        for site in survey.sites(Perform)
        if site.routine.name in site.op.performance.actions and (site.op.performance.free or _is_free(site.routine))
    }
    states = (re.escape(field.name) for field in survey.book.fields.values() if field.tracked)
    brake = re.compile("|".join(["reaction", "(?<!not )after ", *states]))
    for hook, tests in _hooks_and_their_tests(survey):
        grants = (line.span for line in hook.node.lines() if line.kind == "perform")
        lines = {(span.file, span.line) for span in grants}
        limits = [*tests, *(line for line in hook.node.lines() if line.kind in ("cost", *CLAUSES))]
        if lines and not any(brake.search(limit.span.text) for limit in limits):
            for span in (span for span in again if (span.file, span.line) in lines):
                message = "the action that this grants can set this hook off again, and nothing here stops that"
                hint = 'add yes-or-no state, and put "it becomes Busy" and then this line under "if not Busy:"'
                yield Hole("chain-reaction", span, hook.rule.name, message, hint)


def _is_free(action: Routine) -> bool:
    """Whether it has no cost, and no clause about state that could run out."""
    names = (name for clause in (action.offer.clauses if action.offer else ()) for name in clause.test.free)
    return action.offer is not None and not action.offer.costs and not any(isinstance(name, Field) for name in names)


def _set_down_for_nobody(survey: Survey) -> Iterator[Hole]:
    """`place a new Mine`, where other lines ask whose the mine is."""
    joined = {site.routine for site in survey.sites(Join)}
    made = [(site, site.op.new) for site in survey.sites(Place)]
    for site, trait in (*made, *((site, site.op.trait) for site in survey.sites(PutNewAt))):
        if trait and trait.kind != "model" and site.routine not in joined:
            name = re.escape(trait.name)
            anywhere = re.compile(rf"\b(its|friendly|enemy|side's) {name} (marker|terrain)")
            own = (line for line in survey.book.standing if line.rule.name == trait.name)
            texts = (node.span.text for line in own for node in (*line.conditions, *line.node.lines()))
            if any(re.search(r"(marker|piece)'s side", text) for text in texts) or any(
                anywhere.search(line.span.text) for line in survey.book.lines()
            ):
                message = f"this {trait.name} belongs to no side, though the rules ask whose it is"
                hint = f'write "place a new {trait.name} as laid", and then "laid joins its side"'
                yield Hole("whose-rule", site.op.span, site.about, message, hint)


def _revealed_for_the_wrong_side(survey: Survey) -> Iterator[Hole]:
    """`put a new Alien at blip`, in the turn of whoever saw the blip."""
    for site in survey.sites(PutNewAt):
        op, place = site.op, site.op.at.span.text
        if op.rule and op.trait.kind == op.subject.type.kind == "model" and op.at.type.kind == "marker":
            message = f'this {op.trait.name} joins the side of "it", and not the owner of {place}'
            hint = f'put the line under "step My Step for {place}\'s side:", or "for its side:"'
            yield Hole("whose-rule", op.span, site.about, message, hint)


def _given_and_kept(survey: Survey) -> Iterator[Hole]:
    """`only if holding Potion`, and then `give Potion to mate`."""
    for give, routine, _ in survey.sites(Give):
        card = give.card.span.text
        clauses = [clause.span.text for clause in routine.offer.clauses] if routine.offer else []
        is_its_own = any(re.fullmatch(rf"only (if )?(it is )?holding {re.escape(card)}", text) for text in clauses)
        if is_its_own and not give.rule and not any(isinstance(op, Withdraw) for op in routine.ops):
            hint = f'to hand it over, first write "withdraw {card} from it"'
            yield Hole("only-one", give.span, card, f"the one that gives {card} still holds it too", hint)


def _withdrawn_from_all(survey: Survey) -> Iterator[Hole]:
    """`withdraw Stimpak`, where "it" is one of the models that may hold it."""
    for site in survey.sites(Withdraw):
        op, card = site.op, site.op.card
        kind = survey.book.cards[card.name].holder if isinstance(card, CardNamed) else None
        if op.holder is None and kind in ("model", "unit") and op.subject.type.kinds <= {"model", kind}:
            message = f"this takes this side's {card.span.text} from every {kind} that holds it"
            hint = f"for this {kind} alone, write: {op.span.text} from it"
            yield Hole("whose-rule", op.span, site.about, message, hint)


def _only_the_first_sides_card(survey: Survey) -> Iterator[Hole]:
    """`withdraw Smokescreen`, where no side is in hand and each has a copy."""
    cards = [site.op.card for site in survey.sites(Withdraw) if site.op.holder is None]
    cards += [site.op.card for site in survey.sites(Give) if site.op.or_to_subject]
    cards += [test.args[0] for test in survey.every_operation if isinstance(test, InPlay)]
    for card in cards:
        if isinstance(card, CardNamed) and card.args[0] is GAME and survey.book.cards[card.name].holder != "game":
            message = f"each side has its own {card.name}, and with no side in hand this is only the first side's"
            yield Hole("only-one", card.span, card.name, message, 'put the line under "for each side:"')


def _found_by_each_side(survey: Survey) -> Iterator[Hole]:
    """`draw find from Item cards not in play`, and then `give find to it`, reads as one heap of loot."""
    for draw in (site for site in survey.sites(Choose) if site.op.at_random and site.routine.offer):
        parts = list(draw.op.group.walk())
        is_of_a_side = any(isinstance(p, Things) and p.kind == "card" and p.whose is not GAME for p in parts)
        gifts = (op for op in draw.routine.ops[draw.pc :] if isinstance(op, Give) and draw.op.slot in op.card.free)
        is_carried = any(gift.holder.type.kinds <= {"model", "unit"} and not gift.or_to_subject for gift in gifts)
        if is_of_a_side and is_carried and any(isinstance(part, InPlay) for part in parts):
            message = "each side draws from a deck of its own, so this can find a card that the other side holds"
            hint = 'for one deck, add "define taken: any model is holding it", and draw from cards "not taken"'
            yield Hole("only-one", draw.op.span, draw.about, message, hint)


def _undone_by_a_limit(survey: Survey) -> Iterator[Hole]:
    """Sums come before limits, so a sum cannot take away what a trait gives by a limit, as `at least x` does."""
    for value in (expr for expr in survey.every_operation if isinstance(expr, Modified) and expr.type != TARGET_ROLL):
        given = {limit.how: limit for limit, _, amount in value.entries if isinstance(amount, TraitValue)}
        for change in value.modifiers:
            if (limit := given.get(_OPPOSING.get(change.how, ""))) and limit.rule != change.rule:
                message = f'sums count before limits, so this cannot undo the "{limit.span.text}" of {limit.rule}'
                hint = 'write it with "limit" too, as a later limit wins'
                yield Hole("no-effect", change.span, change.rule, message, hint)


def _sums_after_a_set(survey: Survey, hows: tuple[str, ...]) -> Iterator[tuple[Modified, Modifier, Expr, Modifier]]:
    """A value, a rule's line that sets it, what that sets it to, and another rule's sum of one of these kinds."""
    for value in (expr for expr in survey.every_operation if isinstance(expr, Modified)):
        sums = [change for change in value.modifiers if change.how in hows]
        for setter, _, amount in (entry for entry in value.entries if entry[0].how == "set" and entry[0].rule):
            if other := next((change for change in sums if _is_apart(change, setter)), None):
                yield value, setter, amount, other


def _is_apart(change: Modifier, setter: Modifier) -> bool:
    """A sum that follows the `set` in its own rule is meant to build on it."""
    return change.rule != setter.rule or change.span.line < setter.span.line


def _raised_from_nothing(survey: Survey) -> Iterator[Hole]:
    """`set Shots to 0` is said to put a stop to something, and another rule's sum starts it again."""
    for _, setter, amount, other in _sums_after_a_set(survey, ("add",)):
        if amount.span.text.rstrip('"') == "0":
            message = f'sums count after this, so "{other.span.text}" can raise it again'
            yield Hole("no-effect", setter.span, setter.rule, message, 'write it with "limit" and "to at most 0"')


def _only_on_a_six(survey: Survey) -> Iterator[Hole]:
    """`set hit roll to 6+` is said to be the last word, and another rule's sum comes after it."""
    for value, setter, amount, other in _sums_after_a_set(survey, ("add", "subtract")):
        if value.type == TARGET_ROLL and amount.span.text == "6+":
            message = f'sums count after this, so "{other.span.text}" in {other.rule} can change it'
            hint = 'to fix it at 6+, write two "limit" lines: "to at best 6+" and "to at worst 6+"'
            yield Hole("no-effect", setter.span, setter.rule, message, hint)
