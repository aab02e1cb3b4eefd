"""The answer of `rulelang odds`: one distribution, a sweep or a ranking, for the terminal, JSON and CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from rulelang.analysis.odds import Odds
from rulelang.engine.program.program import Program
from rulelang.engine.prompts.prompt import Prompt
from rulelang.frontends.cli.tables import Cell, percent, show_table
from rulelang.frontends.cli.terminal import say, title
from rulelang.language.diagnostics import counted, listed

_BAR = 30


class Row(NamedTuple):
    key: str | None  # the swept stat's value, or the option's id
    odds: Odds
    label: str | None = None

    def outcomes(self) -> Iterator[tuple[int | float, Fraction, Fraction]]:
        """Each value, its chance, and the chance of that much or more."""
        at_least = Fraction(1)
        for value, chance in self.odds.distribution.items():
            yield value if isinstance(value, int) else float(value), chance, at_least
            at_least -= chance

    def as_data(self) -> dict[str, Any]:
        data = self.odds.as_data()
        for entry, (_, _, at_least) in zip(data["distribution"], self.outcomes(), strict=True):
            entry["at_least"] = float(at_least)
        return data


@dataclass
class Report:
    program: Program
    subject: str  # the action or the step
    side: str  # which raises the measure
    is_yes_or_no: bool
    rows: list[Row]
    chosen: dict[str, str] = field(default_factory=dict)
    left_to_best_play: dict[str, list[str]] = field(default_factory=dict)
    stats: dict[str, str] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)
    times: int = 1
    seed: int | None = None
    swept: str | None = None
    prompt: Prompt | None = None  # where the rows rank its options

    @property
    def measure(self) -> str:
        return self.rows[0].odds.measure

    def as_data(self) -> dict[str, Any]:
        heading = {
            "game": self.program.name,
            "house_rules": list(self.program.book.house_rules),
            "measure": self.measure,
        }
        asked = ("subject", "side", "chosen", "left_to_best_play", "stats", "facts", "times", "seed")
        return {**heading, **{name: getattr(self, name) for name in asked}, **self._answer()}

    def _answer(self) -> dict[str, Any]:
        if self.prompt:
            ranked = [{"id": row.key, "label": row.label, "odds": row.as_data()} for row in self.rows]
            return {"best": {"prompt": self.prompt.text, "side": self.prompt.side, "options": ranked}}
        if self.swept:
            return {"sweep": {"stat": self.swept, "rows": [{"value": r.key, "odds": r.as_data()} for r in self.rows]}}
        return {"odds": self.rows[0].as_data()}

    def rows_for_csv(self) -> Iterator[Sequence[Cell]]:
        """A fraction is two columns, as a spreadsheet would take 1/6 for a date."""
        first = ["option"] if self.prompt else [self.swept] if self.swept else []
        yield [*first, self.measure, "chance", "at least", "numerator", "denominator", "mean"]
        for row in self.rows:
            key = [row.label or row.key] if first else []
            for value, chance, at_least in row.outcomes():
                yield [*key, value, float(chance), float(at_least), *chance.as_integer_ratio(), float(row.odds.mean)]

    def show(self) -> None:
        self._show_question()
        say()
        if self.prompt or self.swept:
            self._show_comparison()
        else:
            self._show_histogram(self.rows[0])
            say()
            self._show_mean(self.rows[0].odds)
        self._show_sampling()

    def _show_question(self) -> None:
        what = f"the rest of {self.subject}" if self.prompt else self.subject
        repeats = f", {self.times} times in a row" if self.times > 1 else ""
        say((f"{title(self.program)}: {self.measure} from {what}{repeats}", "bold"))
        if settled := [f"{name}: {value}" for name, value in (*self.chosen.items(), *self.stats.items())]:
            say(", ".join(settled))
        for question, answer in self.facts.items():
            say(f"{question} {answer}")
        if self.prompt:
            say(f"{self.prompt.text}. The best for {self.prompt.side} comes first.")
        left = [f"{name} ({listed(values, most=6)})" for name, values in self.left_to_best_play.items()]
        say((f"Left to best play: {listed([*left, 'any choice along the way'], 'and')}.", "dim"))
        say((f"{self.side} plays to raise {self.measure}, and any other side to lower it.", "dim"))

    def _show_histogram(self, row: Row) -> None:
        likeliest = max(row.odds.distribution.values())
        lines = [
            (self._value(value), percent(chance), percent(at_least), "#" * round(_BAR * chance / likeliest))
            for value, chance, at_least in row.outcomes()
        ]
        show_table((self.measure, "Chance", "At least", ""), lines, left=(3,))

    def _value(self, value: float | Fraction) -> str:
        return ("yes" if value else "no") if self.is_yes_or_no else f"{float(value):.10g}"

    def _mean(self, mean: float | Fraction) -> str:
        return percent(min(1, max(0, mean))) if self.is_yes_or_no else f"{float(mean):.3f}"

    def _exactness(self, odds: Odds) -> str:
        return " to ".join(map(self._mean, odds.interval)) if odds.interval else str(odds.mean)

    def _show_mean(self, odds: Odds) -> None:
        mean = (f"{'Chance' if self.is_yes_or_no else 'Mean'} {self._mean(odds.mean)}", "bold")
        say(mean, f", {'with a 95% interval of' if odds.interval else 'exactly'} {self._exactness(odds)}")

    def _show_comparison(self) -> None:
        def extremes(odds: Odds) -> list[str]:
            return [] if self.is_yes_or_no else [self._value(pick(odds.distribution)) for pick in (min, max)]

        figures = ["Chance"] if self.is_yes_or_no else ["Mean", "Least", "Most"]
        lines = [
            [row.label or row.key or "", self._mean(row.odds.mean), *extremes(row.odds), self._exactness(row.odds)]
            for row in self.rows
        ]
        headings = [self.swept or "Option", *figures, "95% interval" if self.rows[0].odds.interval else "Exactly"]
        show_table(headings, lines, left=(0, len(figures) + 1))

    def _show_sampling(self) -> None:
        if samples := self.rows[0].odds.samples:
            say(f"Estimated from {counted(samples, 'sample')} with seed {self.seed}.")
        if any(row.odds.guessed for row in self.rows):
            say("Some choices were too large to play best, and were made at random. The interval leaves that out.")
