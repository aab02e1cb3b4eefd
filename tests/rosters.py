"""Invented rosters, written out as BattleScribe does."""

import io
import zipfile
from functools import cache
from xml.sax.saxutils import escape, quoteattr

from support import ROOT

from rulelang.files.finding import find
from rulelang.files.importing import import_roster
from rulelang.files.mustering import force_alone
from rulelang.files.rules import load_program
from rulelang.files.text import Files
from rulelang.language.source import Source

CLUB = ROOT / "examples" / "club"
WARDENS, KILN, BLUNT_ROUNDS = CLUB / "marsh-wardens.csv", CLUB / "kiln-guard.ros", CLUB / "blunt-rounds.rules"
STATS = {"M": "3⬤", "APL": "2", "GA": "1", "DF": "3", "SV": "4+", "W": "8"}
_found = cache(find)


def profile(name, cells):
    values = "".join(f"<characteristic name={quoteattr(k)}>{escape(v)}</characteristic>" for k, v in cells.items())
    return f"<profiles><profile name={quoteattr(name)}><characteristics>{values}</characteristics></profile></profiles>"


def selection(name, *parts, type="upgrade", number=1, more=""):
    heading = f'name={quoteattr(name)} type="{type}" number="{number}" {more}'
    return f"<selections><selection {heading}>{''.join(parts)}</selection></selections>"


def gun(name="⌖ Gun", rules="-", **cells):
    return profile(name, {"A": "4", "WS/BS": "3+", "D": "3/4", "SR": rules, "!": "-", **cells})


def model(name, *parts, number=1, **cells):
    return selection(name, profile(name, STATS | cells), *parts, type="model", number=number)


def ability(name, text):
    return profile(name, {"Ability": text})


def rule(name, text):
    return f"<rules><rule name={quoteattr(name)}><description>{escape(text)}</description></rule></rules>"


def keyword(name):
    return f"<categories><category name={quoteattr(name)}/></categories>"


def roster(*parts, system="Kill Team (2021)"):
    heading = f'name="Team" gameSystemName="{system}" xmlns="http://www.battlescribe.net/schema/rosterSchema"'
    return f"<roster {heading}><forces><force>{''.join(parts)}</force></forces></roster>"


def zipped(**members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name.replace("_", "."), text)
    return content.getvalue()


def imported(content, file="team.ros", game="kill-team", stubs=None):
    """The result, whose force has been seen to load."""
    found, content = _found(str(game)), content.encode() if isinstance(content, str) else content
    result = import_roster(file, content, found.game, found.base, Files(), stubs)
    added = [Source(stubs, result.stubs)] if stubs else []
    force_alone(Source("force.yaml", result.text), load_program([*found.base, *added]).book)
    return result


def warnings(result):
    return [warning.message for warning in result.findings.warnings]
