"""Whether two forces are even, and whether a house rule shifts that, from games between bots.

Each seed is played from both seats (`seats.py`), and under each version of the rules (`playing.py`). The games of one
seed are one observation (`figures.py`), so the luck that they share cancels out.
"""

from rulelang.analysis.fairness.figures import Estimate, Within
from rulelang.analysis.fairness.report import Fairness
from rulelang.analysis.fairness.running import FAIR_BOT, fairness

__all__ = ["FAIR_BOT", "Estimate", "Fairness", "Within", "fairness"]
