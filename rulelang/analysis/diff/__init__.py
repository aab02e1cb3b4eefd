"""What house rules change: in the text, in what is legal, in play and in the odds."""

from rulelang.analysis.diff.comparing import Budget, compare
from rulelang.analysis.diff.flips import examples_text
from rulelang.analysis.diff.report import Diff
from rulelang.analysis.diff.versions import Versions, open_versions

__all__ = ["Budget", "Diff", "Versions", "compare", "examples_text", "open_versions"]
