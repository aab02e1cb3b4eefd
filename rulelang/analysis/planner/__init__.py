"""A bot that plays to win any game. It learns what winning is from the compiled rules (`engine/insight`).

It works on a state with the other sides' secrets blanked, and rolls dice of its own (`trying.py`).

A position is worth (`worth.py`) its margin, its models, and what the sequence would score if everyone stayed where
they are (`calendar.py`). The unit is one usual point of the game's own score. To that, the model in hand adds what it
could gain by going somewhere (`lures.py`), less what the enemy could do to it where it stands (`attacks.py`).

`activation.py` searches the actions of one activation. `choices.py` plays each option of any other choice a little
way on, and `placing.py` sets things down. `bot.py` tells these prompts apart.
"""

from rulelang.analysis.planner.bot import Planner

__all__ = ["Planner"]
