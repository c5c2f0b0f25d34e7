"""Units on the table: each is its bases, with one outline round them."""

from collections.abc import Collection
from functools import cached_property, lru_cache, partial
from typing import ClassVar, NamedTuple

import shapely
from PySide6.QtGui import QColor, QPainter, QPainterPath

from phaseline.geometry.bases import read_base
from phaseline.geometry.points import Bounds, Point, grown, heading, joined_bounds, shifted
from phaseline.geometry.shapes import Shape, circle, gap, shape_of
from phaseline.model.unit import BLIND_KIND, Model, Unit
from phaseline.model.units import Units
from phaseline.model.view import View
from phaseline.render.bases import base_reach, draw_base
from phaseline.render.paths import discs, draw, path_of, pen
from phaseline.render.surface import Surface
from phaseline.render.text import Type
from phaseline.render.theme import Livery, Theme, faded, mixed

OUTLINE_MARGIN = 0.22  # Inches between a unit's bases and its outline.
_LEAST_FOR_BADGES = 4.0  # Pixels an inch.


class Counter(NamedTuple):
    """A unit that is on the table."""

    unit: Unit
    models: tuple[Model, ...]
    bounds: Bounds  # Of its bases.


class Muster:
    """What drawing needs to know of all the units, worked out once for each state of the game."""

    _last: ClassVar["Muster | None"] = None

    def __init__(self, units: Units) -> None:
        self.units = units

    @classmethod
    def of(cls, view: View) -> "Muster":
        if cls._last is None or cls._last.units is not view.units:
            cls._last = cls(view.units)
        return cls._last

    @cached_property
    def armies(self) -> dict[tuple[str, str], int]:
        """The number of each (side, group), from 0, for the sides that have several groups."""
        groups: dict[str, set[str]] = {}
        for unit in self.units.values():
            if unit.group:
                groups.setdefault(unit.side, set()).add(unit.group)
        several = ((side, sorted(names)) for side, names in groups.items() if len(names) > 1)
        return {(side, name): number for side, names in several for number, name in enumerate(names)}

    @cached_property
    def counters(self) -> list[Counter]:
        standing = ((unit, placed_models(unit)) for unit in self.units.values() if unit.state == "on-table")
        return [Counter(unit, models, _bounds(models)) for unit, models in standing if models]

    def within(self, bounds: Bounds) -> list[Counter]:
        """The counters whose outlines may meet these bounds, in force-list order."""
        west, south, east, north = grown(bounds, OUTLINE_MARGIN)
        return [
            counter
            for counter in self.counters
            if (box := counter.bounds)[0] <= east and west <= box[2] and box[1] <= north and south <= box[3]
        ]


def counter_shape(unit: Unit) -> Shape:
    """The ground inside the outline round a unit's surviving bases."""
    return _hull(placed_models(unit))


def placed_models(unit: Unit) -> tuple[Model, ...]:
    return tuple(model for model in unit.models if not model.lost and model.at is not None)


def unit_at(view: View, at: Point, slack: float = 0.0) -> Unit | None:
    """The unit whose counter is within `slack` inches of a point. A base wins over an outline."""
    spot = circle(at, 0.0)
    near = (counter.unit for counter in Muster.of(view).within(grown(spot.bounds, slack)))
    hits = [unit for unit in near if gap(spot, counter_shape(unit)) <= slack]
    return min(hits, key=lambda unit: min(gap(spot, shape) for shape in unit.shapes), default=None)


def paint_units(surface: Surface, view: View, omit: Collection[str] = ()) -> None:
    """Every unit on the table but those whose keys are in `omit`. Their tags are among the labels."""
    muster, theme = Muster.of(view), surface.theme
    armies, liveries = muster.armies, {side: theme.livery(view, side) for side in view.sides}
    shown = [
        (unit, models, liveries.get(unit.side, theme.liveries[2]))
        for unit, models, _ in muster.within(surface.within(8))
        if not omit or unit.key not in omit
    ]
    with surface.saved():
        for unit, models, livery in shown:
            if len(models) > 1 or (unit.secrecy and models[0].kind != BLIND_KIND):
                dashes = {"blind": (5, 3), "hidden": (1.5, 2.5), None: ()}[unit.secrecy]
                outline = pen(faded(livery.line, 0.9), 1.5 if dashes else 1.0, dashes)
                surface.draw(_outline(models), faded(mixed(theme.plate, livery.line, 0.2), 0.6), outline)
        for unit, models, livery in shown:
            fill = livery.fills[armies.get((unit.side, unit.group), 0) % len(livery.fills)]
            paint_bases(surface, models, livery, mixed(fill, theme.ground, 0.45) if unit.secrecy == "hidden" else fill)
        if surface.lens.scale >= _LEAST_FOR_BADGES:
            for unit, models, _ in shown:
                if len(models) > 1:
                    _paint_badges(surface, unit, models)


def paint_bases(surface: Surface, models: Collection[Model], livery: Livery, fill: QColor) -> None:
    lens, colour = surface.lens, fill.rgba()
    scale = lens.scale
    for model in models:
        base = read_base(model.base)
        angle, reach = round(lens.angle(model.facing), 0 if surface.sprites is not None else 3), base_reach(base, scale)
        drawing = partial(draw_base, base=base, kind=model.kind, scale=scale, angle=angle, livery=livery, fill=fill)
        look = model.base, model.kind, scale, angle, livery.index, colour
        surface.stamp(look, *lens.xy(model.point), (reach, reach), drawing)


def _paint_badges(surface: Surface, unit: Unit, models: Collection[Model]) -> None:
    """An initial on each base that has a mark of its own. The tag spells it out."""
    marked = [model for model in models if model.marks]
    shared = unit.marks if marked else []
    for model in marked:
        if own := [mark for mark in model.marks if mark not in shared]:
            letter = own[0][:1].upper() if len(own) == 1 else str(len(own))
            x, y = surface.lens.xy(shifted(model.point, heading(model.facing), -0.36 * read_base(model.base).depth))
            surface.stamp(("badge", letter), x, y, (7, 7), partial(_draw_badge, letter=letter, theme=surface.theme))


def _draw_badge(painter: QPainter, letter: str, theme: Theme) -> None:
    draw(painter, discs([(0, 0)], 5.5), theme.gold, pen(QColor("black"), 0.8))
    Type(9, bold=True).draw(painter, 0, 0, letter, QColor("black"))


@lru_cache(maxsize=16384)
def _bounds(models: tuple[Model, ...]) -> Bounds:
    return joined_bounds([model.bounds for model in models])


@lru_cache(maxsize=4096)
def _hull(models: tuple[Model, ...]) -> Shape:
    shapes = [model.shape for model in models]
    least = min(shape.radius for shape in shapes)
    parts = [s.core.buffer(s.radius - least, quad_segs=8) if s.radius > least else s.core for s in shapes]
    return shape_of(shapely.GeometryCollection(parts).convex_hull, least + OUTLINE_MARGIN)


@lru_cache(maxsize=4096)
def _outline(models: tuple[Model, ...]) -> QPainterPath:
    hull = _hull(models)
    return path_of(hull.core.buffer(hull.radius, quad_segs=8))
