"""A thing's stats, traits and size as a scenario or a force gives them."""

from collections.abc import Mapping

from rulelang.engine.world.dice import Pool
from rulelang.engine.world.roster import Sheet
from rulelang.engine.world.values import as_data, shown
from rulelang.language.declarations import types
from rulelang.language.declarations.dice import Bands, NamedDie, face_in_words
from rulelang.language.declarations.literals import MM_PER_INCH
from rulelang.language.declarations.rulebook import Rulebook


def written_value(value: object, type: types.Type) -> object:
    if isinstance(value, Bands):
        return {int(limit) if limit == int(limit) else limit: row for limit, row in value.rows}
    if isinstance(value, Pool) and isinstance(value.sides, NamedDie):
        return [face_in_words(face, value.sides) for face in value.faces]
    return shown(value, type) if type == types.TARGET_ROLL else as_data(value)


def written_stats(
    book: Rulebook, kind: str, stats: Mapping[str, object], traits: Mapping[str, object]
) -> dict[str, object]:
    """Without those that its traits give, so that they still follow the rules."""
    given = book.stats_given_by(kind, traits)
    return {
        name: written_value(value, book.fields[kind, name].type)
        for name, value in stats.items()
        if name not in given or given[name] != value
    }


def written_traits(book: Rulebook, kind: str, traits: Mapping[str, object]) -> list[str]:
    """Without those that another counts as."""
    implied = {other for name in traits for other in book.implied(kind, name)[1:]}
    declared = (book.traits[kind, name] for name in traits if name not in implied or traits[name] is not True)
    return [f"{t.name} {shown(traits[t.name], t.value)}" if t.value else t.name for t in declared]


def written_base(sheet: Sheet) -> str:
    return f"{2 * sheet.radius * MM_PER_INCH:g}mm"
