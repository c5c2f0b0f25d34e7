"""Zones as a scenario or a map writes them, and as they lie on one table."""

from typing import Annotated, Literal

import msgspec
import shapely

from phaseline.geometry.lengths import LONGEST, LengthUnit, to_inches
from phaseline.geometry.points import Edge, Point, Segment
from phaseline.geometry.shapes import Shape, polygon, shape_of
from phaseline.model.value import Value

Figure = Annotated[float, msgspec.Meta(ge=0, le=LONGEST)]
ZoneKind = Literal["deployment", "entry", "area"]
SideEdge = Literal["own", "enemy", "left", "right", "north", "east", "south", "west"]


class BothFigures(Value, frozen=True):
    """A rule that reads 12″ or 30 cm, not 30.48."""

    inches: Figure = msgspec.field(name="in")
    cm: Figure


Length = Figure | BothFigures  # A bare figure is in inches.
Reach = Length | Annotated[str, msgspec.Meta(pattern=r"^(100|\d{1,2}(\.\d+)?)%$")]  # Or a share: "50%".


def inches(length: Reach, unit: LengthUnit, whole: float = 0.0) -> float:
    """A scenario's figure in a game measured in `unit`. A percentage is a share of `whole`."""
    if isinstance(length, str):
        return whole * float(length[:-1]) / 100
    if isinstance(length, BothFigures):
        return length.inches if unit == "in" else to_inches(length.cm, "cm")
    return length


class Band(Value, frozen=True):
    """A strip along an edge, so that a zone fits any table.

    It is `depth` deep, or stops `from_centre` short of the centre line. `start` and `end` run from the side's left
    along its own or the enemy's edge, from its own edge along a flank, and from the south-west along a compass edge.
    """

    edge: SideEdge = "own"
    depth: Reach | None = None
    from_centre: Length | None = None
    start: Reach = 0.0
    end: Reach = "100%"


class Zone(Value, frozen=True):
    """Bands, or an outline of `points`. With no `side`, every side has its own."""

    name: str
    label: str = ""
    kind: ZoneKind = "deployment"
    side: str = ""  # A side's id, its role, or the edge that it owns.
    bands: tuple[Band, ...] = ()
    points: tuple[Point, ...] = ()
    locked: bool = False


class Dimension(Value, frozen=True):
    """A distance that a rule names, to be drawn as a dimension line."""

    start: Point
    end: Point


class Strip(Value, frozen=True):
    """One band on a table."""

    edge: Edge
    along: Segment  # Its stretch of the table's edge.
    depth: float
    from_centre: float | None = None


class Area(Value, frozen=True):
    """A zone as it lies on one table. An entry is its strips' stretches of edge; their depth is only for drawing."""

    name: str
    label: str
    kind: ZoneKind
    side: str | None  # None if it is nobody's, or the sides have not yet chosen edges.
    outlines: tuple[tuple[Point, ...], ...]
    strips: tuple[Strip, ...] = ()
    dimensions: tuple[Dimension, ...] = ()
    sheets: tuple[str, ...] = ()  # On hexes, it may be whole sheets.

    @property
    def shape(self) -> Shape:
        parts = [polygon(outline) for outline in self.outlines]
        return parts[0] if len(parts) == 1 else shape_of(shapely.union_all([part.core for part in parts]))
