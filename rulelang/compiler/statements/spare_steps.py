"""A step that says `skip unless hooked` is only there for rules to hook, so it costs nothing until one does."""

from rulelang.compiler.expressions.values import Resolver
from rulelang.engine.instructions.control import UNLESS_HOOKED
from rulelang.language.syntax.lines import atoms_of
from rulelang.language.syntax.tree import Node

_HOOKS = ("before", "instead of", "after")


class SpareSteps:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver, self._book = resolver, resolver.book
        self.lines: set[Node] = set()  # each `skip unless hooked` that has been met in its right place

    def is_skipped(self, step: Node) -> bool:
        first = next((line for line in step.body if line.kind != "assume"), None)
        if first is None or not self._says_to_skip(first):
            return False
        self.lines.add(first)
        return not (self._is_hooked(step) or self._is_patched(step))

    def _says_to_skip(self, line: Node) -> bool:
        """A designer's own sentence with the same words is meant, if there is one."""
        has_the_words = line.kind == "sentence" and line.span.text.split() == UNLESS_HOOKED.pattern.split()
        return has_the_words and self._resolver.phrases.read_sentence(atoms_of(line)).data is UNLESS_HOOKED

    def _is_hooked(self, step: Node) -> bool:
        names = {line[0].text for line in step.lines() if line.kind in ("step", "phase", "option")}
        resets = (reset for field in self._book.fields.values() for reset in field.resets)
        during = (moments for standing in self._book.standing for moments in standing.during)
        named = [*(reset.moments for reset in resets), *during]
        is_named = any(not names.isdisjoint(moments) for moments in named)
        return is_named or any(self._resolver.standing.at(when, tuple(names)) for when in _HOOKS)

    def _is_patched(self, step: Node) -> bool:
        return len({self._book.house_rule_at(line.span) for line in step.lines()}) > 1
