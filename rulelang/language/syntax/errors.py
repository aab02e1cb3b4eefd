"""Says what is wrong with a line that does not parse, by showing how such a line is written."""

import re

from lark import UnexpectedInput

from rulelang.language.diagnostics import RulesError, mistake, nearest
from rulelang.language.source import Span

FORMS = {
    "game": "game My Game:",
    "house": "house rule My Rule:",
    "stats": "stats of models:",
    "state": "state of models:",
    "trait": "trait Tough, Quick for models",
    "rule": "rule My Rule for weapons:",
    "card": "card My Card for sides:",
    "action": "action My Action:",
    "step": "step My Step:",
    "phase": "phase My Phase:",
    "option": "option My Option:",
    "define": 'define close to (other): within 2" of other',
    "measure": "measure Kills: change in number of removed enemies",
    "role": "role when it shoots: it during Shoot",
    "neutral": "neutral side Wilds",
    "measures": 'measures 2" by 1" by 1"',
    "counts": "counts as Tough",
    "die": "die Battle: Hit, Hit, Miss, Flag",
    "depending": "depending on luck:",
    "force": "force limit Snipers: number of its Sniper models is at most 1",
    "rename": "rename action Walk to Stroll",
    "amend": "amend action My Action:",
    "replace": "replace step My Step:",
    "remove": "remove rule My Rule",
    "assume": 'assume "What the source leaves open, and your reading."',
    "says": 'says "Move up to {Pace}, and end in cover."',
    "costs": "costs 1 Energy",
    "only": "only if Energy is at least 2",
    "not": "not after Walk, Run or Rest",
    "before": "before My Step:",
    "after": "after My Step:",
    "instead": "instead of My Step:",
    "during": "during My Action:",
    "while": "while Energy is 0:",
    "waive": "waive not after Run",
    "allow": 'allow Crossing for 2"',
    "set": "set Energy to 3",
    "increase": "increase Energy by 1",
    "reduce": "reduce Energy by 1",
    "improve": "improve Aim by 1",
    "worsen": "worsen Aim by 1",
    "multiply": "multiply Speed by 2",
    "divide": "divide Speed by 2",
    "limit": "limit Energy to at most 3",
    "let": "let bonus be 2",
    "if": "if Energy is above 0:",
    "otherwise": "otherwise:",
    "for": 'for each foe among enemies within 2":',
    "repeat": "repeat 3 times:",
    "alternate": "alternate sides from first side while any Ready model:",
    "each": "each round:",
    "end": "end My Step",
    "victory": "victory goes to sides with highest Score",
    "choose": "choose target from enemies",
    "draw": "draw event from cards",
    "roll": "roll 3 dice as attack",
    "reroll": "reroll any of attack showing 1",
    "discard": "discard attack showing 1",
    "place": "place a new Barricade",
    "move": 'move up to 6"',
    "turn": "turn toward target",
    "must": 'must end within 1" of any enemy',
    "take": "take actions",
    "do": "do My Step",
    "perform": "perform My Action with foe as target for free",
}
# These start with no keyword, but their first words are not mistyped keywords either.
_SENTENCES = {
    "treat": "treat 1s as 2s in attack",
    "keep": "keep the best 2 of attack",
    "put": 'put Barricade at 6" across 4" deep',
    "play": "play My Card",
    "give": "give My Card to target",
    "withdraw": "withdraw My Card",
    "announce": 'announce "Night falls"',
}
_FORM_UNDER = {
    "field": "a line here reads like: Energy: a number, starts 3, resets before Turn",
    "meaning": 'a line here starts with "only", "not", "if" or "otherwise"',
    "row": 'a row starts like "on 2 to 5:", "up to 6:" or "otherwise:"',
    "value_row": 'a row reads like "on 2 to 5: 1", "up to 6: 2" or "otherwise: 0"',
    "edit": 'a line here starts with "add", "remove", "replace", "with" or "costs"',
}
OR_NAME_IT = 'or else name "it" first, as in "let owner be it"'
AURA = 'say it of each model that is reached, as in: while within 3" of any Scary enemy: reduce Speed by 2"'
OF_WEAPONS = "a modifier is said of each weapon, as in: while Melee: increase Attacks by 1"
_HAS_AN_AMOUNT = "say it as a term, as in: define large: number of its models is at least 3"
_EXEMPTING = 'only a whole clause can be waived; to exempt some from a rule, test for them in that rule\'s "while"'
_ALONE = '"any action" cannot be in a list; write two blocks, and put what they share in a step'
# What people write by habit, and how it is said here.
_HABITS = {
    r"^else\b": 'write "otherwise"',
    r"^unless\b": 'write "if not", or as a clause "not if"',
    r"^(when|whenever|each time)\b|^at (the )?(start|end)\b": 'hook a step: "before" or "after" its name',
    r"^(before|after) ((each|every|the) )?[Rr]ound\b": 'hook the first or the last step under "each round:"',
    r"^trait .* x[+\"]? for": "a trait with a value is declared by a rule, as in: rule Keen x for models: nothing",
    r"^(before|after|during) (each|every|an?|the|its) ": "name the step alone, as in: before My Step:",
    r"^on (a )?\d": "roll first, then test it: roll 1 die as luck, and if luck is 3+:",
    r'^(more|further) than .*" away$': 'end with "from it" in place of "away"',
    r"^(before|after|during|instead of) [A-Z].* and [A-Z]": 'join the names with "or"',
    r"^each (?!round)": 'write "every" in a sentence, or start a block with "for each"',
    r"^after [A-Z][^:]*$": 'as a test, it reads like "if after My Action:" or "if target is after My Action:"',
    r"^(other )?models (of|in) ": "write it like: its unit's other models",
    r"^(enemy|friendly) (unit|model)": 'write "enemies" or "friends", or for units "every unit of enemies"',
    r"^(better|worse) than": 'a lower target roll is better: write "is below 5+", or "is above 5+"',
    r"\d[dD]\d+\"|\b[dD]\d+\"": "roll first, and then write it like: move up to result inches",
    r"^may (increase|reduce|set|improve|worsen|remove|play)\b": 'put it in an option under "may choose one:"',
    r"^(reroll )?\ds in\b": "write it like: reroll attack showing 1",
    r"^counts as .*\d": "a trait with a value cannot be granted; write its rule's lines here too",
    r"\bthe same\b|\bsame (profile|[A-Z])": "say whose, as in: with a profile of target's profile",
    r"^(more|greater|higher) than(?!.* from )(?! \d+ [A-Za-z])": 'write "above", or "at least"',
    r"^(less|fewer|lower) than(?! \d+ [A-Za-z])": 'write "below", or "at most"',
    r"^(more|less|better)$": 'write "is at least 5", or "is at most 5"',
    r"^double$": "matching dice are tested with: any matching attack",
    r"\b(cannot|can't|may not|must not) [A-Z]": 'in a rule, write "during" the action, and "not if" under it',
    r"^once (per|an?|each|in)\b": 'once in an activation is "not after itself"; for longer, keep state that resets',
    r"\b(gains?|gets?|add) \+? ?\d": "write it like: increase Energy by 1",
    r"\b(loses?|spends?|subtract) \d": "write it like: reduce Energy by 1",
    r"^(increase|reduce|improve|worsen|set) [A-Z][\w ]* of (\w+ )*?(enem|friend)": AURA,
    r"^[A-Z][\w ]* of its [\w ]*weapons$|^its [\w ]*weapons' [A-Z]": OF_WEAPONS,
    r"\bmust not (?!end\b|be\b)": 'such a line reads like: must not end within 1" of any enemy',
    r"^(quarter|third) of\b": "divide, as in: Might / 4",
    r"^(higher|lower|greater) [A-Z].* than": "compare the two, as in: target's Might is above Might",
    r"^[A-Z][\w ]* of (all |every )?(enem|friend)": AURA,
    r"^(number|total|highest|lowest) .* (above|below|at least|at most) ": _HAS_AN_AMOUNT,
    r"^waive (?!only |not |never)": _EXEMPTING,
    r"^(before|after|during|instead of) (any action(,| or)|[^:]*(,| or) any action)": _ALONE,
    r"\b(not|if|while|only) after any action": "list the actions, as in: not after Walk, Run or Rest",
    r"^halve\b": "write it like: divide Speed by 2",
    r"^(multiply|divide) .*, round": "leave out the comma, as in: divide Shots by 2 rounded up",
    r"^double [A-Za-z]": "write it like: multiply Speed by 2",
    r"^costs .* less .*, (to )?at least": "a cost can fall to 0, so name only the actions that cost enough",
    r"^push\b": 'write it like: move target up to 3"',
    r"\bwith (the )?(most|fewest|least)\b": 'write "with highest" or "with lowest"',
    r"^(nearest(?! [A-Z])|closest)\b": "write it like: nearest enemy",
    r"\banother\b": 'write "any", and say who is left out, as in: any friend other than target',
    r"\b(printed|unmodified) [A-Z]": "a stat is read with its modifiers; to keep it plain, put those on a term",
    r"\bwhose\b": "write it like: enemies with a Might above 3, or friends with a Leader of it",
    r"\bshowing (more than|above)\b": "write it like: attack showing at least (Might + 1)",
    r"^furthest\b": "write it like: first enemy with highest distance to it",
    r"^take up to\b": 'give the actions a cost in state that resets, and write "take actions"',
    r"^roll (?!.* as )": "a roll needs a name: roll 3 dice as attack",
}
_SYMBOLS = {">=": "is at least", "<=": "is at most", "!=": "is not", ">": "is above", "<": "is below", "=": "is"}


