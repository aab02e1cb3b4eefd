"""Rewrites the lines of any game's text, in ways that must not change its play."""

from itertools import count, pairwise

from properties.arena import only_if, under

from rulelang.language.syntax.lines import DECLARING, is_header, names_given
from rulelang.language.syntax.tree import NAMED_BLOCKS

TRUE, FALSE = "round is at least 0", "round is below 0"
_OPENINGS = (
    "move",
    "place",
    "choose_point",
    "reroll",
    "discard",
)  # as an action's first effect, these have to be possible
# For each kind of line, which of its parts is a value that is read about the line's own "it".
_VALUE_AT = {"if": 0, "let": 1, "change": 2, "repeat_while": 0, "repeat_until": 0, "repeat_times": 0, "while": 0}


def _starts_its_line(line):
    return line.span.whole_line.lstrip().startswith(line.span.text)


def rule_lines(book):
    return list(dict.fromkeys(standing.node for standing in book.standing if _starts_its_line(standing.node)))


def effects(book):
    """The lines that can be put in a block of their own."""
    hooks = dict.fromkeys(standing.node for standing in book.standing if standing.node.kind == "hook")
    blocks = [*book.actions.values(), *(top for top in book.tree if top.kind in ("game", "step", "phase")), *hooks]
    return [line for top in blocks for block in top.lines() for line in _effects_of(block) if _starts_its_line(line)]


def _effects_of(block):
    body = list(block.body)
    if block.kind in ("action", "option"):
        while body and is_header(body[0]):
            del body[0]
        body = body[1:] if body and body[0].kind in _OPENINGS else body
    for line, following in pairwise([*body, block]):
        is_followed = following is not block and following.kind == "otherwise"
        is_tied = line.kind in ("must", "option", "otherwise", "assume") or line.span.text == "skip unless hooked"
        if not is_tied and block.kind != "table" and not is_followed:
            yield line


def stands_alone(line):
    """Whether no other line can need it: it gives no name, and has no block that rules could hook."""
    return not any(inner.kind in (*NAMED_BLOCKS, "do") or any(names_given(inner)) for inner in line.lines())


def values(book):
    whiles = [line for top in book.tree for line in top.lines() if line.kind == "while"]
    lines = [*effects(book), *rule_lines(book), *whiles]
    return [line[_VALUE_AT[line.kind]] for line in lines if line.kind in _VALUE_AT]


def copyable_rules(book):
    """Those that declare nothing, as a copy would declare it twice."""
    rules = [top for top in book.tree if top.kind == "rule" and _starts_its_line(top.body[0])]
    return [rule for rule in rules if not any(line.kind in (*DECLARING, *NAMED_BLOCKS) for line in rule.lines()[1:])]


def _apart(lines):
    """Those that are not inside another, last first, so that each edit leaves the line numbers of the rest."""
    nested = {inner for line in lines for inner in line.lines()[1:]}
    return sorted(set(lines) - nested, key=lambda line: -line.span.line)


def with_blocks_changed(files, lines, change):
    """`change` is given each line, and its text with the lines under it."""
    texts = {file: text.split("\n") for file, text in files.items()}
    for line in _apart(lines):
        text, margin = texts[line.span.file], line.span.column - 1
        rows = slice(line.span.line - 1, max(row.span.line for one in line.lines() for row in (one, *one.says)))
        block = "\n".join(row.removeprefix(" " * margin) for row in text[rows])
        text[rows] = [" " * margin + row for row in change(line, block).split("\n")]
    return {file: "\n".join(text) for file, text in texts.items()}


def under_while(files, lines, test):
    return with_blocks_changed(files, lines, lambda _, block: under(f"while {test}", block))


def under_if(files, lines, test):
    return with_blocks_changed(files, lines, lambda _, block: only_if(test, block))


def in_steps(files, lines):
    numbers = count()
    return with_blocks_changed(files, lines, lambda _, block: under(f"step Wrapper{next(numbers)}", block))


def switched_off(files, lines, of_rules):
    """`of_rules` are those of the lines that take a `while`. The rest are effects."""
    return with_blocks_changed(
        files, lines, lambda line, block: under(f"while {FALSE}", block) if line in of_rules else only_if(FALSE, block)
    )


def left_out(files, lines):
    return with_blocks_changed(files, lines, lambda *_: 'assume "A line was here."')


def copied_for_nobody(files, rules):
    """Each rule gets a twin, for a trait that nothing has."""

    def with_a_twin(rule, block):
        _, value, kinds = (part.span.text if part else "" for part in rule)
        heading = f"rule Unheld{next(numbers)} {value} for {kinds or 'sides'}:"
        return "\n".join([block, heading, *block.split("\n")[1:]])

    numbers = count()
    return with_blocks_changed(files, rules, with_a_twin)


def as_terms(files, values):
    texts = {file: text.split("\n") for file, text in files.items()}
    for number, value in enumerate(dict.fromkeys(values)):
        text, span, term = texts[value.span.file], value.span, f"stand in{number}"
        row = text[span.line - 1]
        text[span.line - 1] = row[: span.column - 1] + term + row[span.column - 1 + len(span.text) :]
        text.append(f"define {term}: {span.text}")
    return {file: "\n".join(text) for file, text in texts.items()}
