"""What house rules change: in the text, in what is legal, in play and in the odds.

`comparing.py` puts the report together from these parts.

The text. `changes.py` pairs the rules of the two versions, and `reach.py` finds what hangs on the changed lines.

Play. The two versions run as *twins* on the same answers (`twins.py`, `players.py`) until they come to a *fork*,
where a player could tell them apart (`forks.py`, `facts.py`). They start from the scenario itself and from *duels*
of its models (`duels.py`, `variations.py`), all held as the plain data of a scenario file (`positions.py`). A fork
with the position and answers that led to it is a *witness*. `search.py` keeps the smallest for each kind of fork, and
`shrinking.py` cuts it down. It is then a *flip*, for a reader (`flips.py`) and as an example (`saving.py`).

The figures. `sequences.py` compares orders of actions, `shifts.py` exact odds, and `wins.py` games between bots.

Each change by itself. One difference can hide another, so `parts.py` cuts the house rules up, and `trials.py` searches
again for each part.

In play, the reach of a change only says where to look harder: whatever differs is reported.
"""

from rulelang.analysis.diff.budget import Budget
from rulelang.analysis.diff.comparing import compare
from rulelang.analysis.diff.report import Diff
from rulelang.analysis.diff.saving import examples_text
from rulelang.analysis.diff.versions import Versions, open_versions
from rulelang.analysis.diff.wins import Matches

__all__ = ["Matches", "Budget", "Diff", "Versions", "compare", "examples_text", "open_versions"]
