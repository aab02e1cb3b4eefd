"""The answer of `rulelang odds`: one distribution, a sweep or a ranking, for the terminal, JSON and CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from rulelang.analysis.odds import Odds
from rulelang.analysis.odds.method import Method
from rulelang.engine.program.program import Program
from rulelang.engine.prompts.prompt import Prompt
from rulelang.frontends.cli.tables import Cell, percent, show_table
from rulelang.frontends.cli.terminal import say, title
from rulelang.language import limits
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
    method: Method
    facts: dict[str, str]
    rows: list[Row] = field(default_factory=list)
    chosen: dict[str, str] = field(default_factory=dict)
    left_to_best_play: dict[str, list[str]] = field(default_factory=dict)
    stats: dict[str, str] = field(default_factory=dict)
    times: int = 1
    swept: str | None = None
    prompt: Prompt | None = None  # where the rows rank its options

    @property
    def measure(self) -> str:
        return self.rows[0].odds.measure

    @property
    def seed(self) -> int | None:
        return self.method.seed if any(row.odds.samples for row in self.rows) else None

    def as_data(self) -> dict[str, Any]:
        heading = {
            "game": self.program.name,
            "house_rules": list(self.program.book.house_rules),
            "measure": self.measure,
            "interrupted": self.method.is_interrupted,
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
        """A fraction is two columns, as a spreadsheet would take 1/6 for a date. An unasked estimate is marked."""
        first = ["option"] if self.prompt else [self.swept] if self.swept else []
        marks = ["samples"] if self.seed is not None and not isinstance(self.method.samples, int) else []
        yield [*first, self.measure, "chance", "at least", "numerator", "denominator", "mean", *marks]
        for row in self.rows:
            key = [row.label or row.key] if first else []
            last: list[Cell] = [float(row.odds.mean), *(row.odds.samples for _ in marks)]
            for value, chance, at_least in row.outcomes():
                yield [*key, value, float(chance), float(at_least), *chance.as_integer_ratio(), *last]

    def show(self) -> None:
        self._show_question()
        say()
        if self.prompt or self.swept:
            self._show_comparison()
        else:
            self._show_histogram(self.rows[0])
            say()
            self._show_mean(self.rows[0].odds)
        self._show_loops()
        self._show_sampling()
        if self.method.is_interrupted:
            say("Interrupted. This is what there was so far.")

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
        likeliest = max(row.odds.distribution.values(), default=1)
        lines = [
            (self._value(value), percent(chance), percent(at_least), "#" * round(_BAR * chance / likeliest))
            for value, chance, at_least in row.outcomes()
        ]
        rest = [("the rest", f"{float(row.odds.remainder):.1e}", "", "")] if row.odds.remainder else []
        show_table((self.measure, "Chance", "At least", ""), [*lines, *rest], left=(3,))

    def _value(self, value: float | Fraction) -> str:
        return ("yes" if value else "no") if self.is_yes_or_no else f"{float(value):.10g}"

    def _mean(self, mean: float | Fraction) -> str:
        return percent(min(1, max(0, mean))) if self.is_yes_or_no else f"{float(mean):.3f}"

    def _exactness(self, odds: Odds) -> str:
        return " to ".join(map(self._mean, odds.interval)) if odds.interval else str(odds.mean)

    def _show_mean(self, odds: Odds) -> None:
        mean = (f"{'Chance' if self.is_yes_or_no else 'Mean'} {self._mean(odds.mean)}", "bold")
        how = "with a 95% interval of" if odds.interval else "exactly" if odds.is_exact else "or"
        say(mean, f", {how} {self._exactness(odds)}")

    def _show_comparison(self) -> None:
        def extremes(odds: Odds) -> list[str]:
            ends = [self._value(pick(odds.distribution, default=odds.mean)) for pick in (min, max)]
            return [] if self.is_yes_or_no else ends

        figures = ["Chance"] if self.is_yes_or_no else ["Mean", "Least", "Most"]
        lines = [
            [row.label or row.key or "", self._mean(row.odds.mean), *extremes(row.odds), self._exactness(row.odds)]
            for row in self.rows
        ]
        kinds = dict.fromkeys(_kind_of(row.odds) for row in self.rows)
        headings = [self.swept or "Option", *figures, " or ".join(kinds).capitalize()]
        show_table(headings, lines, left=(0, len(figures) + 1))

    def _show_loops(self) -> None:
        if remainder := max(row.odds.remainder for row in self.rows):
            rare = f"Values with a chance below 1 in {1 / limits.ODDS_CUT:,.0f} are not listed"
            say(f"{rare}. Together they have {'at most ' * (len(self.rows) > 1)}{float(remainder):.1e}.")
        if unfollowed := max((row.odds.unfollowed for row in self.rows if not row.odds.is_exact), default=0):
            say(f"The rolls can go on without end. Plays with a chance of {unfollowed:.0e} in all were not followed.")

    def _show_sampling(self) -> None:
        if samples := [row.odds.samples for row in self.rows if row.odds.samples]:
            how_many = f"{'at least ' * (len(set(samples)) > 1)}{counted(min(samples), 'sample')}"
            say(f"Estimated from {how_many} with seed {self.seed}.")
            if self.method.samples == "auto" and not self.method.is_interrupted:
                say("The exact odds would take long. --exact insists on them, and --samples N plays N times.")
        if any(row.odds.guessed for row in self.rows):
            say("Some choices were too large to play best, and were guessed. The interval leaves that out.")


def _kind_of(odds: Odds) -> str:
    return "95% interval" if odds.interval else "exactly" if odds.is_exact else "fraction"
