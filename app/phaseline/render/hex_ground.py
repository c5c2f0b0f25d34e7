"""The ground of a hex map."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from phaseline.model.table import Table
from phaseline.render.paths import pen
from phaseline.render.surface import Surface


def paint_hex_ground(surface: Surface, table: Table, *, grid: bool = True) -> None:
    assert table.hexes is not None
    index = table.hexes.index
    with surface.saved() as painter:
        if not surface.theme.printed:
            painter.fillRect(surface.exposed.adjusted(-1, -1, 1, 1), surface.theme.surround)
        painter.setBrush(surface.theme.ground)
        painter.setPen(pen(surface.theme.soft_ink if grid else surface.theme.ground, surface.hairline))
        for q, places in index.lattice.lines_in(surface.within(surface.lens.scale)):
            for hex_ in filter(index.has, ((q, r) for r in places)):
                painter.drawPolygon(QPolygonF([QPointF(*surface.lens.xy(c)) for c in index.lattice.corners(hex_)]))
