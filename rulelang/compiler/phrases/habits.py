"""Ways of writing a line that people try and the language lacks, each with the lines that may have been meant."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple


class Mend(NamedTuple):
    text: str  # in place of what the habit's pattern matched
    advice: str = ""  # what the hint says first
    declaration: str = ""  # a line that the advice says to add


class Habit(NamedTuple):
    pattern: str  # it counts only where a mistake lies on its group `at`, or else on its group `near`
    mends: Callable[[re.Match[str]], Iterator[Mend]]
    message: str | None = None  # None keeps the mistake's own; the pattern's groups fill the braces
    hint: str | None = None  # where no mend loads; None keeps the mistake's own
    after: tuple[str, ...] = ("",)  # how the mistake's own message may start
    needs_proof: bool = False  # the message is known to be true only if a mend loads


_JOINS = r"(?:if|only|not|while|until|and|or)"
_SUBJECT = rf"(?:(?<=[(:] )|(?<=\()|\b{_JOINS} )(?P<subject>(?:(?!{_JOINS} )[^\s:()]+ |\([^()]*\) )+?)"
_VALUE = r"(?:(?! and | or |:)[^(),]|\([^()]*\))+"
_NAME = r"[A-Z][\w-]*(?: [A-Z][\w-]*)*"
_FACE = rf"(?:\d+|{_NAME})"
_QUOTED = r'"[^"]+"'
_DISTANCE = r'(?:[\d.]+(?:"|mm)|\([^()]*\))'
_OPERAND = rf'(?:[\d.]+(?:"|[cm]m)?|\([^()]*\)|{_NAME})'
_EDGE = r"(?:the )?\w+ (?:edge|corner)"
_COMPARING = {"more than": "above", "fewer than": "below", "less than": "below", "or more": "at least"}
_COMPARING |= {"or fewer": "at most", "or less": "at most", "at least": "at least", "at most": "at most"}
_WORDS = r"(?:(?! (?:and|or|is|are) )[^:()])+"
_UNPARSED = ('"', "this line stops too soon")
_UNREAD = ("there is no",)
_HAVING = (" with a {stat} {how} ", "'s {stat} is {how} ")
_SEEING = "define watching (quarry): quarry is visible to it"


def _start(found: re.Match[str]) -> str:
    return found.string[found.start() : found.start("subject")]


def _is_of_one(found: re.Match[str]) -> bool:
    """Said twice, `any model` need not be the same model."""
    return found["subject"].split()[0] not in ("any", "no", "all", "every")


def _range(found: re.Match[str]) -> Iterator[Mend]:
    low, high = (f"({end})" if re.search(r"[-+*/] ", end) else end for end in (found["low"], found["high"]))
    yield Mend(f"{found.string[found.start() : found.start('at')]}{low} to {high}")


def _subject_again(found: re.Match[str]) -> Iterator[Mend]:
    if _is_of_one(found) and _start(found) != "not ":
        yield Mend(f"{found.string[found.start() : found.start('at')]}{found['subject']}is {found['at']}")


def _one_of_some_words(found: re.Match[str]) -> Iterator[Mend]:
    tests = " or ".join(f"{found['value']} is {word}" for word in re.findall(_QUOTED, found["words"]))
    yield Mend(f"{'not ' if found['denied'] else ''}({tests})")


def _or_more(found: re.Match[str]) -> Iterator[Mend]:
    """Offers one line for a number and one for a target roll. Only the one of the right type will load."""
    amount, before = found["amount"], found["before"]
    if before == "is ":
        yield Mend(f"is at least {amount}")
        return
    bare = amount[1:-1] if amount.startswith("(") and "," not in amount else amount
    yield Mend(f"{before}(0+ + {bare})", "add the number to 0+ to make it a target roll; ")
    yield Mend(f"{before}{amount}", "it is a target roll already, so ")


def _so_many(found: re.Match[str]) -> Iterator[Mend]:
    how, number = _COMPARING[found["how"] or found["after"]], int(found["number"])
    group = f"{found['group']} that are {found['test']}" if found["test"] else found["group"]
    if not found["has"]:
        yield Mend(f"number of {group} is {how} {number}")
    elif how in ("above", "at least"):
        yield Mend(f"{found['has']}more than {number - (how == 'at least')} {group}")
    else:
        yield Mend(f"{found['has']}fewer than {number + (how == 'at most')} {group}")


def _of_a_side(found: re.Match[str]) -> Iterator[Mend]:
    models = {"friendly": "friends", "enemy": "enemies"}[found["whose"]]
    group = f"{found['whose']} {found['noun']}" if found["noun"].startswith("unit") else models
    yield Mend(f"{(found['trait'] or '').strip()} {group}".strip())


def _of_its_side(found: re.Match[str]) -> Iterator[Mend]:
    models = {"enemy": "enemies", "friend": "models"}[found["noun"]]
    yield Mend(f"is {found['denied'] or ''}one of {found['owner']}'s side's {models}")


def _distance_of(found: re.Match[str]) -> Iterator[Mend]:
    yield Mend("distance to " if found["one"] == "it" else f"{_as_one_word(found['one'])}'s distance to ")


def _as_one_word(words: str) -> str:
    return f"({words})" if " " in words else words


def _compared_by(found: re.Match[str]) -> Iterator[Mend]:
    """By the stat that the line names, or else by elevation."""
    stat = found.groupdict().get("stat", "elevation")
    one, other = ("its " if found[name] == "it" else f"{found[name]}'s " for name in ("one", "other"))
    how = "above" if found["how"] in ("higher", "more") else "below"
    yield Mend(f"{one}{stat} is {how} {other.removeprefix('its ')}{stat}")


def _with_inch_marks(found: re.Match[str]) -> Iterator[Mend]:
    yield Mend(re.sub(r"(?<![\w.])([\d.]+)(?= by\b|$)", r'\1"', found[0]))


def _unit_joined(found: re.Match[str]) -> Iterator[Mend]:
    yield Mend(found[0].replace(" ", ""))


def _new_thing(found: re.Match[str]) -> Iterator[Mend]:
    placing = f"place a new {found['name']}"
    if spot := found.groupdict().get("spot"):
        yield Mend(f"put a new {found['name']} at {spot}")
        yield Mend(f"{placing}: must be touching {spot}", "to have the player pick a spot beside it, ")
    yield Mend(placing, "to have the player pick the spot, " if spot else "")


def _one_at_a_time(found: re.Match[str]) -> Iterator[Mend]:
    verb, name = found["verb"], re.sub(r"s$", "", re.sub(r"ies$", "y", found["name"]))
    advice = "pick one at a time, and have the group leave out those already picked"
    yield Mend(f"{verb} {name} from", f'{advice}; under "repeat {found["count"]} times:", ')


def _seeing(found: re.Match[str]) -> Iterator[Mend]:
    yield Mend("watching", f'add the term "{_SEEING}", and ', _SEEING)


def _that_is(found: re.Match[str]) -> Iterator[Mend]:
    yield Mend("that" if found["verb"] else "that is")


def _each(found: re.Match[str]) -> Iterator[Mend]:
    yield Mend(f"for each{found['rest']}" if ":" in found["rest"] else f"every{found['rest']}")


def _each_becomes(found: re.Match[str]) -> Iterator[Mend]:
    verb = "becomes" if "become" in found["verb"] else "is no longer"
    each = "for each" if found["each"] else "for each of"
    yield Mend(f"{each} {found['group']}: it {verb} {found['name']}")


def _says(text: str) -> Callable[[re.Match[str]], Iterator[Mend]]:
    """The pattern's groups fill the braces."""
    return lambda found: iter([Mend(text.format(**found.groupdict("")))])


