"""The sentences that say what a declaration or a rule's line means, wherever it is used."""

from collections.abc import Iterable, Iterator

from rulelang.analysis.explaining.finding import Topic
from rulelang.language.declarations.action_kinds import kinds_of
from rulelang.language.declarations.roles import parties_in
from rulelang.language.declarations.rulebook import PLAYED, Party, Rulebook, Standing, moment_names
from rulelang.language.diagnostics import listed
from rulelang.language.syntax.kinds import PLURALS
from rulelang.language.syntax.lines import change_target
from rulelang.language.syntax.tree import CLAUSES

_ALL = 1_000  # no list is cut
_WHAT_IT_IS = {
    "game": "This is the game's sequence.",
    "option": "This is an option of a menu.",
    "step": "This is a step. Rules can hook it.",
    "phase": "This is a phase. Rules can hook it.",
    "term": "This is a term. It is worked out afresh at each use, about whatever it is said of.",
    "measure": "This is a measure. It is read when an action is over.",
    "force limit": "This is a limit on forces. It is judged for each side before a battle.",
    "die": "This is a die with named faces. Each face is as likely as any other.",
    "neutral side": "This is a side that no player has. It has no turn, and the first player makes its choices.",
    "house rule": "This is a house rule. These are the lines that it adds to the game.",
}


def named(names: Iterable[str], joiner: str = "and") -> str:
    return listed(dict.fromkeys(names), joiner, most=_ALL)


def what_it_is(topic: Topic, book: Rulebook) -> Iterator[str]:
    whose = named(["the game" if owner == "game" else PLURALS[owner] for owner in topic.owners])
    one = named([_one(owner) for owner in topic.owners], "or")
    match topic.kind:
        case "rule" if topic.owners:
            yield f"This is a rule for {whose}. It counts only for {one} that has the trait {topic.name}."
            yield from ['Its lines call the trait\'s value "x".'] if topic.lines[0][1] else ()
        case "action":
            yield f"This is an action, which a {book.actor_of(topic.name)} takes."
        case "rule":
            yield "This rule is everyone's."
        case "card":
            yield f"This is a card for {whose}. It counts only while it is in play, and only for its holder."
        case "trait":
            yield f"This is a trait of {whose}, which a scenario or a rule gives. It does nothing by itself."
        case "kind of action":
            members = [name for name, action in book.actions.items() if topic.name in kinds_of(action)]
            yield f"This is a kind of action. Wherever actions are listed, it stands for {named(members) or 'none'}."
        case "stat":
            yield f"This is a stat of {whose}, which a scenario gives. Play never changes it, but modifiers do."
        case "state":
            yield f"This is state of {whose}, which play changes."
            yield from ["It is kept in the force that a finished game writes."] if _is_kept(topic, book) else ()
        case "role":
            yield from map(_party, parties_in(topic.lines[0], book))
        case kind if kind in _WHAT_IT_IS:
            yield _WHAT_IT_IS[kind]


def _is_kept(topic: Topic, book: Rulebook) -> bool:
    return any(field.kept and field.name == topic.name for field in book.fields.values())


def what_it_does(standing: Standing) -> str:
    line = standing.node
    if line.kind == "hook" and moment_names(line[1]) == (PLAYED,):
        return "The lines under it run once, each time that the card comes into play."
    if standing.is_part_way:
        whose = (
            ", and for each holder" if standing.rule.kind in ("terrain", "marker") or standing.names_the_mover else ""
        )
        return (
            f"It stops a move at the first point where its test holds, once for each move{whose}, and runs its lines."
        )
    if line.kind == "allow" and line[2]:
        return "It permits crossing the piece, where each inch that the base's centre goes costs this much."
    if line.kind == "hook":
        when = "in place of" if line[0].kind == "INSTEAD_OF" else line[0].text
        return f"A hook: the lines under it run {when} {named(moment_names(line[1]), 'or')}."
    if line.kind in CLAUSES:
        return "A clause: the action or option is refused unless it is met."
    return {
        "cost": "It changes what the action or option costs.",
        "waive": "The clause with these words counts as met.",
        "allow": "It permits that leg of a move, at this price.",
        "sentence": "It holds each time that the trait or the weapon is looked for. Nothing is stored.",
        "counts_as": "What has this rule has that trait too.",
    }.get(line.kind) or f"A modifier: it changes {change_target(line).span.text} each time that is read."


def when_it_counts(standing: Standing) -> str | None:
    conditions = [standing.party.heading] if standing.party else []
    conditions += [f"during {named(moments, 'or')}" for moments in standing.during]
    conditions += [
        f"while {condition.span.text}" for condition in standing.conditions[: -1 if standing.is_part_way else None]
    ]
    return f"It counts only {', and '.join(conditions)}." if conditions else None


def _one(kind: str) -> str:
    return {"game": "the game", "terrain": "a piece"}.get(kind, f"a {kind}")


def _party(party: Party) -> str:
    def who(name: str) -> str:
        return "whoever does it" if name == "it" else f"its {name}"

    called = "".join(f' There, "{name}" is {who(whom)}.' for name, whom in party.callings)
    return f"During {named(party.moments, 'or')}, this role is played by {who(party.name)}.{called}"
