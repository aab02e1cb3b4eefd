"""The syntax tree: one kind of node, named after the grammar rule or token that made it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from rulelang.language.source import NOWHERE, Span

ARTICLES = frozenset({"a", "an", "the"})
WRAPPERS = ("replace", "add", "swap_in")  # a house rule's edits that hold a line of their own


@dataclass(eq=False, slots=True)
class Node:
    kind: str
    span: Span
    parts: tuple["Node", ...] = ()
    text: str = ""  # a token's text, or a name's words
    body: tuple["Node", ...] = ()  # the lines indented under it
    is_own: bool = False  # a word that is read as the designer's, though the grammar has a use for it
    says: tuple["Node", ...] = ()  # the lines that word it, which are not in its body

    def __bool__(self) -> bool:
        return self is not ABSENT

    def __getitem__(self, index: int) -> "Node":
        return self.parts[index]

    def __iter__(self) -> Iterator["Node"]:
        return iter(self.parts)

    def part(self, kind: str) -> "Node":
        return next((part for part in self.parts if part.kind == kind), ABSENT)

    @property
    def is_article(self) -> bool:
        return self.kind == "WORD" and self.text in ARTICLES and not self.is_own

    def walk(self) -> Iterator["Node"]:
        """This node and all of its parts, but not the lines under it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    def lines(self) -> list["Node"]:
        """This line and every line under it."""
        found = [self]
        for line in self.body:
            found += line.lines() if line.body else (line,)
        return found


Atoms = tuple[Node, ...]  # a run of words
Lines = tuple[Node, ...]
ABSENT = Node("absent", NOWHERE)
RUNS = frozenset({"phrase", "sentence", "target"})  # the nodes whose parts are a run of words
CLAUSES = frozenset({"only", "unless", "never"})
NAMED_BLOCKS = frozenset({"game", "action", "rule", "card", "step", "phase", "option", "measure", "force_limit"})


def all_lines(node: Node) -> Iterator[Node]:
    """Its lines, and those that its edits hold."""
    for line in node.lines():
        yield line
        yield from line.says
        if line.kind in WRAPPERS:
            yield from all_lines(line[0])


def text_of(atoms: Atoms) -> str:
    return " ".join([atom.text for atom in atoms])


def says_one(run: Node) -> bool:
    return run.kind in ("phrase", "sentence") and run[0].is_article and run[0].text != "the"


def wording(node: Node) -> Hashable:
    """Equal for two pieces of text that say the same, whatever their articles and the order of their lists."""
    if node.kind in ("only", "unless"):
        wanted, test = requirement(node)
        return wanted, wording(test)
    if node.kind == "brackets":
        return wording(node[0])
    if node.kind == "names":
        return frozenset(name.text for name in node)
    if not node.parts:
        return " ".join(node.text.split()) or node.kind
    said = [wording(part) for part in node if part and part.text not in ARTICLES]
    return node.kind, frozenset(said) if node.kind in ("all", "either") else tuple(said)


def requirement(clause: Node) -> tuple[bool, Node]:
    """A clause as the answer that it wants and the test that it wants it from."""
    wanted, test = clause.kind == "only", clause[0]
    while test.kind == "negation":
        wanted, test = not wanted, test[0]
    return wanted, test
