"""Lines, columns and blocks of bases."""

import math
from collections.abc import Sequence
from typing import Literal

from phaseline.geometry.bases import Base
from phaseline.geometry.points import Point, between, centre_of, shifted, turned

Formation = Literal["line", "column", "block"]

_SPACING = 0.25
_LONGEST_LINE = 5


def usual_formation(count: int) -> Formation:
    return "line" if count <= _LONGEST_LINE else "block"


def form_up(bases: Sequence[Base], formation: Formation, centre: Point, facing: float) -> list[Point]:
    """A position for each base, front rank first and left to right, with their mean at `centre`."""
    files = {"line": len(bases), "column": 1, "block": math.ceil(math.sqrt(len(bases) * 1.5))}[formation]
    spots: list[Point] = []
    front = 0.0
    for first in range(0, len(bases), files):
        rank = bases[first : first + files]
        left = -(sum(base.width for base in rank) + _SPACING * (len(rank) - 1)) / 2
        depth = max(base.depth for base in rank)
        for base in rank:
            spots.append((left + base.width / 2, front - depth / 2))
            left += base.width + _SPACING
        front -= depth + _SPACING
    middle = centre_of(spots)
    return [shifted(centre, turned(between(middle, spot), facing)) for spot in spots]
