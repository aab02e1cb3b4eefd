"""Builds HTML and SVG as a tree of elements. A string is always text, never markup, so none can go unescaped."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias
from xml.etree.ElementTree import Element, tostring

__all__ = ["Content", "Element", "document", "separated", "tag"]

Content: TypeAlias = Element | str | None | Iterable["Content"]


def tag(name: str, /, *content: Content, class_: str | None = None, **attributes: str | float | None) -> Element:
    """`tag("p.note", "Hi", aria_label="A")` is `<p aria-label="A" class="note">Hi</p>`. Any None is left out."""
    name, *classes = name.split(".")
    element = Element(name)
    for key, value in attributes.items():
        if value is not None:
            element.set(key.replace("_", "-"), f"{value:.4g}" if isinstance(value, float) else str(value))
    if class_ is not None:
        classes.append(class_)
    if classes:
        element.set("class", " ".join(classes))
    _append(element, content)
    return element


def _append(parent: Element, content: Content) -> None:
    if isinstance(content, Element):
        parent.append(content)
    elif isinstance(content, str):
        if len(parent):  # ElementTree keeps the text that follows a child on that child
            parent[-1].tail = (parent[-1].tail or "") + content
        else:
            parent.text = (parent.text or "") + content
    elif content is not None:
        for part in content:
            _append(parent, part)


def separated(parts: Iterable[Content], separator: str) -> Iterator[Content]:
    for index, part in enumerate(parts):
        if index:
            yield separator
        yield part


def document(title: str, stylesheets: Iterable[Path], body: Content, policy: str | None = None) -> str:
    """The `html` element as text, with the stylesheets inside it. `policy` is a Content-Security-Policy."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy) if policy else None,
        tag("title", title),
        # CSS cannot be escaped, so it comes only from files.
        tag("style", [stylesheet.read_text(encoding="utf-8") for stylesheet in stylesheets]),
    )
    root = tag("html", head, tag("body", body), lang="en")
    return tostring(root, encoding="unicode", method="html") + "\n"
