"""What can be seen from a point, past things that block the view."""

import math
from collections.abc import Iterable
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from phaseline.geometry.points import Bounds, Point, between, shifted
from phaseline.geometry.shapes import Shape


def hidden_from(eye: Point, blockers: Iterable[Shape], bounds: Bounds) -> BaseGeometry:
    """The ground within `bounds` that is out of sight. One sees into a blocker and out of it, but not through it."""
    far = 2 * (math.dist(bounds[:2], bounds[2:]) + math.dist(eye, bounds[:2]))
    shadows = []
    for blocker in blockers:
        ground = blocker.core.buffer(blocker.radius, quad_segs=16) if blocker.radius else blocker.core
        if shapely.intersects_xy(ground, *eye):
            continue
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(ground.simplify(0.005)))):
            corners = [(x, y) for x, y in shapely.get_coordinates(ring).tolist()]
            shadows += [shadow for a, b in pairwise(corners) if (shadow := _behind(eye, a, b, far))]
    return shapely.union_all(shadows, grid_size=1e-6).intersection(shapely.box(*bounds))


def _behind(eye: Point, a: Point, b: Point, far: float) -> BaseGeometry | None:
    """The shadow of one side of an anticlockwise outline, if a sight line leaves the outline by it."""
    (ax, ay), (bx, by) = between(eye, a), between(eye, b)
    if ax * by - ay * bx <= 1e-9:
        return None
    first, last = math.atan2(ay, ax), math.atan2(by, bx)
    to_a, to_b = far + 2 * math.hypot(ax, ay), far + 2 * math.hypot(bx, by)
    # An outer ray depends on its corner alone, so neighbouring shadows share it exactly and leave no crack.
    # The middle one keeps a wide shadow deep.
    rays = (last, to_b), (first + (last - first) % math.tau / 2, max(to_a, to_b)), (first, to_a)
    outline = shapely.Polygon([a, b, *(shifted(eye, (math.cos(ray), math.sin(ray)), reach) for ray, reach in rays)])
    return outline if outline.is_valid else None
