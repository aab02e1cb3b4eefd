"""Makes a witness smaller, keeping each change after which the same fork still shows."""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy

from rulelang.analysis.diff import players, positions
from rulelang.analysis.diff.positions import entries, is_trait
from rulelang.analysis.diff.report import Data
from rulelang.analysis.diff.search import Search, Witness
from rulelang.analysis.diff.twins import Given

Part = tuple[str, str, str, object]  # the kind and name of a thing, one of its sections, and what is in that
_THINGS = ("models", "terrain", "markers")
_SLACK = 6  # answers, beyond those that it took before


def shrunk(witness: Witness, search: Search, lent: Sequence[str], tries: int) -> Witness:
    shrinker = _Shrinker(witness, search, tries)
    shrinker.start_later()
    shrinker.answer_less()
    shrinker.leave_out(lambda part: part[2] in _THINGS and not shrinker.mentions(str(part[3])))
    shrinker.leave_out(lambda part: part[2] in ("state", "cards", "done"))
    shrinker.leave_out(lambda part: part[2] in _THINGS and shrinker.mentions(str(part[3])))
    shrinker.leave_out(lambda part: part[2] == "traits" and any(is_trait(str(part[3]), name) for name in lent))
    shrinker.answer_less()
    shrinker.leave_out(lambda part: part[2] == "weapons" and not shrinker.mentions(str(part[3])))
    return shrinker.best


class _Shrinker:
    def __init__(self, witness: Witness, search: Search, tries: int) -> None:
        self.best, self.search, self.tries = witness, search, tries

    def _attempt(self, position: Data, script: Sequence[Given]) -> bool:
        self.tries -= 1
        setups = self.search.setups(position) if self.tries >= 0 else None
        if not setups:
            return False
        fork, longest = self.best.fork, len(self.best.given) + _SLACK
        for witness in self.search.play(position, setups, players.scripted(script), longest):
            is_better = witness.size < self.best.size or len(witness.given) < len(self.best.given)
            if (
                (witness.fork.kind, witness.fork.key) == (fork.kind, fork.key)
                and is_better
                and witness.is_asked >= self.best.is_asked
            ):
                self.best = witness
                return True
        return False

    def start_later(self) -> None:
        for anchor in self.best.anchors[:-4:-1]:
            if self._attempt(positions.of_state(anchor.state), self.best.given[anchor.answers :]):
                return

    def answer_less(self) -> None:
        """Drops all the answers, or else each action in turn with the answers that belong to it."""
        if not self.best.given or self._attempt(self.best.position, ()):
            return
        starts = [index for index, given in enumerate(self.best.given) if given.prompt == "action"]
        for start, end in list(zip(starts, [*starts[1:], len(self.best.given)], strict=False))[:4][::-1]:
            if self.best.given[start:end] and self.best.given[start].answer != "end":
                self._attempt(self.best.position, [*self.best.given[:start], *self.best.given[end:]])

    def mentions(self, name: str) -> bool:
        fork, events = self.best.fork, [*self.best.story[-12:], *(e for branch in self.best.branches for e in branch)]
        active = self.best.position.get("start", {}).get("active", "")
        text = "\n".join([fork.title, active, *(event.text for event in events)])
        return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text))

    def leave_out(self, wanted: Callable[[Part], bool]) -> None:
        active = self.best.position.get("start", {}).get("active")
        self._halving([p for p in _parts(self.best.position) if wanted(p) and p[2:] != ("models", active)])

    def _halving(self, parts: list[Part]) -> None:
        if not parts or self.tries <= 0:
            return
        smaller = _without(self.best.position, parts)
        is_playable = all(side["models"] for side in smaller["sides"])
        if not (is_playable and self._attempt(smaller, self.best.given)) and len(parts) > 1:
            self._halving(parts[len(parts) // 2 :])
            self._halving(parts[: len(parts) // 2])


def _holders(position: Data) -> Iterator[tuple[str, str, Data]]:
    """Each entry with a name that no other of its kind has."""
    units = {id(unit): name for side in position["sides"] for name, unit in side.get("units", {}).items()}
    model = ""
    for kind, entry in entries(position):
        model = entry["id"] if kind == "model" else model
        name = units.get(id(entry)) or entry.get("id") or entry.get("name", "")
        yield kind, f"{model}'s {name}" if kind == "weapon" else name, entry
    yield "start", "", position.get("start", {})


def _label(member: object) -> object:
    return member.get("id") or member.get("name") or member if isinstance(member, dict) else member


def _parts(position: Data) -> list[Part]:
    return [
        (kind, name, section, _label(member))
        for kind, name, entry in _holders(position)
        for section in (*_THINGS, "weapons", "state", "cards", "traits", "done")
        for member in entry.get(section, ())
    ]


def _without(position: Data, parts: Sequence[Part]) -> Data:
    position = deepcopy(position)
    for kind, name, entry in list(_holders(position)):
        for _, _, section, label in (part for part in parts if part[:2] == (kind, name)):
            if section == "state":
                entry[section].pop(label, None)
            else:
                entry[section] = [member for member in entry[section] if _label(member) != label]
    return position