def describe(error: UnexpectedInput | None, text: str, line: Span, start: str) -> RulesError:
    """`error` is None for a line that parses only by taking its first word for something else."""
    token = getattr(error, "token", None)
    if error is None:
        return mistake(line, "no kind of block starts like this", opening_hint(text) or "leave out the colon")
    if token is not None and token.type == "$END":
        unclosed = "a bracket is still open" if text.count("(") > text.count(")") else None
        return mistake(line, "this line stops too soon", unclosed or _hint(text, "", start))
    position = error.pos_in_stream or 0
    found = str(token or "".join(re.findall(r"^[<>!=]=|^.", text[position:])))
    span = line._replace(column=line.column + position, end=line.column + position + len(found))
    if not found.isprintable():
        return mistake(
            span, f"there is an invisible character here, U+{ord(found[0]):04X}", "delete it, or save as UTF-8"
        )
    return mistake(span, f'"{found}" does not fit here', _hint(text, found, start))


def usual_way(text: str) -> str | None:
    return next((hint for habit, hint in _HABITS.items() if re.search(habit, text)), None)


def opening_hint(text: str) -> str | None:
    """A hint for a line whose first word may be a mistyped keyword."""
    if usual := usual_way(text):
        return usual
    first = text.split()[0].rstrip(":")
    forms = FORMS | _SENTENCES
    keyword = nearest(first, forms, likeness=0.74)
    if keyword is None:
        return None
    if keyword == first:
        return f"such a line reads like: {forms[keyword]}"
    case = "letter case matters: " if keyword == first.lower() else ""
    return f'{case}did you mean "{keyword}"? Such a line reads like: {forms[keyword]}'


