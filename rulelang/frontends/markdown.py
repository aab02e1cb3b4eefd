"""Keeps users' text as text in Markdown."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@!]|^[-+=]|:(?=\S)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^( *\d+)([.)])(?= |$)")


def escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def fenced(text: str, language: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text}\n{fence}"
