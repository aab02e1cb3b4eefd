"""The bodies that the API gives. What the engine already writes as plain data is described by schemas/."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict

from rulelang.analysis.highlighting import Kind
from rulelang.files import kinds
from rulelang.frontends.http.openapi import described_by

Data = dict[str, Any]
View = Annotated[Data, described_by("view")]
Event = Annotated[Data, described_by("event")]
Reason = Annotated[Data, described_by("prompt", "reason")]
Diagnostic = Annotated[Data, described_by("diagnostic")]
Point = tuple[float, float, float]
Code = Literal[
    "bad_request",
    "bad_token",
    "forbidden",
    "not_found",
    "stale",
    "unconfirmed",
    "too_large",
    "illegal",
    "mistakes",
    "no_odds",
    "too_slow",
    "unavailable",
]


class Reply(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)


class Problem(Reply):
    """Every refusal. Nothing has changed."""

    error: Code
    message: str
    reasons: list[Reason] = []
    """With "illegal": the clauses that refuse it."""
    diagnostics: list[Diagnostic] = []
    """With "mistakes": each mistake in rules, a scenario or a save."""
    crosses: list[Event] = []
    """With "unconfirmed": the rolls, draws and reveals that the undo would take back."""
    question: str | None = None
    """With "no_odds": what has to be answered in `facts`."""


class ShippedGame(Reply):
    game: str
    title: str
    rules: list[str]
    house_rules: list[str]
    battle: str
    """The sample battle."""
    scenarios: list[str]
    """Any other battles."""
    positions: list[str]
    """Scenarios that begin with a model about to act."""
    files: dict[str, str]
    """The text of all of these, and of the forces."""


class OwnGame(ShippedGame):
    folder: str
    """Where its new files go."""
    save: Annotated[Data, described_by("save")] | None = None
    """If it came from a save: that, with these names for its files."""


class Left(Reply):
    """A file that was not opened."""

    name: str
    why: str


class Placed(Reply):
    picked: str
    kind: kinds.Kind
    game: str
    """A shipped game, or the `id` of one of the client's."""
    name: str
    """Its name in that game. If the game has a file of that name, this is another version of it."""


class Opened(Reply):
    games: list[OwnGame] = []
    files: list[Placed] = []
    left: list[Left] = []


class Served(Reply):
    path: str
    stamp: str
    game: OwnGame | None
    """Null if nothing has changed."""
    left: list[Left] = []


class Shipped(Reply):
    games: list[ShippedGame]
    bots: list[str]


class Checked(Reply):
    ok: bool
    """There are no errors, though there may be warnings."""
    diagnostics: list[Diagnostic]


class Imported(Reply):
    diagnostics: list[Diagnostic]
    """Warnings: what was left out, and what was assumed."""
    game: str
    models: int
    force: Annotated[Data, described_by("force")]
    text: str
    """The force as a YAML file."""
    lacking: list[Annotated[Data, described_by("import", "lack")]]
    unplaced: list[Annotated[Data, described_by("import", "unplaced")]]
    stubs: str | None
    """The text of the house rule, if it was asked for."""


class Explained(Reply):
    explanations: list[Annotated[Data, described_by("explain", "explanation")]]
    """One for each thing that has the name."""


class Card(Reply):
    text: str
    """A whole web page, or Markdown."""


class Traced(Reply):
    trace: Annotated[Data, described_by("explain", "trace")]


class State(Reply):
    version: int
    """It rises whenever the game changes in a way that this token may know of. Each token counts on its own."""
    may_answer: bool
    """Whether this token may answer the prompt."""
    may_undo: bool
    """Whether this token may take back the last answer, though that may need `confirm`."""
    bots: dict[str, str]
    """The bot for each side that has one."""
    stalled: list[Diagnostic]
    """A mistake in the rules, such as an endless loop, that stops a bot from answering."""
    view: View


class Tokens(Reply):
    host: str
    seats: dict[str, str]
    """For each side that no bot plays."""
    spectator: str


class Created(Reply):
    id: str
    tokens: Tokens
    """These are given only once."""


class Events(Reply):
    events: list[Event]
    reset: bool
    """Events given earlier have been undone. Drop them all: `events` is the whole log."""
    cursor: str
    """Send this next time."""
    version: int


