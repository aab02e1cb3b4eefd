"""`rename action Walk to Stroll`. Every line can then use either name, and players see the new one."""

from collections.abc import Sequence

from rulelang.language.diagnostics import Report, folded, mistake, suggestion
from rulelang.language.house_rules.growth import Declared, Renamer, declarations
from rulelang.language.syntax.tree import Lines, Node, all_lines

_ALIKE = {"phase": "step"}


class Renaming:
    def __init__(self, tree: Sequence[Node], report: Report) -> None:
        self.new_names: dict[str, str] = {}
        asked = [line for top in tree if top.kind == "house_rule" for line in top.body if line.kind == "rename"]
        lines = [line for top in tree for line in all_lines(top)] if asked else []
        replacements = {line[0] for line in lines if line.kind == "replace"}
        self._declared = list(declarations(line for line in lines if line not in replacements))
        for line in asked:
            with report.catching():
                self._add(line)

    def with_old_names(self, tree: Sequence[Node]) -> Lines:
        """For patching, so that a house rule finds its lines whichever name it quotes."""
        return self._renamed(tree, {new: old for old, new in self.new_names.items()})

    def with_new_names(self, tree: Sequence[Node]) -> Lines:
        return self._renamed(tree, self.new_names)

    def _add(self, line: Node) -> None:
        kind, old, new = line
        known = [one.name.text for one in self._declared if not kind or _is_a(kind.text, one)]
        if old.text not in known:
            what = f"no {kind.text}" if kind else "nothing"
            raise mistake(old.span, f'there is {what} called "{old.text}"', suggestion(old.text, known))
        if self.new_names.get(old.text, new.text) != new.text:
            raise mistake(line.span, f"{old.text} is renamed already, to {self.new_names[old.text]}")
        taken = [*(one.name.text for one in self._declared), *self.new_names.values()]
        if old.text not in self.new_names and folded(new.text) in map(folded, taken):
            raise mistake(new.span, f'something is called "{new.text}" already', "pick a name that is free")
        self.new_names[old.text] = new.text

    def _renamed(self, tree: Sequence[Node], changes: dict[str, str]) -> Lines:
        if not changes:
            return tuple(tree)
        names = {*(one.name.text for one in self._declared), *self.new_names.values()}
        # `costs 1 Critical Hit` says the singular of a name.
        singulars = {old[:-1]: new for old, new in changes.items() if old.endswith("s") and old[:-1] not in names}
        renamer = Renamer(singulars | changes, names | singulars.keys(), is_clubs=lambda span: False)
        return tuple(map(renamer.renamed, tree))


def _is_a(kind: str, declared: Declared) -> bool:
    return _ALIKE.get(kind, kind) == _ALIKE.get(declared.line.kind, declared.line.kind)
