"""What an editor knows about rules text, with no protocol in it. All of it works on text that has mistakes."""

from rulelang.analysis.symbols.completion import Suggestion, suggestions
from rulelang.analysis.symbols.declared import Heading, Symbol, outline
from rulelang.analysis.symbols.hover import Description, describe
from rulelang.analysis.symbols.index import Index, Mention
from rulelang.analysis.symbols.mending import mended, parses
from rulelang.analysis.symbols.stacking import builds_on

__all__ = [
    "Description",
    "Heading",
    "Index",
    "Mention",
    "Suggestion",
    "Symbol",
    "builds_on",
    "describe",
    "mended",
    "outline",
    "parses",
    "suggestions",
]
