"""The bodies that the API takes."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Discriminator, Field, Tag

from rulelang.analysis.bots import NAMES
from rulelang.files import saves
from rulelang.files.rules import shipped_games
from rulelang.frontends.http.openapi import described_by
from rulelang.language import limits

Name = Annotated[str, Field(min_length=1, max_length=limits.LINE_LENGTH)]
Inches = Annotated[float, Field(ge=-limits.LARGEST_NUMBER, le=limits.LARGEST_NUMBER)]
Point = Annotated[list[Inches], Field(min_length=2, max_length=3, description="Inches east, north and perhaps up.")]
Seed = Annotated[int, Field(ge=-(2**63), lt=2**63)]
BotName = Annotated[str, Field(json_schema_extra={"enum": list(NAMES)})]
Save = Annotated[dict[str, Any], described_by("save")]


def _example(**fields: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [{"game": game, **fields} for game in shipped_games()[:1]]})


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Answer(Body):
    answer: Any
    """What the prompt `expects`: an option's id, a list of ids, faces, a number, a point or a list of points.
    An action can come with its parameters, as {"action": ..., "target": ...}."""


class SetValue(Body):
    thing: Name
    """The id of a side, unit, model, piece or marker; or "game"."""
    name: Name
    """The name of some state of that thing."""
    value: Any


class Put(Body):
    thing: Name
    """The id of a model or a marker."""
    at: Point | Name
    """A point, "off" or "removed"; or "on" where the table has no coordinates."""


class Turn(Body):
    thing: Name
    """The id of a model."""
    facing: Any
    """A compass point, degrees from east toward north, or a point to face."""


def _kind_of_edit(edit: object) -> str:
    """So that a body with a wrong field is faulted as the kind that it was meant for, and not as every kind."""
    keys = edit if isinstance(edit, dict) else ()
    return "put" if "at" in keys else "turn" if "facing" in keys else "set"


def _kind_of_step(step: object) -> str:
    return _kind_of_edit(step) if isinstance(step, dict) and "thing" in step else "answer"


Step = Annotated[
    Annotated[Answer, Tag("answer")]
    | Annotated[SetValue, Tag("set")]
    | Annotated[Put, Tag("put")]
    | Annotated[Turn, Tag("turn")],
    Discriminator(_kind_of_step),
]


class Versioned(Body):
    version: int
    """The version that this is for, from the latest state that this token was given."""


class AnswerRequest(Versioned, Answer):
    pass


class SetRequest(Versioned, SetValue):
    pass


class PutRequest(Versioned, Put):
    pass


class TurnRequest(Versioned, Turn):
    pass


EditRequest = Annotated[
    Annotated[SetRequest, Tag("set")] | Annotated[PutRequest, Tag("put")] | Annotated[TurnRequest, Tag("turn")],
    Discriminator(_kind_of_edit),
]


class UndoRequest(Versioned):
    confirm: bool = False
    """Go ahead even if it takes back a roll, a draw or a reveal."""


class Rules(Body):
    """Names are those of `files` and of the shipped files. None is ever looked for on the host's disk."""

    model_config = _example()

    game: Name | None = None
    """A shipped game, or a folder or a rules file in `files`. Not needed with a `scenario`, which names its own."""
    scenario: Name | None = None
    """The name of a scenario file. By default, the game's battle.yaml."""
    house_rules: list[Name] = Field([], max_length=limits.THINGS)
    """Names of files, or of house rules that come with the game, in order."""
    files: dict[Name, str] = Field({}, max_length=limits.THINGS)
    """Text by name: rules, house rules, scenarios and forces. One with a shipped file's name replaces it."""


class Position(Rules):
    """A scenario or a save, and what has been played from it."""

    model_config = _example(lead_in=True)

    save: Save | None = None
    """In place of `game`, `scenario`, `house_rules`, `files`, `seed` and `dice`."""
    seed: Seed | None = None
    """By default random for a game that is kept, and 1 otherwise."""
    dice: saves.Dice | None = None
    """With "manual", every roll and draw is a prompt. By default "auto"."""
    ignore_limits: bool = False
    """Go on even if a force breaks one of the rules' limits."""
    lead_in: bool = False
    """Let a random bot play until a model is about to act. This comes before `steps`."""
    set_up: bool = False
    """As `lead_in`, but the bot also stops when the first round begins."""
    steps: list[Step] = []
    """Answers and referee's edits, made in order."""
    history: list[saves.Answer] = []
    """A save's history, to play again first under these files, which may have been edited since."""
    corrections: list[Name] | None = None
    """Those of the save that `history` is from. By default, all."""
    partial: bool = False
    """Drop the end of `history` where it no longer fits."""


