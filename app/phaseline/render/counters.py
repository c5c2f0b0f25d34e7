"""Units on the table: each is its bases, with one outline round them."""

from collections.abc import Collection
from functools import lru_cache, partial

import shapely
from PySide6.QtGui import QColor, QPainter, QPainterPath

from phaseline.geometry.bases import read_base
from phaseline.geometry.points import Bounds, Point, grown, heading, shifted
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
_LAST_ARMIES: list[tuple[Units, dict[tuple[str, str], int]]] = []


def armies_of(view: View) -> dict[tuple[str, str], int]:
    """The number of each (side, group), from 0, for the sides that have several groups."""
    # A list asks once for each row's icon, so the last answer is kept.
    if not _LAST_ARMIES or _LAST_ARMIES[0][0] is not view.units:
        _LAST_ARMIES[:] = [(view.units, _number_armies(view.units))]
    return _LAST_ARMIES[0][1]


def _number_armies(units: Units) -> dict[tuple[str, str], int]:
    groups: dict[str, set[str]] = {}
    for unit in units.values():
        if unit.group:
            groups.setdefault(unit.side, set()).add(unit.group)
    several = ((side, sorted(names)) for side, names in groups.items() if len(names) > 1)
    return {(side, name): number for side, names in several for number, name in enumerate(names)}


def counter_shape(unit: Unit) -> Shape:
    """The ground inside the outline round a unit's surviving bases."""
    return _hull(placed_models(unit))


def placed_models(unit: Unit) -> tuple[Model, ...]:
    return tuple(model for model in unit.models if not model.lost and model.at is not None)


def unit_at(view: View, at: Point, slack: float = 0.0) -> Unit | None:
    """The unit whose counter is within `slack` inches of a point. A base wins over an outline."""
    spot, reach = circle(at, 0.0), slack + OUTLINE_MARGIN
    near = (unit for unit in view.units.near(grown(spot.bounds, reach + 12)) if unit.standing)
    hits = [unit for unit in near if gap(spot, counter_shape(unit)) <= slack]
    return min(hits, key=lambda unit: min(gap(spot, shape) for shape in unit.shapes), default=None)


def paint_units(surface: Surface, view: View, omit: Collection[str] = ()) -> None:
    """Every unit on the table but those whose keys are in `omit`. Their tags are among the labels."""
    armies, theme = armies_of(view), surface.theme
    liveries = {side: theme.livery(view, side) for side in view.sides}
    west, south, east, north = surface.within(8 + OUTLINE_MARGIN * surface.lens.scale)
    shown = []
    for unit in view.units.values():
        if unit.state != "on-table" or (omit and unit.key in omit) or not (models := placed_models(unit)):
            continue
        left, low, right, high = _bounds(models)
        if left <= east and west <= right and low <= north and south <= high:
            shown.append((unit, models, liveries.get(unit.side, theme.liveries[2])))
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
    west, south, east, north = zip(*(model.bounds for model in models), strict=True)
    return min(west), min(south), max(east), max(north)


def counter_bounds(unit: Unit) -> Bounds:
    """The bounds of its bases, remembered from one frame to the next."""
    return _bounds(placed_models(unit))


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