def _make_it_so(found: re.Match[str]) -> Iterator[Mend]:
    thing, limit, value = found["thing"], found["limit"], found["value"]
    if limit:
        lines = [f"limit {thing} to {limit}{value}", f"set {thing} to {thing}, {limit}{value}"]
    elif value.startswith("not "):
        lines = [f"{thing} is no longer {value.removeprefix('not ')}"]
    else:
        lines = [f"set {thing} to {value}", f"{thing} becomes {value}"]
    return (Mend(line, "to make it so, ") for line in lines)


HABITS = (
    Habit(
        r"\b(?P<at>any (?P<group>[^:()]+?) is between (?P<one>[a-z]+) and (?P<other>[a-z]+))",
        _says("line from {one} to {other} is touching any {group}"),
        "what lies between two things is said with a line",
        needs_proof=True,
    ),
    Habit(
        rf"{_SUBJECT}(?:is|are) (?P<denied>not )?(?P<at>(?:between |from )(?P<low>{_VALUE}?) (?:and|to) "
        rf"(?P<high>{_VALUE}))",
        _range,
        'a range is written with "to"',
        'it reads like "is 2 to 5"',
        (*_UNREAD, '"'),
    ),
    Habit(
        rf"{_SUBJECT}is (?!not ){_VALUE} (?:and|or) (?P<at>(?:above|below|at least|at most) {_VALUE})",
        _subject_again,
        "this does not say what is compared",
        needs_proof=True,
    ),
    Habit(
        rf"{_SUBJECT}is (?!not ){_VALUE} or (?P<at>[\d.]+[^\s:)]*|{_NAME}|{_QUOTED})(?= *(?:$|[:)]|or ))",
        _subject_again,
        after=('"',),
    ),
    Habit(
        rf"(?P<before>\b(?:is|showing|to|be|best|worst) )(?P<at>(?P<amount>\([^()]*\)|(?:\w+'s |its )?(?:{_NAME}|"
        r"[a-z][a-z ]*?))\+)(?=(?P<near> *(?:$|[:),]|(?:and|or|is|are|in)\b)))",
        _or_more,
        'a "+" that means "or more" can only follow digits, as in 4+',
        'leave it out after a target roll; add a number to "0+" to make it one',
    ),
    Habit(
        r"^measures (?:.* by )??(?P<at>[\d.]+)(?: by\b.*)?$",
        _with_inch_marks,
        "{at} has no inch mark",
        'each measurement is a distance, such as 1" or 25mm',
        _UNPARSED,
    ),
    Habit(
        rf"\b(?P<at>showing (?P<faces>{_FACE}(?: or {_FACE})+))(?=(?P<near> *(?:$|[:),]|[a-z]+\b)))",
        _says("showing ({faces})"),
        "several faces go in brackets",
        needs_proof=True,
    ),
    Habit(
        r"\b(?P<at>(?:there (?:is|are) |(?P<has>ha(?:s|ve) ))?(?:(?P<how>at least|at most|(?:more|fewer|less) than) )?"
        rf"(?P<number>\d{{1,4}}) (?(how)|(?P<after>or (?:more|fewer|less)) )(?P<group>{_WORDS})"
        rf"(?: (?:is|are) (?P<test>{_WORDS}))?)",
        _so_many,
        "a group cannot be counted in these words",
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<at>ha(?:s|ve) (?:a )?number of (?P<group>{_WORDS}?) (?P<how>above|below) (?P<number>\d+))",
        lambda found: iter(
            [Mend(f"has {'more' if found['how'] == 'above' else 'fewer'} than {found['number']} {found['group']}")]
        ),
        "a group cannot be counted in these words",
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<at>(?P<owner>(?:nearest|first) (?:(?!{_JOINS} )[^\s:()']+ ){{0,8}}?[^\s:()']+)'s)"
        r"(?=(?P<near> \w+))",
        _says("({owner})'s"),
        "an owner of several words goes in brackets",
        needs_proof=True,
    ),
    Habit(
        r"\bis (?P<denied>not )?(?P<at>an? (?P<noun>enemy|friend) of (?P<owner>(?:the )?[a-z]+))",
        _of_its_side,
        "this has to say whose side",
        needs_proof=True,
    ),
    Habit(
        r"\b(?P<at>other side(?:'s|s')|enemy|enemy's|opponent's)(?=(?P<near> (?:[A-Z]\w* )*(?:terrain|markers?)\b))",
        lambda found: iter([Mend("(first other side)'s", "with two sides, ")]),
        "this does not say which side's",
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<at>(?P<whose>friendly|enemy) (?P<trait>{_NAME} ?)?(?P<noun>units?|models?|(?<=\w)))\b",
        _of_a_side,
        "the words of this group go in another order",
        needs_proof=True,
    ),
    Habit(
        rf"(?<!total )(?<!highest )(?<!lowest )(?<!with )(?<!with a )\b(?P<at>(?P<stat>{_NAME}|profile) of "
        rf"(?P<owner>[a-z]{_WORDS}))",
        lambda found: iter([Mend(f"{_as_one_word(found['owner'])}'s {found['stat']}")]),
        "the owner comes first",
        after=_UNREAD,
        needs_proof=True,
    ),
    Habit(
        r"\b(?P<at>with)(?=(?P<near> (?:any|no|an?|more than|fewer than) [a-zA-Z\d]))",
        _says("that has"),
        'what a thing has is said with "that has"',
        after=_UNREAD,
        needs_proof=True,
    ),
    Habit(
        rf"\b(?:above|below|at least|at most) (?P<at>{_WORDS}? [-+*/] {_WORDS})",
        lambda found: iter([Mend(f"{found.string[found.start() : found.start('at')]}({found['at']})")]),
        "a sum inside a phrase goes in brackets",
        after=('"',),
        needs_proof=True,
    ),
    Habit(
        r"^for each (?P<at>die (?:in|of) (?P<dice>[^:]+))",
        _says("repeat (number of {dice}) times"),
        "dice are counted, not taken one by one",
        'count those that matter, as in "repeat (number of {dice} showing 6) times:"',
        _UNREAD,
    ),
    Habit(
        rf"\b(?P<test>(?:wholly )?within {_DISTANCE} of) (?P<first>{_EDGE}) or (?P<at>{_EDGE})",
        _says("({test} {first} or {test} {at})"),
        '"or" joins tests, not places',
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<at>within (?P<sum>(?:{_NAME}|{_DISTANCE})(?: [-+] (?:{_NAME}|{_DISTANCE}))+))",
        _says("within ({sum})"),
        "a sum after within goes in brackets",
        needs_proof=True,
    ),
    Habit(
        rf"(?P<at>(?P<sum>(?:{_NAME}|\d+)(?: [-+] (?:{_NAME}|\d+))+) inches)",
        _says("({sum}) inches"),
        '"inches" goes with the one value before it',
        needs_proof=True,
    ),
    Habit(
        r"(?P<at>(?P<dice>[a-z]+) shows (?:an? )?)",
        _says("any {dice} showing "),
        'dice are picked with "showing"',
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<at>(?:the )?distance from (?P<one>{_WORDS}?) to )",
        _distance_of,
        "a distance is said of one thing, to another",
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<roll>[a-z]+) is (?P<at>exactly (?P<number>{_NAME}|\d+\+))",
        _says("({roll} is at least {number} and {roll} is at most {number})"),
        'there is no "exactly" for a target roll',
        needs_proof=True,
    ),
    Habit(
        rf"(?P<before>: |\(|\b{_JOINS} )(?P<at>has)(?=(?P<near> \w+))",
        _says("{before}it has"),
        "this does not say who has it",
        after=_UNREAD,
        needs_proof=True,
    ),
    Habit(
        r"\b(?P<one>[a-z]+) is (?P<at>(?P<how>higher|lower) than (?P<other>(?:the )?[a-z]+))",
        _compared_by,
        "heights are compared by elevation",
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<at>(?P<value>(?:\w+'s |its )?(?:{_NAME}|profile)) is (?P<denied>not )?one of "
        rf"(?P<bracket>\()?(?P<words>{_QUOTED}(?:(?:,| or) {_QUOTED})+)(?(bracket)\)))",
        _one_of_some_words,
        "a word is compared with one word at a time",
        needs_proof=True,
    ),
    Habit(r"\b(?P<at>none of) (?:the )?", _says("no "), 'the word for that is "no"', after=_UNREAD, needs_proof=True),
    Habit(
        rf"\b(?P<at>all (?:of )?(?P<dice>[a-z]+) (?:are |is )?(?:showing|show) (?P<face>{_FACE}\+?))",
        _says("number of {dice} showing {face} is number of {dice}"),
        "dice are tested by counting them",
        needs_proof=True,
    ),
    Habit(
        r"\b(?P<at>first (?P<count>\d+|[a-z]+) of) (?=(?P<near>\w+))",
        _says("best {count} of "),
        'dice have no order, so they are picked with "best" or "worst"',
        needs_proof=True,
    ),
    Habit(
        r"\b(?P<at>(?P<owner>(?:its|\w+'s) (?:model|unit))'s)(?=(?P<near> (?:front|rear|left|right)\b))",
        _says("({owner})'s"),
        "an owner of several words goes in brackets",
        needs_proof=True,
    ),
    Habit(
        rf"(?P<at>{_OPERAND}(?: [-+*/] {_OPERAND})+)(?= (?:directly )?(?:towards?|away from) )",
        _says("({at})"),
        "a distance that is worked out goes in brackets here",
        after=_UNPARSED,
        needs_proof=True,
    ),
    Habit(
        rf"(?P<at>(?:\b(?:\d+|{_NAME}) ?)?\b\d*[dD]\d+)\b",
        _says("({at})"),
        "in a step's sentence, dice of another size go in brackets",
        after=("there is no instruction", "nothing is called"),
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<one>[a-z]+) has (?P<at>(?P<how>more|less|fewer) (?P<stat>{_NAME}) than (?P<other>[a-z]+))",
        _compared_by,
        "a stat is not compared in these words",
        needs_proof=True,
    ),
    Habit(
        rf"\bfrom (?P<at>-(?:{_NAME}|\d+))(?=(?P<near> to \w+))",
        _says("from ({at})"),
        "a range that starts below 0 needs brackets",
        needs_proof=True,
    ),
    Habit(
        r"\b(?P<at>showing (?P<low>\d+) to (?P<high>\d+))",
        _says("showing ({low} to {high})"),
        "a range of faces goes in brackets",
        needs_proof=True,
    ),
    Habit(
        r"\b(?P<lead>(?:if|while) )(?P<at>\(?(?P<one>[a-z]+) (?P<joint>or|and) (?P<other>[a-z]+)\)?) (?:is|are) "
        r"(?P<test>[^:]+)",
        _says("{lead}{one} is {test} {joint} {other} is {test}"),
        "a test is said of one thing at a time",
        needs_proof=True,
    ),
    Habit(r"(?P<at>\d (?:mm|in))\b", _unit_joined, after=_UNREAD),
    Habit(
        rf"\bput a new (?P<name>{_NAME}) at (?P<spot>.+?) (?P<at>as [a-z ]+)$",
        _says("place a new {name} {at}: must be touching {spot}"),
        'only "place" can name what it sets down',
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<at>put (?:an? )?(?:new )?(?P<name>{_NAME}) at (?!.* across )(?P<spot>.+))",
        _new_thing,
        "{name} is a kind of thing, not one that is there already",
        needs_proof=True,
    ),
    Habit(
        rf"\bplace (?P<at>(?:an? )?(?P<name>{_NAME}))(?=:|$)",
        _new_thing,
        "{name} is a kind of thing, not one that is there already",
        needs_proof=True,
    ),
    Habit(
        r"\b(?P<verb>draws?) (?P<at>(?:up to )?(?P<count>\d+)) (?P<name>[a-z ]+?) from",
        _one_at_a_time,
        "a line can draw only one thing, not several",
        'pick one at a time, under "repeat {count} times:"',
        _UNPARSED,
    ),
    Habit(
        r"\b(?P<at>(?:that|who|which) (?:can see|sees?))\b",
        _seeing,
        'there is no test that reads "{at}"',
        'sight is tested from the other end, with "is visible to"',
        _UNREAD,
    ),
    Habit(
        r"\b(?P<at>who|which|that(?! (?:is|are|has|have)\b))(?=(?P<verb> (?:is|are|has|have)\b)|(?P<near> \w+))",
        _that_is,
        'a group is narrowed with "that is", "that are", "that has" or "that have"',
        'for anything else, write a term with "define", and put it straight after the group',
        _UNREAD,
    ),
    Habit(
        r"^(?P<at>each inch)(?: inside| in it)? (?:costs|counts as) (?P<price>.+)",
        _says("allow Crossing for {price} an inch"),
        'ground that costs by the inch is priced with "allow"',
        after=_UNPARSED,
    ),
    Habit(
        r"\bmust not (?P<at>(?:cross|enter|touch|(?:pass|move|go) (?:through|over|across)) (?P<place>[^:]+))",
        _says("must not end (its path is touching {place})"),
        "what a move may not cross is said of its path",
        after=_UNPARSED,
    ),
    Habit(
        rf"\bmust not (?P<at>(?:pass|move|come|go) (?P<near_it>within {_DISTANCE} of [^:]+))",
        _says("must not end (its path is {near_it})"),
        "what a move may not come near is said of its path",
        after=_UNPARSED,
    ),
    Habit(
        r"\bby (?P<at>(?P<amount>[\d.]+\"?) (?:for each|for every|per) (?P<group>[^:,]+))",
        lambda found: iter([Mend(f"by {found['amount']} * number of {found['group']}".replace("by 1 * ", "by "))]),
        'an amount for each member of a group is said with "number of"',
        needs_proof=True,
    ),
    Habit(
        rf"\b(?:its|(?P<owner>\w+)'s) nearest (?P<at>{_WORDS})",
        lambda found: iter([Mend(f"nearest {found['at']} to {found['owner'] or 'it'}")]),
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<with>with (?:the )?)?(?P<at>(?P<end>best|worst) {_NAME})(?(with)| of )",
        lambda found: iter(()),  # which end is the better hangs on the stat's type
        '"{end}" picks dice, and not members of a group',
        'write "highest" or "lowest"; the best target roll is the lowest',
    ),
    Habit(
        rf" ha(?:s|ve) (?:an? )?(?P<at>(?P<stat>{_NAME}) (?:of )?(?P<how>at least|at most|above|below) )",
        lambda found: iter(Mend(form.format(**found.groupdict())) for form in _HAVING),
        "a stat is not compared in these words",
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<that>that (?:is|are)) (?P<at>not (?P<first>{_WORDS}) and (?:(?:is|are) )?not (?P<next>{_WORDS}))",
        _says("{that} not ({first} or {next})"),
        'this "and" starts a test of its own, and does not narrow the group',
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<that>that (?:is|are)) (?P<first>{_WORDS}) and (?:(?:is|are) )?(?P<at>(?:not )?{_NAME})",
        _says("{that} ({first} and {at})"),
        'this "and" starts a test of its own, and does not narrow the group',
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<that>that (?:is|are)(?: not)?) (?P<at>after {_NAME}(?:(?:,| or) {_NAME})*)",
        _says("{that} ({at})"),
        'inside a group, a test with "after" goes in brackets',
        needs_proof=True,
    ),
    Habit(
        rf"\b(?:it is )?(?P<denied>not )?(?P<at>within (?:any|an?) (?P<group>{_WORDS}?)'s (?P<stat>{_NAME}))",
        lambda found: iter(
            [Mend(f"{'no' if found['denied'] else 'any'} {found['group']} within their {found['stat']}")]
        ),
        'the distance of each member of a group is said with "their"',
        needs_proof=True,
    ),
    Habit(
        rf"(?<=[ (])(?P<test>(?<!not )after {_NAME}(?:(?:,| or) {_NAME})*) or (?P<at>{_NAME})",
        _says("({test}) or {at}"),
        '"after" takes every name that follows it, and {at} is no action',
        after=_UNREAD,
        needs_proof=True,
    ),
    Habit(
        rf"\bof (?P<at>(?:an?|any) (?P<trait>{_NAME}))(?= *(?:$|[:)]|and |or ))",
        _says("of any {trait} model"),
        "a trait needs a group after it",
        needs_proof=True,
    ),
    Habit(
        rf"\b(?P<at>in) (?=(?P<near>{_NAME} terrain))",
        _says("inside "),
        'the word for terrain is "inside"',
        needs_proof=True,
    ),
    Habit(r"\bvictory goes to (?P<at>it)$", _says("victory goes to its side"), needs_proof=True),
    Habit(
        r"\btreat (?P<at>\d+\+) as (?P<face>\w+) in (?P<dice>[^:]+)",
        _says("treat {dice} showing {at} as {face}"),
        needs_proof=True,
    ),
    Habit(
        r"\b(?P<at>(?P<end>highest|lowest) of) (?=(?P<near>\w+))",
        lambda found: iter([Mend(f"{'best' if found['end'] == 'highest' else 'worst'} 1 of ")]),
        'dice are picked with "best" or "worst"',
        needs_proof=True,
    ),
    Habit(
        r"^(?P<at>blocks) (?:line of )?sight.*",
        _says("counts as Opaque"),
        "all terrain blocks sight through it, and Opaque terrain blocks sight into it too",
        needs_proof=True,
    ),
    Habit(
        r"\bchoose (?P<name>[a-z ]+) from (?P<at>points)(?P<test>[^:]*)",
        _says("choose a point{test} as {name}"),
        "points are too many to list, so they have a choice of their own",
        after=_UNREAD,
    ),
    Habit(
        r"\b(?P<at>move up to (?P<far>.+?) (?P<way>(?:directly )?(?:towards?|away from) .+))",
        _says("move {far} {way}"),
        'a move is either "up to" a distance, which the player chooses, or in a direction, which nobody does',
        needs_proof=True,
    ),
    Habit(
        rf"^(?P<at>(?:all |(?P<each>every |each ))?(?P<group>[^:]+?) "
        rf"(?P<verb>becomes?|(?:is|are) no longer) (?P<name>{_NAME}))$",
        _each_becomes,
        "state changes for one thing at a time",
        needs_proof=True,
    ),
    Habit(
        r"^(?P<at>each)(?! round\b)(?=(?P<near> \w+))(?P<rest>.+)",
        _each,
        'only "each round" can start with "each"',
        after=_UNPARSED,
    ),
    Habit(
        r"(?:^|(?<=: ))(?P<at>(?P<thing>[^:]+?) (?:is|are) (?P<limit>at (?:least|most|best|worst) )?(?P<value>[^:]+))$",
        _make_it_so,
        after=("there is no instruction", "a rule must say when"),
    ),
)
