"""Reads rules back in plain sentences, and traces which of them apply to one action."""

from rulelang.analysis.explaining.hovering import read_back_at
from rulelang.analysis.explaining.reading_back import ExplainedLine, Explanation, ReadBack
from rulelang.analysis.explaining.tracing import Trace, TracedRule, trace

__all__ = ["ExplainedLine", "Explanation", "ReadBack", "Trace", "TracedRule", "read_back_at", "trace"]
