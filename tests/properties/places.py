"""Each place where a line may stand in the arena."""

from typing import NamedTuple

from properties.arena import filled, under


class Place(NamedTuple):
    slot: str  # of the arena
    headings: tuple[str, ...] = ()  # the blocks round the line, outermost first
    holder: tuple[str, str] | None = None  # who has the trait or the card: see `battle`
    lacks: tuple[str, ...] = ()

    def __str__(self):
        return " > ".join(self.parts)

    @property
    def parts(self):
        return self.slot, *self.headings

    def inside(self, heading, lacks=()):
        return self._replace(headings=(*self.headings, heading), lacks=(*self.lacks, *lacks))

    def rules(self, text, margin=""):
        """The arena with the text here, and more declarations at the left margin."""
        text = text or ('assume "No line."' if self.headings else "")
        for heading in reversed(self.headings):
            text = under(heading, text)
        slots = {"margin": margin}
        return filled(slots | {self.slot: f"{text}\n{slots.get(self.slot, '')}"})


_KINDS = ("models", "units", "sides", "weapons", "terrain", "markers")
_CARDS = ("the game", "sides", "units", "models")
_PLAIN_RULE = Place("margin", ("rule Special",), lacks=("holder",))
_HOUSE_RULE = Place("margin", ("house rule Special for Arena",), lacks=("holder",))
_TRAITS = [Place("margin", (f"rule Special for {kind}",), ("traits", kind)) for kind in _KINDS]
_RULES = [
    _PLAIN_RULE,
    _HOUSE_RULE,
    _HOUSE_RULE.inside("amend rule Spare"),
    *_TRAITS,
    *(Place("margin", (f"card Special for {kind}",), ("cards", kind)) for kind in _CARDS),
]
ROLES = ("when it strikes", "when it is struck", "in either role")
_CONDITIONS = ("during Strike", "during Turn", "while Shouts is at least 0", *ROLES)

IN_RULES = [*_RULES, *(rule.inside(condition) for rule in _RULES for condition in _CONDITIONS)]

# By the action or the option whose header it is.
IN_HEADERS = {
    Place("header"): "Strike",
    Place("option header"): "Press",
    _HOUSE_RULE.inside("amend action Strike"): "Strike",
    _HOUSE_RULE.inside("amend option Press"): "Press",
}

_HOOKS = ("before Blow", "instead of Wounding", "before Strike", "after Strike", "after Press", "after Moving")
AMONG_EFFECTS = [
    Place("sequence", lacks=("target", "action", "actions before it")),
    *map(Place, ("first effect", "effect", "last effect", "step in place", "option")),
    Place("called step", lacks=("Parry to call",)),
    Place("step with a sentence", lacks=("Wounding to call",)),
    *(Place("effect", (heading,)) for heading in ("if round is 1", "for each enemy", "repeat 2 times", "in secret")),
    _HOUSE_RULE.inside("amend action Strike"),
    _HOUSE_RULE.inside("amend step Blow"),
    Place("effect", ("depending on round", "on 1")),
    *(_PLAIN_RULE.inside(hook) for hook in _HOOKS),
    _PLAIN_RULE.inside("before any action", lacks=("target",)),
    _PLAIN_RULE.inside("after Activation", lacks=("target", "action")),
    *(rule.inside("after Blow") for rule in _RULES),
    *(_TRAITS[0].inside(condition).inside("after Blow") for condition in _CONDITIONS),
]


class Gap(NamedTuple):
    """A place for a value: some lines with a `{}` in them, and where those stand."""

    text: str
    place: Place = Place("effect")

    def __str__(self):
        return f"{self.place} > {' '.join(self.text.split())}"

    @property
    def parts(self):
        return (self,)

    @property
    def lacks(self):
        return self.place.lacks


_UNDER_A_ROLE = _PLAIN_RULE.inside("when it is struck")
# In a term, "it" is whom the term is said of. Written out, it stays the line's own.
_SAID_OF_ANOTHER = Place("effect", lacks=("one it",))
FOR_TESTS = [
    Gap("if {}: increase Rage by 1"),
    Gap("if {}: increase Rage by 1", Place("called step")),
    Gap("if {}: increase Rage by 1", _PLAIN_RULE.inside("after Activation", lacks=("action",))),
    Gap("set Marked to {}"),
    Gap("if Rival is {}: increase Rage by 1", _SAID_OF_ANOTHER),
    Gap("increase Rage by number of (models that are {})", _SAID_OF_ANOTHER),
    Gap("repeat while {} and Hurt is below 9: increase Hurt by 4"),
    Gap('move up to 2":\n    must end {}'),
    Gap("only if {}", Place("header")),
    Gap("not if {}", Place("option header")),
    Gap("only if {}", _PLAIN_RULE.inside("during Strike")),
    Gap("while {}:\n    increase power by 1", _PLAIN_RULE.inside("during Strike")),
    Gap("while {}:\n    after Blow: increase Rage by 1", _UNDER_A_ROLE),
]
FOR_AMOUNTS = [
    Gap("increase Rage by {}"),
    Gap("increase Rage by {}", Place("sequence")),
    Gap("increase Rage by {}", Place("step with a sentence")),
    Gap("let gain be {}\nincrease Rage by gain"),
    Gap("target suffers {} wounds"),
    Gap("roll {} dice as Luck"),
    Gap("repeat {} times: increase Rage by 1"),
    Gap("move up to {} inches"),
    Gap("costs {} in Rage", Place("header")),
    Gap("increase power by {}", _PLAIN_RULE),
    Gap("increase Might by {}", _PLAIN_RULE),
    Gap("increase Might by {}", _UNDER_A_ROLE),
    Gap("allow Crossing for ({} / 9) inches", _PLAIN_RULE),
]
FOR_GROUPS = [
    Gap("for each foe among {}: increase foe's Rage by 1"),
    Gap("choose foe from {}:\n    increase foe's Rage by 1"),
    Gap("choose foe from {}", Place("header")),
    Gap("increase Rage by total Might of {}"),
    Gap("one of {} performs Shout"),
    Gap("while any {}:\n    increase Might by 1", _PLAIN_RULE),
]
