"""Slips of the hand, in text and in data."""

import copy
import math
import re

ODD_TEXT = [*"():,#\"'+-*/\\{}[]&!|%\t\r\x00\x1b\u00a0\u2028\u200b’”éß²٣🎲", "''", "'s", "  ", "0", "9" * 30]
ODD_WORDS = ["0", "1000", '0"', "0+", "d1", "0d6", "unlimited", "nobody", "it", "itself", "not", "x", '""', "may"]
ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 2, 7, 0.5, -0.0, 1e-320, 1e308, 10**30, 10**400, math.inf, -math.inf, math.nan),
    *("", " ", "none", "end", "yes", "off", "on", "removed", "nobody", "unlimited", "4+", '3"', "1 2", "5, 5", "1;2"),
    *("²", "٣", "\x00", "\ud800", "9" * 5000, "1e999", "nan", ".", "..", "5, 5 turned 90"),
]
_ODD_SIZES = [0, 0.05, 1e-9, 360, 1_000, 1e6, 1e9]
_KEYS = ["action", "target", "weapon", "at", "turned", "thing", "name", "value", "move", "roll", "option", ""]


def mutated_text(text, random):
    lines = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    for _ in range(random.choice([1, 1, 1, 2, 4])):
        if lines:
            random.choice([_by_line, _by_word, _by_likeness])(lines, random.randrange(len(lines)), random)
    return "\n".join(lines) + "\n"


def _indent(line):
    return line[: len(line) - len(line.lstrip())]


def _by_line(lines, at, random):
    line, other = lines[at], random.randrange(len(lines))
    spliced = _indent(line) + lines[other].lstrip()
    shifted = " " * max(0, len(_indent(line)) + random.choice([-4, -1, 1, 4])) + line.lstrip()
    if random.random() < 0.15:
        lines[at], lines[other] = spliced, _indent(lines[other]) + line.lstrip()
    else:
        lines[at : at + 1] = random.choice([[], [line, line], [spliced], [spliced, line], [shifted]])


def _by_word(lines, at, random):
    words, donor = lines[at].split() or [""], random.choice(lines).split() or [""]
    here, start = random.randrange(len(words)), random.randrange(len(donor))
    word, cut = words[here], random.randrange(len(words[here]) + 1)
    odd = word[:cut] + random.choice(ODD_TEXT) + word[cut:]
    phrase = donor[start : start + random.randint(1, 5)]
    span, new = random.choice(
        [(1, []), (1, [word, word]), (2, words[here : here + 2][::-1]), (1, [odd]), (0, phrase), (3, phrase)]
    )
    words[here : here + span] = new
    lines[at] = _indent(lines[at]) + " ".join(words)


def _by_likeness(lines, at, random):
    """One word for another of its sort, which far more often still compiles."""
    sort = random.choice([r"\b[A-Z]\w*(?: [A-Z]\w*)*", r"\b\d+[+\"]?", r"\b[a-z]+\b"])
    if found := list(re.finditer(sort, lines[at])):
        old, others = random.choice(found), re.findall(sort, "\n".join(lines))
        new = random.choice(ODD_WORDS if random.random() < 0.3 else others)
        lines[at] = lines[at][: old.start()] + new + lines[at][old.end() :]


def any_json(random, known=(), depth=2):
    """`known` are values that mean something in the game in hand."""
    shape = random.random()
    if depth and shape < 0.25:
        return [any_json(random, known, depth - 1) for _ in range(random.randrange(4))]
    if depth and shape < 0.4:
        return {random.choice(_KEYS): any_json(random, known, depth - 1) for _ in range(random.randrange(4))}
    return random.choice(known if known and shape > 0.75 else ODD_VALUES)


def _slots(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from _slots(data[key])


def mutated_data(data, random):
    data = copy.deepcopy(data)
    for _ in range(random.choice([1, 1, 2, 3])):
        if not (slots := list(_slots(data))):
            break
        (holder, key), (donor, taken), how = random.choice(slots), random.choice(slots), random.random()
        if how < 0.2:
            del holder[key]
        elif how < 0.3 and isinstance(holder, list):
            holder.insert(key, copy.deepcopy(holder[key]))
        else:
            holder[key] = copy.deepcopy(donor[taken]) if how < 0.55 else any_json(random)
    return data


def nudged_data(data, random):
    """Only numbers change, and mostly by a little, so that shapes come to touch, overlap or shrink."""
    data = copy.deepcopy(data)
    slots = [(holder, key) for holder, key in _slots(data) if type(holder[key]) in (int, float)]
    numbers = [holder[key] for holder, key in slots]
    for holder, key in random.sample(slots, min(len(slots), random.choice([1, 2, 3]))):
        step = random.choice([1e-9, 0.005, 0.01, 0.25, 0.5, 1, 2]) * random.choice([1, -1])
        holder[key] = random.choice([holder[key] + step] * 4 + [random.choice(numbers), random.choice(_ODD_SIZES)])
    return data
