"""Tests of a group that lacks a member whom the line seems to count, or holds one whom it does not."""

import re
from collections.abc import Iterator
from itertools import permutations, product

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.operations.amounts import Divide, Rounded
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.groups import Highest
from rulelang.engine.operations.members import Gone, Things
from rulelang.engine.operations.notes import unwrapped
from rulelang.language.declarations.types import TARGET_ROLL

_FAR_FROM_A_FRIEND = re.compile(
    r"(?:it is )?(?:more than .+ from|not within .+ of) (?:any |an? )?(?P<trait>[A-Z].*) friend"
)


def holes(survey: Survey) -> Iterator[Hole]:
    yield from _far_from_itself(survey)
    yield from _not_under_its_own_banner(survey)
    yield from _worst_of_those_without(survey)
    yield from _losses_against_those_left(survey)


def _far_from_itself(survey: Survey) -> Iterator[Hole]:
    """`while more than 16" from any General friend`, which holds for a lone General."""
    for line in (line for line in survey.book.standing if not line.rule.kind):
        actions = [name for names in line.during for name in names if name in survey.book.actions]
        if actions and all(survey.book.actor_of(action) == "unit" for action in actions):
            continue  # a unit's friends include its own models
        said = " ".join(test.span.text for test in line.conditions)
        for test in line.conditions:
            found = _FAR_FROM_A_FRIEND.fullmatch(test.span.text)
            if found and ("model", trait := found["trait"]) in survey.book.traits and f"not {trait}" not in said:
                message = f"a model is not its own friend, so this also holds for the {trait} itself"
                yield Hole("only-one", test.span, line.rule.name, message, f'start with "not {trait} and"')


def _not_under_its_own_banner(survey: Survey) -> Iterator[Hole]:
    """`while within 6" of any Officer friendly unit`, which does not hold for the one Officer."""
    traits = [name for kind, name in survey.book.traits if kind == "unit"]
    for line in (line for line in survey.book.standing if not line.rule.kind and line.node.kind == "change"):
        parts = (*line.conditions, line.node)
        said = " ".join(part.span.text for part in parts)
        for trait, part in product(traits, parts):
            minds_its_own = re.search(rf"(^|(not|is|or|and) ){re.escape(trait)}\b(?! friendly)", said)
            if f"{trait} friendly unit" in part.span.text and not minds_its_own:
                message = f'"friendly units" are the side\'s other units, so no {trait} unit counts for itself'
                yield Hole(
                    "only-one", part.span, line.rule.name, message, f"to count it, write: its side's {trait} units"
                )


def _worst_of_those_without(survey: Survey) -> Iterator[Hole]:
    """`highest Escape of enemies`, where Escape is a trait with a target roll."""
    traits = {name for _, name in survey.book.traits}
    for worst in (part for part in survey.every_operation if isinstance(part, Highest) and part.type == TARGET_ROLL):
        trait, group = worst.each.span.text, worst.group.span.text
        if trait in traits and trait not in group:
            message = f"one that lacks {trait} counts as the highest, and no roll reaches that"
            yield Hole(
                "odd-value", worst.span, trait, message, f'keep to those that have it, with "{trait}" in the group'
            )


def _losses_against_those_left(survey: Survey) -> Iterator[Hole]:
    """`number of its removed units is at least half of number of its units`"""
    for test in (part for part in survey.every_operation if isinstance(part, Compare)):
        for losses, share in permutations(test.args):
            lost = {part.type.kind for part in losses.walk() if isinstance(part, Gone)}
            parts = list(share.walk())
            if isinstance(unwrapped(share), Divide | Rounded) and not any(isinstance(part, Gone) for part in parts):
                for left in (part for part in parts if isinstance(part, Things) and part.kind in lost):
                    message = f'"{left.span.text}" are only those that are left, so this shrinks with each loss'
                    hint = "for a share of all that there were, add the removed to them"
                    yield Hole("only-one", share.span, "", message, hint)
