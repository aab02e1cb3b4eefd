"""The action sequences that became legal or illegal."""

from collections.abc import Sequence

from rulelang.analysis.diff.report import Looked, SequenceList, Sequences
from rulelang.analysis.diff.versions import Versions
from rulelang.analysis.sequences import activations
from rulelang.engine.world.values import number

_MOST_CORE = 200


def compare_sequences(versions: Versions, looked: Looked) -> Sequences:
    old, new = (activations(program, setup=versions.setup) for program in versions.programs)
    longest = min((found.cut_at for found in (old, new) if found.cut_at is not None), default=None)
    if longest is not None:
        looked.note(f"Sequences of more than {longest} actions were not compared.")
    had, has = ({s: None for s in found.sequences if longest is None or len(s) <= longest} for found in (old, new))
    budgets = [f"{number(found.budget or 0)} {found.resource}" for found in (old, new) if found.resource]
    gained, lost = [s for s in has if s not in had], [s for s in had if s not in has]
    return Sequences(_listed(gained), _listed(lost), len(had | has), ", then ".join(dict.fromkeys(budgets)) or None)


def _listed(sequences: Sequence[Sequence[str]]) -> SequenceList:
    core: list[list[str]] = []
    for sequence in sequences:  # shortest first
        if len(core) < _MOST_CORE and not any(_is_within(shorter, sequence) for shorter in core):
            core.append(list(sequence))
    return SequenceList([list(sequence) for sequence in sequences], core)


def _is_within(shorter: Sequence[str], longer: Sequence[str]) -> bool:
    rest = iter(longer)
    return all(action in rest for action in shorter)