class Force(Reply):
    side: str
    file: str
    """A name for the file."""
    text: str
    """A force file, for the `files` of the next game."""


class Forces(Reply):
    forces: list[Force]


class MoveTerms(Reply):
    model: str
    allowance: float | Literal["unlimited"]
    """Inches."""
    must: list[str]
    """The clauses that the end of the move must meet."""


class UnitMoveTerms(Reply):
    unit: str
    allowances: dict[str, float | Literal["unlimited"]]
    """Inches, for each model."""
    must: list[str]
    """The clauses that the unit must meet once all its models have moved."""


class Action(Reply):
    name: str
    status: Literal["legal", "illegal", "depends"]
    options: list[Data]
    """Each way to pick its parameters that is legal, or may be."""
    questions: list[str]
    """What a status of "depends" hangs on."""
    reasons: list[Reason]
    measures: list[str]
    """What odds can be asked for."""
    move: MoveTerms | None
    """For a legal action that begins with a move, on a table with coordinates."""
    unit_move: UnitMoveTerms | None = None
    """Likewise, for one that begins with a unit's move."""


class Actions(Reply):
    actions: list[Action]
    """Every action of the acting model, legal or not. Empty unless the prompt is a choice of action."""
    view: View


class Route(Reply):
    model_config = ConfigDict(json_schema_extra={"required": ["path", "cost"]})

    path: list[Point]
    """The waypoints after the start; or the one point of a place."""
    cost: float | None = None
    """Inches of the allowance that a move would use."""
    outline: list[tuple[float, float]] | None = None
    """Only for a piece: its corners, where it would be placed."""
    templates: list[list[tuple[float, float]]] | None = None
    """Only for a point that is chosen: the outline of each template that it would lay, if it does not scatter."""


class Area(Reply):
    polygons: list[list[list[tuple[float, float]]]]
    """Where the centre may be. Each polygon is an outline and then its holes, and each of those a list of corners."""


class Snapped(Reply):
    at: tuple[float, float]
    elevation: float
    """Of what the thing would stand on there. Give it as a point's third number, to name that floor."""


class UnitRoute(Reply):
    paths: dict[str, list[Point]]
    """The waypoints of each model that moves; or the one point of each model's place."""
    costs: dict[str, float] | None = None
    """For a move, the inches that each of those models would use."""


class Seen(Reply):
    id: str
    distance: float
    """Inches between the nearest edges."""
    visible: bool


class Sight(Reply):
    model: str
    others: list[Seen]
    """Every other model on the table, the nearest first."""


class Token(Reply):
    line: int
    column: int
    length: int
    kind: Kind


class Highlighted(Reply):
    tokens: list[Token]


class Completion(Reply):
    text: str
    """With its holes in brackets."""
    kind: str
    detail: str
    column: int
    """It replaces the text from here to the cursor."""


class Completions(Reply):
    completions: list[Completion]


class Meaning(Reply):
    name: str
    what: str
    text: str
    """The lines that declare it."""
    notes: list[str]
    assumptions: list[str]


class Place(Reply):
    file: str
    line: int
    column: int


class Meanings(Reply):
    meanings: list[Meaning]
    declared: list[Place]


class Graph(Reply):
    game: str
    phases: Annotated[list[Data], described_by("graph", "phases")]
    actions: Annotated[list[Data], described_by("graph", "actions")]
    edges: Annotated[list[Data], described_by("graph", "edges")]


class Outcome(Reply):
    value: int | float
    chance: float
    fraction: str


class Odds(Reply):
    measure: str
    mean: float
    mean_fraction: str
    interval: tuple[float, float] | None
    """For a sample, a 95% interval for the mean."""
    exact: bool
    """Whether the mean is."""
    samples: int | None
    """Null unless it is an estimate."""
    guessed: bool
    """Whether sampling had to guess at some choices."""
    unfollowed: float
    """Where rolls can go on without end: the chance of the plays that were not followed."""
    cut: float | None
    """There, the chance below which a value is not listed."""
    remainder: float
    """The chance of all the values that are not listed."""
    distribution: list[Outcome]
