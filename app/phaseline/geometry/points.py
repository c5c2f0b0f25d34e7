"""Points, facings and table edges. A facing is in degrees clockwise from north."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

Point = tuple[float, float]
Segment = tuple[Point, Point]
Bounds = tuple[float, float, float, float]  # west, south, east, north
Edge = Literal["north", "east", "south", "west"]

EDGES: tuple[Edge, ...] = ("north", "east", "south", "west")


def edge_after(edge: Edge, quarter_turns: int) -> Edge:
    return EDGES[(EDGES.index(edge) + quarter_turns) % 4]


def opposite(edge: Edge) -> Edge:
    return edge_after(edge, 2)


def facing_towards(edge: Edge) -> float:
    return 90.0 * EDGES.index(edge)


def heading(facing: float) -> Point:
    """One inch in the direction of a facing. Rounding keeps quarter turns exact."""
    angle = math.radians(facing)
    return round(math.sin(angle), 15), round(math.cos(angle), 15)


def shifted(point: Point, by: Point, times: float = 1.0) -> Point:
    return point[0] + by[0] * times, point[1] + by[1] * times


def between(start: Point, end: Point) -> Point:
    """The step that leads from start to end."""
    return end[0] - start[0], end[1] - start[1]


def turned(point: Point, degrees: float, about: Point = (0.0, 0.0)) -> Point:
    """A point turned clockwise."""
    sine, cosine = heading(degrees)
    x, y = between(about, point)
    return about[0] + x * cosine + y * sine, about[1] - x * sine + y * cosine


def centre_of(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def path_length(points: Sequence[Point]) -> float:
    return sum(math.dist(start, end) for start, end in pairwise(points))


def nearest_on(segment: Segment, point: Point) -> Point:
    start, along = segment[0], between(*segment)
    x, y = between(start, point)
    squared = along[0] ** 2 + along[1] ** 2
    return shifted(start, along, min(1.0, max(0.0, (x * along[0] + y * along[1]) / squared)) if squared else 0.0)


def grown(bounds: Bounds, by: float) -> Bounds:
    return bounds[0] - by, bounds[1] - by, bounds[2] + by, bounds[3] + by


def bounds_meet(a: Bounds, b: Bounds) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def joined_bounds(parts: Sequence[Bounds]) -> Bounds:
    west, south, east, north = zip(*parts, strict=True)
    return min(west), min(south), max(east), max(north)
