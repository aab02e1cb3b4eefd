"""From a club's roster, in BattleScribe or a spreadsheet, to a force.

`battlescribe.py` and `spreadsheet.py` read a file into an `ArmyList`, which is still in the roster's own words.
`fitting.py` turns those into the game's stats and traits, by the game's `mapping.py`, and notes in `findings.py` all
that it could not place. `writing.py` lays the result out as a force file, and `stubs.py` as the start of a house rule.
"""

from rulelang.files.importing.importer import Imported, import_roster, read_roster
from rulelang.files.importing.mapping import MAPPING

__all__ = ["MAPPING", "Imported", "import_roster", "read_roster"]
