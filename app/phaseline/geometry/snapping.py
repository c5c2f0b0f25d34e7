"""Pulling what is dragged on to the grid, or into line with other things."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from phaseline.geometry.points import Bounds, Point


class Pull(NamedTuple):
    by: Point
    guides: tuple[float | None, float | None] = (None, None)  # The x and the y that it has been lined up with.


@dataclass(frozen=True)
class Magnets:
    """The sides and middles of `boxes` pull from `reach` away. Elsewhere the grid does, unless `step` is 0."""

    step: float = 0.0
    boxes: Sequence[Bounds] = ()
    reach: float = 0.0

    def pull(self, bounds: Bounds) -> Pull:
        (x, x_guide), (y, y_guide) = (self._along(axis, bounds[axis], bounds[axis + 2]) for axis in (0, 1))
        return Pull((x, y), (x_guide, y_guide))

    def _along(self, axis: int, low: float, high: float) -> tuple[float, float | None]:
        pairs = []
        for box in self.boxes:
            sides, middle = (box[axis], box[axis + 2]), (box[axis] + box[axis + 2]) / 2
            pairs += [(side - own, side) for side in sides for own in (low, high)]
            pairs.append((middle - (low + high) / 2, middle))
        nearest = min(pairs, key=lambda pair: abs(pair[0]), default=None)
        if nearest and abs(nearest[0]) <= self.reach:
            return nearest
        return (round(low / self.step) * self.step - low if self.step else 0.0), None
