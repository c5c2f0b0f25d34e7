"""Mappings between a flat table and a picture of it."""

from collections.abc import Sequence
from typing import NamedTuple

from phaseline.geometry.points import Bounds, Point, between

Quad = tuple[Point, Point, Point, Point]


class Perspective(NamedTuple):
    """It takes x, y to (ax + by + c) / w, (dx + ey + f) / w, where w = gx + hy + 1."""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float
    g: float = 0.0
    h: float = 0.0

    def __call__(self, point: Point) -> Point:
        x, y = point
        w = self.g * x + self.h * y + 1
        return (self.a * x + self.b * y + self.c) / w, (self.d * x + self.e * y + self.f) / w


def corners_of(bounds: Bounds) -> Quad:
    """South-west, south-east, north-east and north-west."""
    west, south, east, north = bounds
    return (west, south), (east, south), (east, north), (west, north)


def is_convex(quad: Sequence[Point]) -> bool:
    """Whether a rectangle could look like this, from either side."""
    sides = [between(quad[n - 1], quad[n]) for n in range(4)]
    turns = [_cross(sides[n - 1], sides[n]) for n in range(4)]
    return min(turns) > 1e-9 or max(turns) < -1e-9


def from_rectangle(width: float, height: float, quad: Sequence[Point]) -> Perspective:
    """What takes 0,0, then width,0, width,height and 0,height to the corners of a convex quad."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = quad
    first, second, skew = (x1 - x2, y1 - y2), (x3 - x2, y3 - y2), (x0 - x1 + x2 - x3, y0 - y1 + y2 - y3)
    g, h = _cross(skew, second) / _cross(first, second), _cross(first, skew) / _cross(first, second)
    return Perspective(
        (x1 - x0 + g * x1) / width, (x3 - x0 + h * x3) / height, x0,
        (y1 - y0 + g * y1) / width, (y3 - y0 + h * y3) / height, y0,
        g / width, h / height,
    )  # fmt: skip


def seen_at(bounds: Bounds, quad: Quad, point: Point) -> Point:
    """Where a table point is in a picture that shows the corners of `bounds` at `quad`."""
    west, south, east, north = bounds
    return from_rectangle(east - west, north - south, quad)((point[0] - west, point[1] - south))


def fitted(points: Sequence[Point], pixels: Sequence[Point]) -> Perspective | None:
    """What takes table points to the pixels of a flat scan, whose y runs down; None if they do not settle it.

    Two points fix its place, scale and turn. Three that are not nearly in line also fix any stretch and shear.
    """
    if len(points) < 2:
        return None
    u, u_seen = between(points[0], points[1]), between(pixels[0], pixels[1])
    if not any(u) or not any(u_seen):
        return None
    v, v_seen = (-u[1], u[0]), (u_seen[1], -u_seen[0])
    if len(points) > 2:
        third = between(points[0], points[2])
        if abs(_cross(u, third)) > 0.05 * abs(complex(*u)) * abs(complex(*third)):
            v, v_seen = third, between(pixels[0], pixels[2])
    area = _cross(u, v)
    if _cross(u_seen, v_seen) / area >= 0:
        return None  # A scan is never a mirror image, so a point is wrongly named.
    a, d = ((u_seen[n] * v[1] - v_seen[n] * u[1]) / area for n in (0, 1))
    b, e = ((v_seen[n] * u[0] - u_seen[n] * v[0]) / area for n in (0, 1))
    (x, y), (across, down) = points[0], pixels[0]
    return Perspective(a, b, across - a * x - b * y, d, e, down - d * x - e * y)


def _cross(a: Point, b: Point) -> float:
    return a[0] * b[1] - a[1] * b[0]