def _hint(text: str, found: str, start: str) -> str | None:
    words = text.split()
    if start == "says" or words[0] == "says":
        return f"wording goes in quotes, and each value in it goes in braces, as in: {FORMS['says']}"
    if start == "field" and re.search(r"resets \w+ (each |every |the )?round", text):
        return 'a round is not a step: name the first or the last step under "each round:"'
    if start == "field" and "bookkeeping" in text:
        return "give it a line of its own in this block, as in: bookkeeping Energy"
    if found in _SYMBOLS or found == "==":
        return f'write it in words: "{_SYMBOLS.get(found, "is")}"'
    if found in ("and", "or") and {"and", "or"} <= set(words):
        return 'put brackets round the "and" part or the "or" part'
    if found == '"' and not usual_way(text):
        return 'close the quotation, or put the inch mark right after its number: 6"'
    if found in ("+", "-", "*", "/") and words[0] not in FORMS:
        return "a sum inside a sentence needs brackets, as in: (Might + 1) dice"
    if start == "edit" and words[0] in ("remove", "replace") and re.search(r": +[^ #]", text):
        return "quote the line only as far as its colon"
    if re.match(r"(amend|replace) game *:", text):
        return f"name the game, as in: {words[0]} game My Game:"
    if start == "edit" and found == "otherwise":
        return '"with" gives one line, so put the "if" and its "otherwise" under one, as in: with step My Choice:'
    if start == "edit" and words[0] in FORMS and words[0] not in ("remove", "replace", "costs", "assume"):
        return f"{_FORM_UNDER[start]}, as in: add {text}"
    if start == "edit" and words[0] in ("add", "remove", "replace", "with") and len(words) > 1:
        return _hint(" ".join(words[1:]), found, "line")
    if start.endswith("row") or (start in _FORM_UNDER and words[0] not in ("only", "not", "if", "costs", "assume")):
        return _FORM_UNDER[start]
    form = opening_hint(text)
    if usual_way(text):
        return form
    if found[:1].islower() and re.search(
        rf"\b(game|rule|action|step|phase|option|after|before|during|do|end) +{re.escape(found)}", text
    ):
        return f"a name starts with a capital letter; {form}" if form else "a name starts with a capital letter"
    return form
