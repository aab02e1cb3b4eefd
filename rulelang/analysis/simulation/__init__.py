"""Many games between bots, and what happened in them."""

from rulelang.analysis.simulation.results import Rate, Simulation
from rulelang.analysis.simulation.running import MOST_ANSWERS, simulate
from rulelang.analysis.simulation.workers import ClusterError, SimulationError

__all__ = ["MOST_ANSWERS", "ClusterError", "Rate", "Simulation", "SimulationError", "simulate"]
