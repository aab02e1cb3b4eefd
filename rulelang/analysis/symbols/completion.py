"""What can be typed next. The line in hand does not parse yet, so its last words say what is wanted."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from rulelang.analysis.highlighting import tokens
from rulelang.analysis.symbols import built_ins
from rulelang.analysis.symbols.declared import ACTION_KIND, FIELDS, MOMENTS, STEPS, Symbol
from rulelang.analysis.symbols.hover import what_is
from rulelang.analysis.symbols.index import VALUES, Index
from rulelang.analysis.symbols.mending import indent_of
from rulelang.engine.vocabulary import NOUNS, PHRASES, SENTENCES
from rulelang.language import limits
from rulelang.language.declarations.rulebook import ANY_ACTION, MOVING, PASSAGES
from rulelang.language.declarations.types import OWNERS
from rulelang.language.source import Source
from rulelang.language.syntax.kinds import KIND_OF_WORD, PLURALS

_CAPITALISED = r"[^\W\d_a-zß-öø-ÿ][\w-]*"
_NAMES = rf' (?:(?:"[^"]*"|{_CAPITALISED}|or),? +)*(?:"[^"]*|[\w-]*)$'
_LABELS = ("action", "step", "phase", "rule", "card", "option", "measure", "game", "define", "force limit")
_DECLARATIONS = (
    "action",
    "rule",
    "define",
    "step",
    "phase",
    "stats of",
    "state of",
    "trait",
    "card",
    "measure",
    "role",
    "die",
    "neutral side",
    "force limit",
)
_NAMING = (*_LABELS, "house rule", "trait", "die", "neutral side")
_CLAUSES = (
    "only if",
    "only as a reaction",
    "not if",
    "not after",
    "only",
    "not",
    "never",
    "costs",
    "waive",
    "assume",
    "says",
)
_CHANGES = ("set", "increase", "reduce", "improve", "worsen", "multiply", "divide", "limit")
_STANDING = (
    "before",
    "after",
    "instead of",
    "during",
    "while",
    "as soon as",
    "allow",
    "counts as",
    *_CHANGES,
    *_CLAUSES,
)
_STATEMENTS = (
    *("if", "otherwise", "for each", "repeat", "each round", "alternate sides from", "in secret", "end", "do"),
    *(
        "choose",
        "choose one",
        "choose a point",
        "draw",
        "roll",
        "reroll",
        "discard",
        "move up to",
        "place",
        "turn",
        "perform",
        "may",
    ),
    *(
        "take actions",
        "depending on",
        "let",
        "remove",
        "victory goes to",
        "step",
        "phase",
        "nothing",
        *_CHANGES,
        *_CLAUSES,
    ),
)
# The words that can open a line, by how the line above it starts.
_OPENINGS = (
    (r"$", (*_DECLARATIONS, "game", "house rule", "assume")),
    (r"house rule\b", ("amend", "replace", "remove", "rename", *_DECLARATIONS, *_STANDING)),
    (r"amend\b", ("add", "remove", "replace", "with", "costs", "assume", "says")),
    (r"card\b", (*_STANDING, "when played", "define", "state of")),
    (r"(rule|during|while)\b", (*_STANDING, "measures", "define", "state of")),
    (r"action\b", (*_STATEMENTS, "counts as")),
    (r"depending on\b", ("on", "up to", "otherwise")),
    (r"define\b", ("only if", "not if", "not", "if", "otherwise", "depending on", "assume", "says")),
    (r"stats\b", ("assume",)),
    (r"state\b", ("assume", "bookkeeping")),
    (r".*\bchooses? (one|repeatedly)\b", ("option", "says")),
    (r".*\b(moves? up to|take actions)\b", ("must end", "must not end", *_STATEMENTS)),
    (r"(.* )?places?\b", ("must be", "must not be", *_STATEMENTS)),
)
_FIELD_TYPES = (
    "a number",
    "a distance",
    "a target roll",
    "a word",
    "yes or no",
    "dice",
    "a table",
    "a model",
    "a side",
)
_FIELD_OPTIONS = ("starts", "resets before", "resets after", "secret", "optional", "kept between games")


class Suggestion(NamedTuple):
    text: str  # with its holes in brackets
    kind: str  # a symbol's, or "keyword", or "line"
    detail: str = ""
    column: int = 1  # it replaces the text from here to the cursor


def suggestions(index: Index, source: Source, line: int, column: int) -> list[Suggestion]:
    """The likeliest first. `source` is the text as it is now, which the index may lag behind."""
    typed = source.span(line).whole_line[: column - 1]
    if len(typed) > limits.LINE_LENGTH or _is_in_prose(typed):
        return []
    place = _Place(index, source, line, typed)
    starts = [word.start() for word in re.finditer(r"(?<![\w\"-])(?<!\w['’])[\w\"]", typed)]
    starts += [] if re.search(r"(?<!['’])[\w\"-]$", typed) else [len(typed)]
    found: dict[str, Suggestion] = {}
    for option in place.options():
        spellings = (option.text.casefold(), option.text.casefold().lstrip('"'))
        start = next((s for s in starts if any(t.startswith(typed[s:].casefold()) for t in spellings)), None)
        if start is not None:
            found.setdefault(option.text, option._replace(column=start + 1))
    return sorted(found.values(), key=lambda suggestion: suggestion.column)


def _is_in_prose(typed: str) -> bool:
    return bool(re.match(r"\s*(add +)?(assume|announce|says) ", typed)) or any(
        t.kind == "comment" for t in tokens(typed)
    )


class _Place:
    def __init__(self, index: Index, source: Source, line: int, typed: str) -> None:
        self.index, self.source, self.line = index, source, line
        self.typed = re.sub(r"\s+", " ", typed.lstrip()).replace("’", "'")
        above = (
            n for n in range(min(line - 1, len(source.lines)), 0, -1) if source.lines[n - 1].partition("#")[0].strip()
        )
        self.parent_line = next((n for n in above if indent_of(source.lines[n - 1]) < indent_of(typed)), 0)
        self.parent = source.lines[self.parent_line - 1].strip().removeprefix("replace ") if self.parent_line else ""

    def options(self) -> list[Suggestion]:
        typed = self.typed
        if self.parent.startswith("amend"):
            if re.match(r"(remove|replace) ", typed):
                within_a_list = self._in_value(typed) if re.search(rf"\bafter{_NAMES}", typed) else []
                return [*self._lines_of_amended(), *within_a_list]
            if edit := re.match(r"(add|with) ", typed):
                return self._in_statement(typed[edit.end() :], _STATEMENTS)
        elif self.parent.startswith(("stats", "state")):
            return self._in_field()
        elif self.parent.startswith("house rule") and (patch := re.match(r"(amend|replace|remove) ", typed)):
            return self._in_label(typed[patch.end() :])
        elif self.parent.startswith("house rule") and re.match(r"rename (?!.* to )", typed):
            return self._named(MOMENTS | VALUES)
        if re.match(r"action .* for \w*$", typed):
            return _keywords(["models", "units"])
        if re.match(rf"house rule .* for{_NAMES}", typed):
            return self._named(("game",))
        if re.match(r"(stats of|state of|(rule|trait|card) .* for) [\w ]*$", typed):
            kinds = ["the game" if kind == "game" else kind for kind in PLURALS.values()]
            return _keywords([*kinds, "actions"] if typed.startswith("trait") else kinds)
        if re.match(rf"({'|'.join(_NAMING)}) (?!.*(:| for ))", typed):
            return []  # a new name
        if ":" in typed and (
            typed.startswith(("define ", "measure ", "force limit ")) or self.parent.startswith("define ")
        ):
            return self._in_value(typed)
        if ":" in typed:
            return self._in_statement(typed.rpartition(":")[2].lstrip(), _STATEMENTS)
        return self._in_statement(
            typed, next((o for start, o in _OPENINGS if re.match(start, self.parent)), _STATEMENTS)
        )

    def _in_label(self, typed: str) -> list[Suggestion]:
        kind, space, _ = typed.partition(" ")
        kind = "force limit" if kind == "force" else kind
        if not space:
            return _keywords(_LABELS)
        return self._in_value(typed) if ":" in typed else self._named(("term" if kind == "define" else kind,))

    def _in_field(self) -> list[Suggestion]:
        said = self.typed.partition(":")[2]
        if re.search(rf"resets (before|after)( its)?{_NAMES}", said):
            return self._moments()
        if re.search(r"starts [^,]*$", said):
            return self._in_value(said)
        return _keywords(_FIELD_OPTIONS if "," in said else _FIELD_TYPES if said else ())

    def _in_statement(self, typed: str, openings: Collection[str]) -> list[Suggestion]:
        if " " not in typed:
            return _keywords(openings) + (self._sentences() if "nothing" in openings else [])
        if re.match(rf"(before|after|instead of) .*, before{_NAMES}", typed):
            return self._named(("rule", "card"))
        if re.match(rf"(before|after|instead of|during|end){_NAMES}", typed):
            return self._moments()
        if re.match(rf"allow{_NAMES}", typed):
            return _built_in(PASSAGES.values())
        if re.match(rf"counts as{_NAMES}", typed):
            return self._named(
                (ACTION_KIND,) if self.parent.startswith(("action", "amend action")) else ("trait", "rule")
            )
        if re.search(rf"\bplaces? a new{_NAMES}", typed):
            return self._named(("rule",), lambda symbol: any(line.kind == "size" for line in symbol.line.body))
        if re.search(rf"\b(gains?|loses?)( an?)?{_NAMES}", typed):
            return self._named(("trait", "rule"), lambda symbol: bool(symbol.owners))
        if re.search(rf"\b(do|does){_NAMES}", typed):
            return self._named(STEPS)
        if re.search(rf"\bperforms?{_NAMES}", typed):
            return self._named(("action", ACTION_KIND)) + _keywords([ANY_ACTION])
        if re.search(rf"\b(becomes|is no longer){_NAMES}", typed):
            return self._named(("state",), lambda symbol: symbol.line[2].span.text == "yes or no")
        if re.match(r"costs .* (?<!'s )[\w-]*$", typed):
            return self._named(("state",)) + self._given()
        if re.match(rf"({'|'.join(_CHANGES)}) (?!.*('s|\bto|\bby) )", typed):
            return self._named(FIELDS | {"term"}) + self._given() + _built_in(["move allowance"])
        unfinished = [opening for opening in openings if opening.startswith(typed)]
        is_sentence = not any(typed.startswith(f"{opening.split()[0]} ") for opening in (*openings, *_STATEMENTS))
        return _keywords(unfinished) + (self._sentences() if is_sentence else []) + self._in_value(typed)

    def _in_value(self, typed: str) -> list[Suggestion]:
        if re.search(rf"\bafter{_NAMES}", typed):
            return self._named(("action", ACTION_KIND)) + _keywords(["itself"])
        if owner := re.search(r"(?:([\w-]+)(?:'s|(?<=s)')|\bits) (?:[A-Z][\w-]* )*[\w-]*$", typed):
            return self._belongings(owner[1] or "")
        phrases = _built_in([*(phrase.pattern for phrase in PHRASES), *NOUNS])
        return self._named(("term",)) + self._named(VALUES) + self._named(("die",)) + self._given() + phrases

    def _belongings(self, owner: str) -> list[Suggestion]:
        kind = KIND_OF_WORD.get(owner)
        kinds = {kind, *OWNERS.get(kind, ())} if kind else set(PLURALS)
        fields = self._named(FIELDS, lambda symbol: bool(kinds.intersection(symbol.owners)))
        return fields + self._named(("term",)) + _built_in(["side", "unit", "models", "weapons", "cards", "profile"])

    def _named(self, kinds: Collection[str], suits: Callable[[Symbol], bool] = bool) -> list[Suggestion]:
        symbols = [symbol for symbol in self.index.symbols if symbol.kind in kinds and suits(symbol)]
        if kinds is VALUES:
            symbols = [symbol for symbol in symbols if symbol.owners or symbol.kind != "rule"]
        return [Suggestion(symbol.span.text, symbol.kind, what_is(symbol)) for symbol in symbols]

    def _moments(self) -> list[Suggestion]:
        steps = self._named(STEPS)
        return (
            steps
            + self._named(MOMENTS | {ACTION_KIND})
            + _keywords([ANY_ACTION])
            + _built_in([MOVING, *PASSAGES.values()])
        )

    def _given(self) -> list[Suggestion]:
        return [Suggestion(name, "given", "given name") for name in self.index.given_names(self.source.file, self.line)]

    def _sentences(self) -> list[Suggestion]:
        """One that starts with a hole is offered whole, and from its first word on."""
        steps = [step for step in self.index.book.steps.values() if step[1].kind == "pattern"]
        found = [Suggestion(step[1].span.text, "step", f"step {step[0].text}") for step in steps]
        found += _built_in(sentence.pattern for sentence in SENTENCES)
        return [s._replace(text=re.sub(r"^\(.*?\) ", "", s.text)) for s in found] if " " in self.typed else found

    def _lines_of_amended(self) -> Iterator[Suggestion]:
        for mention in self.index.on_line(self.source.file, self.parent_line)[:1]:
            for line in (line for symbol in mention.symbols for line in list(symbol.line.lines())[1:]):
                if line.kind not in ("assume", "broken"):
                    yield Suggestion(line.span.text, "line", f"a line of {mention.symbols[0].name}")


def _keywords(words: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(word, "keyword") for word in words]


def _built_in(names: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(built_ins.as_written(name), "built-in", built_ins.meaning(name)) for name in names]
