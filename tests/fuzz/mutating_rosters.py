"""Slips in a roster: in the cells of a sheet, in the tree of a .ros, and in the bytes of any file."""

import copy
import csv
import io
import re

from lxml import etree
from mutating import ODD_TEXT

ODD_CELLS = [
    *("", "-", "0", "-1", "1.5", "1,5", "1e9", "1e999", "nan", "inf", "9" * 12, "9" * 400, "9" * 5000, "²", "٣", "½"),
    *("x2", "2x", "1000", "0+", "4+*", "4++", "3/4", "3/4/5", "/", "3-Apr", '6"', "6 cm", "10mm", "999mm", "yes", "no"),
    *("⬤", "3⬤", "⬤+▲", "0⬤", "²⬤", "+", "D6+1", "2D3", "D7", "0D6", "D6-9", "{16: 3}", "Auto", "off", "null", "~"),
    *("Keen", "Keen 0", "Keen 2, Keen 3", "Keen 1.5", "Keen ⬤", "Sure 9999999999+", 'Long 2"', "2 Keen", "Snag 2"),
    *("Snag 4+", "Snag", "SNAG", "Sn-ag", "Snag Ability", "Tough: It is hard to hurt.", ": It has no name.", "(", "()"),
    *("Walk", "Hurt", "Prone", "Yard", "Red", "Passable", "Climbing", "target", "it", "nobody", "x", "the", "a", "'s"),
    *('"', '"A"', "# A", "{Hurt}", "A: b", "A\nB", "A\\", "⚔", "(Leader)", "ß", "İ", "ǆ", "\u200d", "ann", "A" * 300),
    *("Name", "Weapon", "Count", "Base", "Unit", "Profile", "Traits", "model", "unit", "upgrade", "Word " * 300),
]
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


def _slipped(cell, others, random):
    cut, odd = random.randint(0, len(cell)), random.choice(ODD_CELLS)
    return random.choice(
        [odd, odd, f"{cell}, {odd}", random.choice(others), cell[:cut] + random.choice(ODD_TEXT) + cell[cut:]]
    )


def mutated_sheet(text, random):
    rows = list(csv.reader(io.StringIO(text)))
    cells = [cell for row in rows for cell in row]
    for _ in range(random.choice([1, 2, 4, 8])):
        row, how = random.choice(rows), random.random()
        if how < 0.1:
            rows.insert(random.randint(0, len(rows)), random.choice([[], list(row), row[:2]]))
        elif row:
            at = random.randrange(len(row))
            row[at : at + 1] = [_slipped(row[at], cells, random)] if how > 0.2 else random.choice([[], ["", row[at]]])
    csv.writer(written := io.StringIO(), delimiter=random.choice(",,;\t|")).writerows(rows)
    return written.getvalue().encode(random.choice(["utf-8"] * 8 + ["utf-8-sig", "utf-16"]))


def mutated_tree(text, random):
    root = etree.fromstring(text.encode(), etree.XMLParser(remove_comments=True))
    words = [word for node in root.iter() for word in (*node.attrib.values(), (node.text or "").strip()) if word]
    for _ in range(random.choice([1, 2, 4, 8])):
        nodes, how = list(root.iter()), random.random()
        node, donor = random.choice(nodes), random.choice(nodes)
        if how < 0.1 and node is not root:
            node.getparent().remove(node)
        elif how < 0.3 and len(donor):
            node.append(copy.deepcopy(random.choice(donor)))
        elif how < 0.35 and node.attrib:
            del node.attrib[random.choice(node.keys())]
        elif how < 0.7:
            node = random.choice([one for one in nodes if one.attrib] or nodes)
            key = random.choice([*node.keys(), "customName"])
            node.set(key, _NOT_XML.sub("", _slipped(node.get(key, ""), words, random)))
        else:
            node = random.choice([one for one in nodes if not len(one)])
            node.text = _NOT_XML.sub("", _slipped(node.text or "", words, random))
    return etree.tostring(root, encoding=random.choice(["utf-8"] * 9 + ["utf-16"]))


def mutated_bytes(content, random):
    """Most slips fall near an end, where a zip keeps its headers."""
    content = bytearray(content)
    for _ in range(random.choice([1, 1, 2, 4])):
        at = random.choice([random.randrange(50), -random.randrange(1, 90), random.randrange(len(content) + 1)])
        byte = bytes([random.choice([0, 1, 8, 255, random.randrange(256)])])
        span, new = random.choice([(1, byte)] * 6 + [(0, byte), (1, b""), (len(content), b"")])
        content[at : at + span or None] = new
    return bytes(content)
