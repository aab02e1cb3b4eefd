"""What each operation of an expression does. Every one is pure, and gives a value for any arguments."""

from rulelang.engine.operations import amounts, conditions, geometry, groups, names, pools
from rulelang.engine.operations.building import BUILDERS

__all__ = ["BUILDERS", "amounts", "conditions", "geometry", "groups", "names", "pools"]
