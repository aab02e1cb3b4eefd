"""Makes a witness smaller, keeping each change after which the same fork still shows."""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from rulelang.analysis.diff import players, positions
from rulelang.analysis.diff.duels import Duels
from rulelang.analysis.diff.positions import acting_in, active_in, entries
from rulelang.analysis.diff.report import Data, Looked
from rulelang.analysis.diff.search import Witness, WitnessSearch
from rulelang.analysis.diff.twins import Given

_THINGS = ("models", "terrain", "markers")
_SLACK = 6  # answers, beyond those that it took before


class Part(NamedTuple):
    """One member of a section of a position, such as a model's trait."""

    holder: tuple[str, str]  # its kind and name
    section: str
    label: object


def shrunk(witness: Witness, duels: Duels, tries: int) -> Witness:
    if witness.fork.kind == "fault":  # an endless loop is slow to meet again
        return witness
    shrinker = _Shrinker(witness, WitnessSearch(duels, Looked()), tries)
    shrinker.start_later()
    shrinker.answer_less()
    shrinker.leave_out(lambda part: part.section in _THINGS and not shrinker.mentions(part))
    shrinker.leave_out(lambda part: part.section in ("state", "cards", "done"))
    shrinker.leave_out(lambda part: part.section in _THINGS and shrinker.mentions(part))
    shrinker.leave_out(lambda part: part.section == "traits" and duels.is_lent(str(part.label)))
    shrinker.answer_less()
    shrinker.leave_out(lambda part: part.section == "weapons" and not shrinker.mentions(part))
    return shrinker.best


class _Shrinker:
    def __init__(self, witness: Witness, search: WitnessSearch, tries: int) -> None:
        self.best, self.search, self.tries = witness, search, tries

    def _attempt(self, position: Data, script: Sequence[Given]) -> bool:
        self.tries -= 1
        setups = self.search.versions.setups(position) if self.tries >= 0 else []
        if not setups:
            return False
        for witness in self.search.play(position, setups, players.scripted(script), len(self.best.given) + _SLACK):
            if _improves_on(witness, self.best):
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

    def mentions(self, part: Part) -> bool:
        fork, events = self.best.fork, [*self.best.story[-12:], *(e for branch in self.best.branches for e in branch)]
        text = "\n".join([fork.title, active_in(self.best.position), *(event.text for event in events)])
        return bool(re.search(rf"(?<![\w-]){re.escape(str(part.label))}(?![\w-])", text))

    def leave_out(self, wanted: Callable[[Part], bool]) -> None:
        actor = "models", next((model["id"] for model in acting_in(self.best.position)), "")
        self._halving([p for p in _parts(self.best.position) if wanted(p) and (p.section, p.label) != actor])

    def _halving(self, parts: list[Part]) -> None:
        if not parts or self.tries <= 0:
            return
        smaller = _without(self.best.position, parts)
        is_playable = all(side["models"] for side in smaller["sides"])
        if not (is_playable and self._attempt(smaller, self.best.given)) and len(parts) > 1:
            self._halving(parts[len(parts) // 2 :])
            self._halving(parts[: len(parts) // 2])


def _improves_on(witness: Witness, best: Witness) -> bool:
    is_smaller = witness.size < best.size or len(witness.given) < len(best.given)
    return witness.fork.likeness == best.fork.likeness and is_smaller and witness.is_asked >= best.is_asked


def _holders(position: Data) -> Iterator[tuple[tuple[str, str], Data]]:
    """Each entry with a name that no other of its kind has."""
    units = {id(unit): name for side in position["sides"] for name, unit in side.get("units", {}).items()}
    model = ""
    for kind, entry in entries(position):
        model = entry["id"] if kind == "model" else model
        name = units.get(id(entry)) or entry.get("id") or entry.get("name", "")
        yield (kind, f"{model}'s {name}" if kind == "weapon" else name), entry
    yield ("start", ""), position.get("start", {})


def _label(member: object) -> object:
    return member.get("id") or member.get("name") or member if isinstance(member, dict) else member


def _parts(position: Data) -> list[Part]:
    return [
        Part(holder, section, _label(member))
        for holder, entry in _holders(position)
        for section in (*_THINGS, "weapons", "state", "cards", "traits", "done")
        for member in entry.get(section, ())
    ]


def _without(position: Data, parts: Sequence[Part]) -> Data:
    position = deepcopy(position)
    for holder, entry in list(_holders(position)):
        for _, section, label in (part for part in parts if part.holder == holder):
            if section == "state":
                entry[section].pop(label, None)
            else:
                entry[section] = [member for member in entry[section] if _label(member) != label]
    return position
