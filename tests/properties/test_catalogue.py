"""The catalogue has every form of the grammar, so that a new form cannot miss the properties."""

from collections import defaultdict

from properties import forms, places
from properties.arena import SLOTS

from rulelang.language.syntax.parser import build_parser

# A step with a sentence is a place and a rewrite, and stands in no block. Only a rule's heading can give an `x`.
_AT_THE_MARGIN = ("_MEANS", "pattern", "PLACEHOLDER")


def parts_of(rule):
    """Its keywords and gaps, each with the name of the alternative. Every deed has the same kinds of doer."""
    alternative = f"{rule.origin.name.partition('{')[0]} {rule.alias or ''}".strip()
    if alternative == "doer":
        return {(alternative, " ".join(s.name for s in rule.expansion[:-1]))}
    return {(alternative, symbol.name) for symbol in rule.expansion if not symbol.name.startswith("__")}


def wanted_parts(parser):
    """Of every alternative that a statement or a row of a table can lead to, down to a run of words."""
    by_origin = defaultdict(list)
    for rule in parser.rules:
        by_origin[rule.origin.name].append(rule)
    reached = ["statement", "row"]
    for origin in reached:
        used = {symbol.name for rule in by_origin[origin] for symbol in rule.expansion}
        reached += sorted(used.difference(reached, _AT_THE_MARGIN))
    rules = [rule for origin in reached if not origin.startswith("_") for rule in by_origin[origin]]
    return {part for rule in rules for part in parts_of(rule) if part[1] not in _AT_THE_MARGIN}


def parts_used(parser, lines):
    """Lark's trees leave out keywords, so this listens to the parser itself."""
    used, callbacks = set(), parser.parse_interactive("", "line").parser_state.parse_conf.callbacks

    def noting(rule, build):
        return lambda children: used.update(parts_of(rule)) or build(children)

    callbacks.update({rule: noting(rule, callbacks[rule]) for rule in parser.rules})
    for line in map(str.strip, lines):
        is_a_row = line.startswith(("on ", "up to ", "otherwise: "))
        parser.parse(line, "says" if line.startswith("says") else "row" if is_a_row else "line")
    return used


def missing_from(statements, values):
    lines = [line for form in statements for line in form.text.splitlines()]
    parser = build_parser()
    return wanted_parts(parser) - parts_used(parser, [*lines, *(f"let value be {form.text}" for form in values)])


STATEMENTS = [*forms.EFFECTS, *forms.HEADER_LINES, *forms.RULE_LINES, *forms.IDLE_LINES]
VALUES = [*forms.TESTS, *forms.AMOUNTS, *forms.GROUPS]


def test_each_alternative_of_the_grammar_has_a_form_with_each_of_its_optional_parts():
    assert missing_from(STATEMENTS, VALUES) == set(), "add a line for each of these to forms.py"


def test_a_form_that_is_left_out_is_noticed():
    fewer = [form for form in STATEMENTS if "repeat until" not in form.text and "for free" not in form.text]
    assert {alternative for alternative, _ in missing_from(fewer, VALUES)} >= {"flow repeat_until", "deed perform"}


def test_each_slot_of_the_arena_is_a_place():
    assert {place.slot for place in (*places.AMONG_EFFECTS, *places.IN_HEADERS, *places.IN_RULES)} == SLOTS
