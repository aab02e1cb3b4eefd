"""Instructions that change whose a thing is, or which traits and weapons it has."""

from collections.abc import Iterable, Sequence
from functools import partial

from rulelang.engine.instructions.instruction import Instruction, instruction
from rulelang.engine.instructions.sentence import Saying, Sentence
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.program.newcomers import arm, unit_of_its_own
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import as_data, shown
from rulelang.language.declarations.rulebook import Trait
from rulelang.language.diagnostics import listed
from rulelang.table.things import NOBODY, Thing


class _ChangingTheRoster(Instruction):
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.SHEETS | Aspect.MEMBERS | Aspect.PLACES, shows_values=True)

    def writes(self) -> Iterable[Name]:
        return ()

    def _tell_change(self, state: State, frame: Frame, thing: Thing, text: str, name: str, *values: object) -> None:
        value, was = map(as_data, values)
        self.tell(state, frame, "change", text, thing=thing.id, name=name, value=value, was=was)

    def _stand_alone(self, state: State, model: Thing, side: Thing) -> None:
        """Its new unit has the stats and traits of the one that it leaves."""
        unit = unit_of_its_own(state, model, state.roster[state.roster[model].unit], side)
        state.change_roster(state.roster.transferring(model, unit))


@instruction
class Join(_ChangingTheRoster):
    thing: Expr
    owner: Expr  # a unit or a side; for a weapon, a model

    def reads(self) -> Sequence[Expr]:
        return self.thing, self.owner

    def run(self, state: State, frame: Frame) -> None:
        thing, owner = state.value(self.thing, frame.locals), state.value(self.owner, frame.locals)
        owner = state.roster[owner].unit if owner.kind == "model" and thing.kind != "weapon" else owner
        if NOBODY not in (thing, owner) and (was := state.roster[thing].owner(owner.kind)) is not owner:
            if (thing.kind, owner.kind) == ("model", "side"):
                self._stand_alone(state, thing, owner)
            else:
                for one in state.things("model", thing) if thing.kind == owner.kind else (thing,):
                    state.change_roster(state.roster.transferring(one, owner))
            self._tell_change(state, frame, thing, f"{thing} joins {owner}", owner.kind, owner, was)
        frame.pc += 1


@instruction
class LeaveUnit(_ChangingTheRoster):
    model: Expr
    facts = _ChangingTheRoster.facts._replace(alters=_ChangingTheRoster.facts.alters | Aspect.HISTORY)

    def reads(self) -> Sequence[Expr]:
        return (self.model,)

    def run(self, state: State, frame: Frame) -> None:
        model = state.value(self.model, frame.locals)
        was = state.roster[model].unit
        if len(state.roster.parts(was, "model")) > 1:
            self._stand_alone(state, model, state.roster[model].side)
            _carry_on(state, state.roster[model].unit, was)
            self._tell_change(state, frame, model, f"{model} leaves {was}", "unit", state.roster[model].unit, was)
        frame.pc += 1


def _carry_on(state: State, unit: Thing, old: Thing) -> None:
    """Splitting off gives no fresh turn: the new unit has spent and done what the old one had."""
    for field in (field for field in state.values if field.kind == "unit" and not field.kept):
        state.set(field, unit, state.get(field, old))
    if old in state.done:
        state.done = {**state.done, unit: state.done[old]}


@instruction
class Disarm(_ChangingTheRoster):
    weapons: Expr

    def reads(self) -> Sequence[Expr]:
        return (self.weapons,)

    def run(self, state: State, frame: Frame) -> None:
        for weapon in state.value(self.weapons, frame.locals):
            if (bearer := state.roster[weapon].model) is not NOBODY:
                state.change_roster(state.roster.transferring(weapon, NOBODY))
                self._tell_change(state, frame, bearer, f"{bearer} loses {weapon}", weapon.id, False, True)
        frame.pc += 1


@instruction
class LeaveForce(_ChangingTheRoster):
    model: Expr
    facts = _ChangingTheRoster.facts._replace(alters=_ChangingTheRoster.facts.alters | Aspect.CARDS)

    def reads(self) -> Sequence[Expr]:
        return (self.model,)

    def run(self, state: State, frame: Frame) -> None:
        model = state.value(self.model, frame.locals)
        if (was := state.roster[model].side) is not NOBODY:
            state.remove(model)
            state.change_roster(state.roster.transferring(model, NOBODY))
            self._tell_change(state, frame, model, f"{model} leaves {was} for good", "side", NOBODY, was)
        frame.pc += 1


