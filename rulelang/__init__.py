"""Tabletop miniatures rules as text."""

from rulelang.analysis.bots import bot
from rulelang.engine.prompts import IllegalAnswer
from rulelang.game import Game
from rulelang.language.diagnostics import RulesError

__all__ = ["Game", "IllegalAnswer", "RulesError", "bot"]
