"""Exact odds from the rules text, with the players' choices played best."""

from rulelang.analysis.odds.questions import Advice, Odds, advice, odds
from rulelang.analysis.odds.solver import TooManyStates
from rulelang.analysis.odds.watching import OddsError

__all__ = ["Advice", "Odds", "OddsError", "TooManyStates", "advice", "odds"]
