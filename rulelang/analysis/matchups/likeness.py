"""Which attacks have the same odds, because they differ only in what their action never reads."""

from rulelang.analysis.diff.positions import is_trait
from rulelang.analysis.diff.reach import is_an_effect
from rulelang.analysis.diff.report import Data
from rulelang.analysis.matchups.ground import Attack
from rulelang.engine.instructions import membership
from rulelang.engine.instructions.acting import BeginsActions
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Filter
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.names import Attribute, Called, FieldOf, HasTrait, Profile, is_slot
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.program import Program


class Likeness:
    """What one action can read once it has been chosen and paid for."""

    def __init__(self, program: Program, action: str) -> None:
        self.program, routine = program, program.actions[action]
        self.names: set[str] = set()  # of stats, state and traits
        self.weapons: set[frozenset[str]] = set()  # for each group of weapons, the traits that its members must have
        self.reads_everything = False  # if it asks what things are called, or changes what they have
        self.reads_a_start = False  # state whose first value is worked out, before the action and outside its lines
        self._seen: set[tuple[Expr, frozenset[str]]] = set()
        assert routine.offer
        ops = [op for op in routine.ops if is_an_effect(op, routine.offer)]
        if any(isinstance(op, BeginsActions) for op in ops):
            ops = [op for other in program.actions.values() for op in other.ops]
        self.reads_everything = bool(program.lent_weapons) or any(
            type(op).__module__ == membership.__name__ for op in ops
        )
        for expr in (*(expr for op in ops for expr in op.reads()), *routine.measures.values()):
            self._visit(expr)

    def _visit(self, expr: Expr, traits: frozenset[str] = frozenset()) -> None:
        """`traits` are those that the filters round this group demand."""
        expr = unwrapped(expr)
        if (expr, traits) in self._seen:
            return
        self._seen.add((expr, traits))
        self._note(expr, traits)
        if isinstance(expr, Filter):
            test = unwrapped(expr.each)
            demanded = {test.label} if isinstance(test, HasTrait) and is_slot(test.owner, expr.binds) else set()
            self._visit(expr.group, traits | demanded)
        for arg in expr.args[isinstance(expr, Filter) :]:
            self._visit(arg)

    def _note(self, expr: Expr, traits: frozenset[str]) -> None:
        self.reads_everything |= isinstance(expr, Profile | Called)
        if isinstance(expr, Attribute):
            self.names.add(expr.label)
        if isinstance(expr, FieldOf) and (start := self.program.worked_out_start(expr.field)):
            self.reads_a_start = True
            self._visit(start)
        if isinstance(expr, Things) and expr.kind == "weapon":
            self.weapons.add(traits)

    def key(self, position: Data, attack: Attack) -> str:
        if self.reads_everything:
            return repr([position, attack])
        attacker, target = models = [side["models"][0] for side in position["sides"]]
        named: Data = {weapon["name"]: self._sheet(weapon, "weapon") for weapon in attacker.get("weapons", ())}
        named |= {target["id"]: "the target", target.get("unit", ""): "the target's unit"}
        choices = [(name, named.get(value, value)) for name, value in attack.choices.items()]
        units = [
            self._sheet(unit, "unit") for side in position["sides"] for unit in side.get("units", {"": {}}).values()
        ]
        places = [self._place_of(value, attacker) for value in attack.choices.values()]
        sides = [side["name"] for side in position["sides"]]  # each has its own stats, state and cards
        return repr([attack.action, attack.stand, choices, places, list(map(self._model, models)), units, sides])

    def _model(self, model: Data) -> object:
        weapons = [self._sheet(weapon, "weapon") for weapon in self._in_a_group(model)]
        return self._sheet(model, "model"), model["base"], model["height"], weapons

    def _in_a_group(self, model: Data) -> list[Data]:
        """The weapons that the action's effects could come upon, besides the one that was chosen."""
        held = [(weapon, self._traits(weapon, "weapon")) for weapon in model.get("weapons", ())]
        return [weapon for weapon, traits in held if any(demanded <= traits for demanded in self.weapons)]

    def _place_of(self, name: str, model: Data) -> int | None:
        return next((place for place, weapon in enumerate(self._in_a_group(model)) if weapon["name"] == name), None)

    def _traits(self, entry: Data, kind: str) -> set[str]:
        return {name for written in entry.get("traits", ()) for name in self._meaning(written, kind)}

    def _meaning(self, written: str, kind: str) -> list[str]:
        """A trait's name, and all that it counts as."""
        book = self.program.book
        names = [name for owner, name in book.traits if owner == kind and is_trait(written, name)]
        return [implied for name in names for implied in book.implied(kind, name)]

    def _sheet(self, entry: Data, kind: str) -> object:
        stats = sorted((name, value) for name, value in entry.get("stats", {}).items() if name in self.names)
        traits = sorted(t for t in entry.get("traits", ()) if not self.names.isdisjoint(self._meaning(t, kind)))
        return stats, traits, entry.get("state"), entry.get("cards")
