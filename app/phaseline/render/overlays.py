"""What the window draws over the table while the player points, drags and measures."""

from collections.abc import Iterable, Sequence
from typing import Literal

import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from phaseline.geometry.points import Edge, Point, Segment, between, shifted
from phaseline.geometry.shapes import Shape
from phaseline.model.unit import Unit
from phaseline.model.view import View
from phaseline.model.zones import Area
from phaseline.render.counters import counter_shape, paint_bases, placed_models
from phaseline.render.paths import NO_PEN, area_of, arrow_head, discs, draw, lines, pen
from phaseline.render.surface import Surface
from phaseline.render.text import Type
from phaseline.render.theme import Theme, faded

Tone = Literal["accent", "good", "bad", "plain"]

_FIGURE, _REASON = Type(12, bold=True), Type(13)


def paint_ghost(surface: Surface, view: View, unit: Unit, *, legal: bool = True) -> None:
    """A translucent unit wherever its models say, in any state; red and dashed if it may not stand there."""
    if not (models := placed_models(unit)):
        return
    theme, livery = surface.theme, surface.theme.livery(view, unit.side)
    colour = theme.good if legal else theme.bad
    with surface.saved() as painter:
        outline = pen(colour, 2.0, () if legal else (5, 3))
        surface.draw(area_of(counter_shape(unit)), faded(colour, 0.14 if legal else 0.3), outline)
        painter.setOpacity(0.72)
        paint_bases(surface, models, livery, livery.fill if legal else theme.bad)


def paint_selection(surface: Surface, unit: Unit, models: Iterable[int] = (), *, hover: bool = False) -> None:
    """A highlight round a unit, or round the bases with these numbers. `hover` is fainter."""
    numbers, accent = set(models), surface.theme.accent
    if not unit.standing:
        return
    shapes = [model.shape for model in unit.standing if model.number in numbers] or [counter_shape(unit)]
    with surface.saved():
        for shape in shapes:
            rim = area_of(shape, 1 / surface.lens.scale)
            surface.draw(rim, None, pen(faded(accent, 0.16 if hover else 0.28), 6.0))
            surface.draw(rim, None, pen(faded(accent, 0.6 if hover else 1.0), 1.2 if hover else 2.0))


def paint_lit_area(surface: Surface, area: Area | Shape, tone: Tone = "good") -> None:
    """Lights a zone, an entry or any shape that is open to the unit in hand."""
    if isinstance(area, Area) and not area.outlines:
        return
    colour = _colour(surface.theme, tone)
    with surface.saved():
        surface.draw(area_of(area.shape if isinstance(area, Area) else area), faded(colour, 0.17), pen(colour, 2.0))
    for strip in area.strips if isinstance(area, Area) and area.kind == "entry" else ():
        _glow(surface, strip.along, colour)


def paint_lit_edge(surface: Surface, view: View, edge: Edge, tone: Tone = "good") -> None:
    """Lights a whole table edge."""
    _glow(surface, view.table.edge_line(edge), _colour(surface.theme, tone))


def paint_ring(surface: Surface, shapes: Sequence[Shape], radius: float, text: str = "", tone: Tone = "accent") -> None:
    """The line that is `radius` inches from the nearest of these shapes, with a figure at its top."""
    reach = shapely.union_all([area_of(shape, radius) for shape in shapes])
    if not reach.area:
        return
    colour = _colour(surface.theme, tone)
    with surface.saved():
        surface.draw(reach, faded(colour, 0.05), pen(faded(colour, 0.9), 1.4, (6, 4)))
        if text:
            rim = [surface.lens.xy((x, y)) for x, y in shapely.get_coordinates(reach).tolist()]
            _figure(surface, min(rim, key=lambda at: at[1]), text, colour)


def paint_ruler(surface: Surface, points: Sequence[Point], text: str = "", tone: Tone = "accent") -> None:
    """A line through table points, with a figure on its last leg."""
    if len(points) < 2:
        return
    colour, ends = _colour(surface.theme, tone), [surface.lens.xy(point) for point in points]
    leg = between(ends[-2], ends[-1])
    length = abs(complex(*leg))
    with surface.saved() as painter:
        draw(painter, lines([ends]), None, pen(faded(surface.theme.plate, 0.7), 4.0))
        draw(painter, lines([ends]), None, pen(colour, 1.2, (4, 3)) if tone == "plain" else pen(colour, 1.8))
        draw(painter, discs(ends[:-1], 2.6), colour)
        draw(painter, arrow_head(ends[-2], ends[-1], 10) if length > 14 else discs(ends[-1:], 2.6), colour)
        if text:
            # A figure would hide a short line, so it stands above one.
            x, y = shifted(ends[-2], leg, 0.5)
            roomy = length > _FIGURE.width(text) + 40 or abs(leg[1]) > 50
            _figure(surface, (x, y if roomy else min(ends[-2][1], ends[-1][1]) - 16), text, colour)


def paint_callout(surface: Surface, pixel: QPointF, text: str, frame: QRectF, tone: Tone = "bad") -> QRectF:
    """A reason beside the pointer, wrapped and kept inside `frame`. Returns the pixels that it covers."""
    room = max(40.0, min(300.0, frame.width() - 32))
    rows = [row for paragraph in text.splitlines() for row in _REASON.wrapped(paragraph, room)] or [""]
    box = QRectF(0, 0, max(map(_REASON.width, rows)) + 24, len(rows) * (_REASON.height + 1) + 12)
    x = pixel.x() + 20 if pixel.x() + 24 + box.width() <= frame.right() else pixel.x() - 20 - box.width()
    y = pixel.y() + 24 if pixel.y() + 28 + box.height() <= frame.bottom() else pixel.y() - 24 - box.height()
    x, y = min(x, frame.right() - box.width() - 4), min(y, frame.bottom() - box.height() - 4)
    box.moveTo(round(max(x, frame.left() + 4)), round(max(y, frame.top() + 4)))
    theme = surface.theme
    with surface.saved() as painter:
        painter.setPen(NO_PEN)
        painter.setBrush(QColor(0, 0, 0, 40))
        painter.drawRoundedRect(box.adjusted(0, 1, 1, 3), 6, 6)
        painter.setPen(pen(_colour(theme, tone), 1.5))
        painter.setBrush(theme.plate)
        painter.drawRoundedRect(box, 5, 5)
        for index, row in enumerate(rows):
            middle = box.top() + 6 + (index + 0.5) * (_REASON.height + 1)
            _REASON.draw(painter, box.left() + 12, middle, row, theme.ink, align=0)
    return box.adjusted(-2, -2, 3, 4)


def _colour(theme: Theme, tone: Tone) -> QColor:
    return {"accent": theme.accent, "good": theme.good, "bad": theme.bad, "plain": theme.soft_ink}[tone]


def _glow(surface: Surface, line: Segment, colour: QColor) -> None:
    with surface.saved():
        for width, opacity in ((16, 0.16), (9, 0.3), (4, 1.0)):
            surface.draw(lines([line]), None, pen(faded(colour, opacity), width))


def _figure(surface: Surface, at: Point, text: str, colour: QColor) -> None:
    width, painter = _FIGURE.width(text) + 12, surface.painter
    painter.setPen(pen(colour, 1.0))
    painter.setBrush(surface.theme.plate)
    painter.drawRoundedRect(QRectF(at[0] - width / 2, at[1] - 9, width, 18), 9, 9)
    _FIGURE.draw(painter, *at, text, colour)
