"""Exact odds of every attack of one force against every kind of model of another.

`ground.py` stands each pair on open ground and finds the attacks that the rules allow there. Most attacks differ only
in what their action never reads, so `likeness.py` tells which are the same question. `table.py` asks each once.
"""

from rulelang.analysis.matchups.ground import OpenGround
from rulelang.analysis.matchups.report import Figures, Grid, Matchup, Matchups, Measure
from rulelang.analysis.matchups.table import match_up

__all__ = ["Figures", "Grid", "Matchup", "Matchups", "Measure", "OpenGround", "match_up"]
