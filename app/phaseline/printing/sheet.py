"""The setup sheet: a heading, the measured map, its legend and its lists, fitted to a page."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from phaseline.geometry.lengths import to_inches
from phaseline.model.view import COMMON, View
from phaseline.printing import legend
from phaseline.printing.columns import Column, Line, flow, least_height, paint_column, set_lines, unbroken
from phaseline.printing.lists import blocks_of
from phaseline.printing.places import length, measured_points, size
from phaseline.render import MARGIN, Lens, Surface, Theme, paint_labels, place_labels
from phaseline.render.paths import discs, draw, pen
from phaseline.render.pictures import paint_wordless
from phaseline.render.text import Type

PER_INCH = 120  # Pages are laid out in pixels of this size, at which the screen's lettering suits paper too.
PAGE_MARGIN = 50.0

_SMALL, _SUBTITLE, _MOMENT = Type(10), Type(13), Type(13, bold=True)
_GUTTER, _LEAST_COLUMN = 24.0, 400.0
_BESIDE_TITLE = 250.0  # For the scale bar and the north arrow.
# Each try is a size of lettering, and the share of its full size that the map may shrink to.
_TRIES = ((11, 1.0), (10, 1.0), (10, 0.85), (9, 0.85), (9, 0.7))
_RUNNING_ON = 10  # The lettering of lists that need more pages.


@dataclass(frozen=True)
class _Page:
    top: float  # Of its columns.
    columns: list[Column]


class Sheet:
    """A view laid out for paper of one size, in 120ths of an inch. Lists too long for one page run on to more."""

    def __init__(self, view: View, paper: QSizeF, theme: Theme, margin: float = PAGE_MARGIN) -> None:
        self.view, self.paper, self.theme = view, paper, theme
        self.box = QRectF(margin, margin, paper.width() - 2 * margin, paper.height() - 2 * margin)
        self._heading = self._set_heading()
        self._legend = legend.in_rows(legend.keys_of(view, theme), self.box.width())
        self._footing = self._set_footing()
        self._count = max(1, int((self.box.width() + _GUTTER) // (_LEAST_COLUMN + _GUTTER)))
        self._column = (self.box.width() - _GUTTER * (self._count - 1)) / self._count
        self._map_top = self.box.top() + max(48.0, sum(style.height + 2 for style, _ in self._heading)) + 10
        self._bottom = self.box.bottom() - (len(self._footing) + 1) * _SMALL.height - 6
        self._legend_height = len(self._legend) * legend.ROW + 12
        scale, self._pages = self._fit()
        frame = QRectF(self.box.left(), self._map_top, self.box.width(), self._map_height(scale))
        self.lens = Lens(scale).placing(view.table.centre, frame.center())

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def _set_heading(self) -> list[tuple[Type, str]]:
        view, room = self.view, self.box.width() - _BESIDE_TITLE
        table = view.table
        title = next(
            (style for points in (28, 22) if (style := Type(points, bold=True)).width(view.title) <= room),
            Type(17, bold=True),
        )
        about = [table.name] * (table.name != view.title) + [f"{size(table, table.width, table.depth)} table"]
        parts = [(title, view.title), (_SUBTITLE, " · ".join(about))]
        if view.moment:
            scores = ", ".join(f"{side.name} {side.score}" for side in view.sides.values())
            parts.append((_MOMENT, f"{view.moment}  —  Score: {scores}"))
        return [(style, line) for style, text in parts for line in _at_most(3, style, text, room)]

    def _set_footing(self) -> list[str]:
        view = self.view
        example = length(view.table, to_inches(20, view.table.unit))
        words = [f"Places are measured from the two nearest edges: “{example} E” is {example} from the east edge."]
        if view.moment and view.viewer in view.sides:
            words.append(f"This shows what {view.sides[view.viewer].name} knows.")
        elif view.moment and view.viewer == COMMON:
            words.append("This shows what both sides know.")
        elif any(unit.secrecy for unit in view.units.values()) or any(m.secret for m in view.markers.values()):
            words.append("This is the umpire's sheet, and shows secrets.")
        return _at_most(4, _SMALL, " ".join([*words, view.credit]), self.box.width())

    def _map_height(self, scale: float) -> float:
        return self.view.table.depth * scale + 2 * MARGIN

    def _fit(self) -> tuple[float, list[_Page]]:
        """The map's scale and the pages. The lettering gives way first, then the map, and last the single page."""
        table, blocks = self.view.table, blocks_of(self.view)
        room = self._bottom - self._map_top - self._legend_height
        widest = (self.box.width() - 2 * MARGIN) / table.width
        # A deep table could fill the page, so its full size leaves some room for lists.
        full = max(1e-3, min(widest, (room * 0.62 - 2 * MARGIN) / table.depth))
        settings: dict[int, list[Line]] = {}
        for lettering, share in _TRIES:
            if lettering not in settings:
                settings[lettering] = set_lines(blocks, self._column, lettering)
            lines = settings[lettering]
            height = least_height(lines, self._count, room - self._map_height(full * share))
            if height is not None:
                scale = max(1e-3, min(widest, (room - height - 2 * MARGIN) / table.depth))
                columns = unbroken(lines, self._count, height, room - self._map_height(scale))
                return scale, [_Page(self._lists_top(scale), columns or flow(lines, height, self._count)[0])]
        return full, self._run_on(settings[_RUNNING_ON], self._lists_top(full))

    def _lists_top(self, scale: float) -> float:
        return self._map_top + self._map_height(scale) + self._legend_height

    def _run_on(self, lines: list[Line], top: float) -> list[_Page]:
        pages: list[_Page] = []
        start = 0
        while not pages or start < len(lines):
            # Every later page takes some lines, however small the paper is.
            columns, start = flow(lines, max(self._bottom - top, 120.0 if pages else 0.0), self._count, start)
            pages.append(_Page(top, columns))
            top = self.box.top() + 32
        return pages

    def paint(self, painter: QPainter, number: int = 0) -> None:
        """One page, counted from 0, with a painter whose unit is a 120th of an inch."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box, theme, page = self.box, self.theme, self._pages[number]
        remarks = []
        if number == 0:
            self._paint_heading(painter)
            if missing := self._paint_map(painter):
                remarks.append(f"{missing} label{'s' * (missing != 1)} found no room on the map; see the lists.")
        else:
            _MOMENT.draw(
                painter, box.left(), box.top() + 8, _MOMENT.shortened(self.view.title, box.width()), theme.ink, align=0
            )
        for index, column in enumerate(page.columns):
            left = box.left() + index * (self._column + _GUTTER)
            paint_column(painter, column, QRectF(left, page.top, self._column, 0), theme)
        if self.page_count > 1:
            more = "; the lists continue" if number + 1 < self.page_count else ""
            remarks.append(f"Page {number + 1} of {self.page_count}{more}.")
        for index, words in enumerate(reversed([" ".join(remarks), *self._footing])):
            y = box.bottom() - (index + 0.5) * _SMALL.height
            _SMALL.draw(painter, box.left(), y, words, theme.soft_ink, align=0)
        painter.restore()

    def _paint_heading(self, painter: QPainter) -> None:
        box, theme, y = self.box, self.theme, self.box.top()
        for style, words in self._heading:
            colour = theme.ink if style.bold else theme.soft_ink
            style.draw(painter, box.left(), y + style.height / 2, words, colour, align=0)
            y += style.height + 2
        rule = self._map_top - 6
        painter.setPen(pen(theme.ink, 1.2))
        painter.drawLine(QLineF(box.left(), rule, box.right(), rule))
        legend.paint_north_arrow(painter, box.right() - 9, rule - 50, theme)
        legend.paint_scale_bar(painter, self.view.table, self.lens.scale, box.right() - 56, rule - 14, theme)

    def _paint_map(self, painter: QPainter) -> int:
        """Returns how many labels were left out."""
        view, theme, lens = self.view, self.theme, self.lens
        top = lens.rect(view.table.bounds)
        surface = Surface(painter, lens, theme, top.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN))
        paint_wordless(surface, view)
        pairs = [measured_points(piece) for piece in view.table.terrain]
        for pair in pairs:
            for at, fill in zip(pair, (theme.ink, theme.plate), strict=True):
                if top.adjusted(-1, -1, 1, 1).contains(lens.pixel(at)):
                    draw(painter, discs([lens.xy(at)], 2.3), fill, pen(theme.ink, 0.8))
        labels = place_labels(view, lens, terrain="numbers", clear_of=[at for pair in pairs for at in pair])
        paint_labels(surface, labels)
        legend.paint_legend(painter, self._legend, self.box.left(), top.bottom() + MARGIN + 2, theme)
        return len(labels.left_out)


def _at_most(count: int, style: Type, text: str, room: float) -> list[str]:
    lines = style.wrapped(text, room)
    return lines if len(lines) <= count else [*lines[: count - 1], style.shortened(" ".join(lines[count - 1 :]), room)]
