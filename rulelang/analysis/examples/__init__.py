"""Plays examples, and compares what happens with what they say must follow."""

from rulelang.analysis.examples.running import Outcome, run_examples
from rulelang.files.examples import Example, find_examples

__all__ = ["Example", "Outcome", "find_examples", "run_examples"]
