"""Any game as a PettingZoo environment, for agents that learn."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulelang.frontends.agents.turns import Environment


def environment(
    scenario: str | Path, house_rules: Sequence[str | Path] = (), render_mode: str | None = None
) -> "Environment":
    """An AEC environment whose agents are the scenario's sides. Raises RulesError and ValueError."""
    try:
        from rulelang.frontends.agents.turns import Environment
    except ImportError as error:
        raise ImportError('this needs PettingZoo; in the rulelang folder, run: pip install ".[agents]"') from error
    return Environment(scenario, house_rules, render_mode)
