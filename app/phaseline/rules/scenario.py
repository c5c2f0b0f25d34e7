"""A scenario: sides, zones, objectives and steps, and the rule blocks that give them meaning."""

from typing import Annotated, Any, Literal

import msgspec

from phaseline.geometry.lengths import LengthUnit
from phaseline.geometry.points import Edge
from phaseline.model.chart import AreaPlan
from phaseline.model.table import Table
from phaseline.model.value import Value
from phaseline.model.zones import Length, Reach, Zone
from phaseline.rules.block import Count, SideName
from phaseline.rules.blocks import AnyBlock
from phaseline.rules.campaign.blocks import CampaignBlock

Id = Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9-]{0,39}\Z")]
Title = Annotated[str, msgspec.Meta(min_length=1)]


class ScenarioTable(Value, frozen=True):
    width: Length = 72.0
    depth: Length = 48.0
    map: str = ""  # The shipped map that dresses it.
    centre_line: bool = False


class ScenarioSide(Value, frozen=True):
    id: Id
    name: Title
    edge: Edge | None = None  # None if it is chosen in play.
    role: str | None = None
    score: Count = 0
    sample: tuple[str, ...] = ()  # Shipped force lists; several become its groups.


class Step(Value, frozen=True):
    id: Id
    title: Title
    side: SideName = ""  # Whose set-up step it is.
    waits: bool = False  # It never passes by itself (G-11).
    text: str = ""  # The prompt, when no block asks anything.


class ObjectiveSpot(Value, frozen=True):
    """`inset` from an edge and `along` it from the south-west, so that it fits any table."""

    name: str
    edge: Edge = "south"
    inset: Reach = "50%"
    along: Reach = "50%"
    radius: Length = 3.0


class OptionChoice(Value, frozen=True):
    id: str
    label: str
    value: Any


class Option(Value, frozen=True):
    """A figure that players may change for one game. Its default stands where `sets` points."""

    id: Id
    label: str
    sets: str  # A path of keys and ids, such as `blocks.breakthrough.with-reserves`.
    choices: tuple[OptionChoice, ...] = ()


class Ruling(Value, frozen=True):
    """A ruling on the scenario's own figures, which no block states."""

    text: str
    rule: str = ""
    section: Literal["Set-up", "Play", "Reserves", "Victory"] = "Set-up"


class Scenario(Value, frozen=True):
    id: Id
    title: Title
    sides: tuple[ScenarioSide, ScenarioSide]
    turn: Annotated[tuple[Step, ...], msgspec.Meta(min_length=1)]
    summary: str = ""
    credit: str = ""
    table: ScenarioTable = ScenarioTable()
    units: LengthUnit | None = None  # None leaves it to the map.
    referee: Literal["strict", "advise"] = "strict"
    minutes: Count = 0  # The agreed length of the game, if there is one.
    unit_word: str = "unit"
    model_word: str = "model"
    score_word: str = "point"
    commanders: tuple[str, ...] = ()  # Units with these traits do not count towards shares, strength or scores.
    bases: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it). By kind, where a force list gives none.
    moves: dict[str, float] = {}  # noqa: RUF012 (the same). By kind, suggested for new rows of a force list.
    marks: tuple[str, ...] = ()  # Offered for one click, besides those that its blocks know.
    zones: tuple[Zone, ...] = ()
    objectives: tuple[ObjectiveSpot, ...] = ()
    areas: tuple[AreaPlan, ...] = ()  # A campaign's chart.
    sheets: dict[str, Table] = {}  # noqa: RUF012 (the same). Those that the areas name; filled in as a game is made.
    set_up: tuple[Step, ...] = ()
    shared_turns: bool = False
    round_end: tuple[Step, ...] = ()  # After both sides' turns.
    blocks: tuple[AnyBlock | CampaignBlock, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    options: tuple[Option, ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.set_up + self.turn + self.round_end

    @property
    def has_secrets(self) -> bool:
        return any(block.keeps_secrets for block in self.blocks)

    @property
    def usual_marks(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.marks, *(mark for block in self.blocks for mark in block.marks()))))

    def step(self, step_id: str) -> Step:
        return next(step for step in self.steps if step.id == step_id)