@instruction
class Gain(_ChangingTheRoster):
    """For a model, a trait of weapons stands for a weapon that has it."""

    things: Expr
    trait: Trait
    value: Expr | None
    gains: bool  # or else loses

    def reads(self) -> Sequence[Expr]:
        return (self.things, self.value) if self.value else (self.things,)

    def run(self, state: State, frame: Frame) -> None:
        value = state.value(self.value, frame.locals) if self.value else self.gains
        said = f"{self.trait.name} {shown(value, self.trait.value)}" if self.value else self.trait.name
        for thing in state.value(self.things, frame.locals):
            before = state.roster
            (self._trait if thing.kind == self.trait.kind else self._weapon)(state, thing, value)
            if state.roster is not before:
                text = f"{before.full_name(thing)} {'gains' if self.gains else 'loses'} {said}"
                was = before[thing].traits.get(self.trait.name, not self.gains)
                self._tell_change(state, frame, thing, text, self.trait.name, value, was)
            elif self.gains and thing.kind != self.trait.kind:
                self.tell(state, frame, "announcement", f"{thing} has {said} already, and gains no second one")
        frame.pc += 1

    def _trait(self, state: State, thing: Thing, value: object) -> None:
        name, traits = self.trait.name, dict(state.roster[thing].traits)
        if not self.gains:
            traits.pop(name, None)
        else:
            traits = {**dict.fromkeys(state.code.program.book.implied(thing.kind, name), True), **traits}
            traits[name] = self.trait.stronger(value, state.roster[thing].traits.get(name))
        if traits != state.roster[thing].traits:
            state.change_roster(state.roster.with_traits(thing, traits))

    def _weapon(self, state: State, model: Thing, _: object) -> None:
        roster = state.roster
        carried = [weapon for weapon in roster.parts(model, "weapon") if self.trait.name in roster[weapon].traits]
        own = [weapon for weapon in carried if not roster[weapon].is_lent]
        if self.gains and not own:
            arm(state, model, self.trait)
        for weapon in () if self.gains else own:
            state.change_roster(state.roster.transferring(weapon, NOBODY))


_CAN_JOIN = {"weapon": ["model"], "model": ["model", "unit", "side"], "unit": ["model", "unit", "side"]}


def _join(said: Saying) -> None:
    thing, owner = said.args
    said.check_kind(thing, {*_CAN_JOIN, "marker", "terrain"}, "a model, a unit, a weapon, a marker or terrain")
    kinds = _CAN_JOIN.get(thing.type.kind, ["side"])
    said.check_kind(owner, set(kinds), listed(f"a {kind}" for kind in kinds))
    said.emit(Join(thing, owner))


def _leave(make: type[LeaveUnit | LeaveForce], said: Saying) -> None:
    said.check_kind(said.args[0], {"model"}, "a model")
    said.emit(make(said.args[0]))


def _gain(gains: bool, said: Saying) -> None:
    said.emit(Gain(*said.granted(), gains))


_GAINS = "It has that trait, or that weapon: in a rule for as long as the line holds, and among effects for good."
_LOSES = "It lacks that trait, or that weapon: in a rule for as long as the line holds, and among effects for good."
GAINING = tuple(
    Sentence(f"{{value}} {verb} {{trait}}{value}", partial(_gain, True), _GAINS)
    for value in ("", " {amount}")
    for verb in ("gains", "gain")
)
LOSING = tuple(Sentence(f"{{value}} {verb} {{trait}}", partial(_gain, False), _LOSES) for verb in ("loses", "lose"))
SENTENCES = (
    Sentence("{thing} joins {thing}", _join, "It now belongs to that unit or side."),
    Sentence("{thing} leaves its unit", partial(_leave, LeaveUnit), "The model becomes a unit of one."),
    Sentence("{thing} leaves its force", partial(_leave, LeaveForce), "It is removed, and is not in the next game."),
    *GAINING,
    *LOSING,
)
