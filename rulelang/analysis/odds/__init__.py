"""Exact odds from the rules text, with the players' choices played best."""

from rulelang.analysis.odds.answers import Odds
from rulelang.analysis.odds.budget import TooManyStates
from rulelang.analysis.odds.questions import Advice, advice, odds
from rulelang.analysis.odds.watching import OddsError

__all__ = ["Advice", "Odds", "OddsError", "TooManyStates", "advice", "odds"]