class Named(Rules):
    model_config = _example(name="a rule's name")

    name: Name
    """Of a rule, card, action, step, term, stat or house rule; or FILE:LINE."""


class CardOf(Rules):
    model_config = _example(format="markdown", full=False)

    format: Literal["html", "markdown"] = "html"
    full: bool = False
    """Every line of the rules, and not just what players need at the table."""


class PositionAction(Position):
    model_config = _example(lead_in=True, action="an action's name", choices={})

    action: Name
    choices: dict[Name, str | int] = {}
    """What the action chooses, such as its target. The rest are the first that are legal."""


class NewGame(Position):
    model_config = _example(dice="auto", bots={})

    bots: dict[Name, BotName] = {}
    """The bot for each side that has one."""


class Text(Body):
    text: str = Field(max_length=limits.FILE_BYTES)
    """One rules file. It may have mistakes."""


class Roster(Rules):
    """A BattleScribe roster or a CSV file, as `text` or as `base64`, and the rules that it is for."""

    model_config = _example(name="team.csv", text="Name,...")

    name: Name = "roster"
    """The file's name, for messages. A force from a CSV file is named after it."""
    text: str | None = None
    base64: Base64Bytes | None = None
    """The file's bytes, which a .rosz needs."""
    stubs: bool = False
    """Start a house rule, abilities.rules, for what the game lacks. The force then loads only with it."""


class Cursor(Body):
    files: dict[Name, str] = Field(max_length=limits.THINGS)
    """The game's rules and then its house rules, in order. They may have mistakes."""
    file: Name
    line: int = Field(ge=1)
    column: int = Field(ge=1)
    last_good: str | None = None
    """The file as it last loaded, which stands in for a line that is half typed."""


class Title(Body):
    name: Name
    """Such as Mud Run."""


class GameFiles(Body):
    folder: Name
    """The folder, among the names in `files`, that holds the game's own files."""
    files: dict[Name, str] = Field(max_length=limits.THINGS)


class OpenGame(GameFiles):
    id: Name
    """The client's name for it."""
    title: Name
    rules: list[Name] = Field(min_length=1)


class Picked(Body):
    files: dict[Name, str] = Field({}, max_length=limits.THINGS)
    """Text by name. Names that all start with one folder are that folder."""
    archive: Base64Bytes | None = None
    """In place of `files`: a zip file of a game's folder."""
    beside: list[OpenGame] = Field([], max_length=limits.THINGS)
    """The client's games. The first gets the files that belong to no other."""


class FileChange(Body):
    name: Name
    """Within the folder."""
    text: Annotated[str, Field(max_length=limits.FILE_BYTES)] | None
    """Null deletes the file."""
    was: str | None
    """What the file is believed to hold, or null if there should be none."""


class Drag(Body):
    thing: Name
    at: Point
    within: float = Field(ge=0, le=limits.LARGEST_NUMBER)
    """How many inches the point may be moved."""
    waypoints: list[Point] = Field([], max_length=limits.THINGS)
    floor: Inches | None = None
    """Where floors give a choice, the one nearest to this elevation is meant. By default, the thing's own."""


class Viewpoint(Body):
    model: Name
    at: Point | None = None
    """Measure from here instead, as while the model is dragged."""


class PathQuestion(Body):
    path: Any
    """A destination or a list of waypoints; or a place, at a prompt for one."""


class OddsQuestion(Body):
    action: Name
    """An action on offer, or a step."""
    measure: Name | None = None
    """By default, the first that fits the action."""
    choices: dict[Name, str | int] = {}
    """What the action chooses, such as its target. The rest are played best."""
    times: int = Field(1, ge=1)
    stats: dict[Name, str | int | float] = {}
    """Values in place of printed ones, as in {"target's Armour": 3}."""
    facts: dict[Name, str | int | float | list[str]] = {}
    """Answers to the questions of a table without coordinates, by their text."""
    samples: int | None = Field(None, ge=1)
    """Estimate from this many trials, in place of exact odds."""
    exact: bool = False
    """Never estimate. Without it, a question that is too large to be quick gets an estimate."""


class PositionOdds(OddsQuestion, Position):
    model_config = _example(lead_in=True, action="an action's name", choices={})
