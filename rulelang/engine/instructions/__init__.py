"""What each kind of Op does. Importing this fills the tables in `rulelang.engine.instruction`."""

from rulelang.engine.instructions import changes, choices, control, rolls, tabletop

__all__ = ["changes", "choices", "control", "rolls", "tabletop"]
