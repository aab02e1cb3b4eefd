"""Tabletop miniatures rules as text."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulelang.analysis.bots import bot
    from rulelang.analysis.fairness import fairness
    from rulelang.analysis.odds import OddsError, advice, odds
    from rulelang.analysis.simulation import simulate
    from rulelang.engine.prompts.prompt import IllegalAnswer
    from rulelang.frontends.agents import environment
    from rulelang.game import Game
    from rulelang.language.diagnostics import RulesError

__all__ = [
    "Game",
    "IllegalAnswer",
    "OddsError",
    "RulesError",
    "advice",
    "bot",
    "environment",
    "fairness",
    "odds",
    "simulate",
]

_HOMES = {
    "Game": "game",
    "IllegalAnswer": "engine.prompts.prompt",
    "OddsError": "analysis.odds",
    "RulesError": "language.diagnostics",
    "advice": "analysis.odds",
    "simulate": "analysis.simulation",
    "bot": "analysis.bots",
    "odds": "analysis.odds",
    "fairness": "analysis.fairness",
    "environment": "frontends.agents",
}


def __getattr__(name: str) -> object:
    """Imports on first use, so that the command line starts without the whole engine."""
    if name not in _HOMES:
        raise AttributeError(f"module 'rulelang' has no attribute {name!r}")
    return getattr(import_module(f"rulelang.{_HOMES[name]}"), name)
