"""Setting the sheet's lists in columns, line by line, with nothing left out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from phaseline.printing.lists import Block, Row
from phaseline.render.paths import pen
from phaseline.render.text import Type
from phaseline.render.theme import Theme, mixed

_MOST_KEPT_TOGETHER = 5  # Lines.


@dataclass(frozen=True)
class Words:
    x: float
    text: str
    lettering: Type
    soft: bool = False


@dataclass(frozen=True)
class Line:
    words: tuple[Words, ...]
    height: float
    before: float = 0.0  # Space above it, except at the top of a column.
    rule: float = 0.0  # The darkness of a rule under it.
    keep: bool = False  # The next line belongs in the same column.
    resume: tuple["Line", ...] = ()  # The headings to repeat if a column starts here.


Column = list[Line]


def set_lines(blocks: Sequence[Block], width: float, size: int) -> list[Line]:
    lines: list[Line] = []
    for block in blocks:
        edges = [0.0, *accumulate(share * width for share in block.shares)]
        heading = Type(size + 2, bold=True)
        title = [
            Line((Words(0, text, heading),), heading.height + 3, keep=True)
            for text in heading.wrapped(block.title, width)
        ]
        title[-1] = replace(title[-1], rule=0.8)
        heads = []
        if block.heads:
            words = (Words(x, head, Type(size - 1), soft=True) for x, head in zip(edges, block.heads, strict=False))
            heads = [Line(tuple(words), size * 1.45, keep=True)]
        again = heading.shortened(block.title, width - heading.width(", continued")) + ", continued"
        resume = (replace(title[-1], words=(Words(0, again, heading),)), *heads)
        lines += [replace(title[0], before=size * 0.9), *title[1:], *heads]
        for row in block.rows:
            lines += [replace(line, resume=resume) for line in _set_row(row, edges, width, size)]
    return lines


def _set_row(row: Row, edges: list[float], width: float, size: int) -> list[Line]:
    plain, tabular = Type(size), len(row.cells) > 1
    cells = []
    for index, cell in enumerate(row.cells):
        lettering = Type(size, bold=tabular and index == 0)
        room = edges[index + 1] - edges[index] - 4 if tabular else width
        cells.append([Words(edges[index], text, lettering) for text in lettering.wrapped(cell, room)])
    rows = [tuple(cell[n] for cell in cells if n < len(cell)) for n in range(max(map(len, cells)))]
    if row.note:
        aside = Type(size - 1, italic=True)
        last = cells[-1][-1]
        after = last.x + last.lettering.width(last.text) + 6
        if after + aside.width(row.note) <= width:
            rows[len(cells[-1]) - 1] += (Words(after, row.note, aside),)
        else:
            rows += [(Words(edges[1], text, aside),) for text in aside.wrapped(row.note, width - edges[1])]
    lines = [Line(words, plain.height + (size - 10), keep=len(rows) <= _MOST_KEPT_TOGETHER) for words in rows]
    lines[0] = replace(lines[0], before=1.0 if tabular else 2.5)
    lines[-1] = replace(lines[-1], keep=False, rule=0.14 if tabular else 0.0)
    return lines


def flow(lines: Sequence[Line], height: float, count: int, start: int = 0) -> tuple[list[Column], int]:
    """Fills up to `count` columns from line `start`. Returns them, and the first line that is left over."""
    columns: list[Column] = []
    while start < len(lines) and len(columns) < count:
        column = list(lines[start].resume)
        used, end, best = sum(line.height for line in column), start, start
        while end < len(lines):
            used += lines[end].height + (lines[end].before if column or end > start else 0)
            if used > height:
                break
            end += 1
            best = best if lines[end - 1].keep else end
        best = best if best > start else end
        if best == start:
            break
        columns.append(column + list(lines[start:best]))
        start = best
    return columns, start


def least_height(lines: Sequence[Line], count: int, most: float) -> float | None:
    """The height of the shortest `count` columns that hold every line, or None if that is more than `most`."""
    if not lines:
        return 0.0
    if flow(lines, most, count)[1] < len(lines):
        return None
    low, high = 0.0, most
    while high - low > 1:
        trial = (low + high) / 2
        low, high = (low, trial) if flow(lines, trial, count)[1] == len(lines) else (trial, high)
    return high


def unbroken(lines: Sequence[Line], count: int, least: float, most: float) -> list[Column] | None:
    """The shortest columns in which no list is split, if there are any between these heights."""
    # Only the rows of a list have headings to resume with, so a list ends where a row is followed by none.
    ends = [bool(line.resume) and not after.resume for line, after in pairwise(lines)] + [True]
    kept = [replace(line, keep=not end) for line, end in zip(lines, ends, strict=False)]
    for height in range(math.ceil(least), math.floor(most) + 1, 6):
        columns, done = flow(kept, height, count)
        if done == len(lines) == sum(map(len, columns)):
            return columns
    return None


def paint_column(painter: QPainter, column: Column, box: QRectF, theme: Theme) -> None:
    y = box.top()
    for index, line in enumerate(column):
        y += line.before if index else 0
        for words in line.words:
            colour = theme.soft_ink if words.soft else theme.ink
            words.lettering.draw(painter, box.left() + words.x, y + line.height / 2, words.text, colour, align=0)
        y += line.height
        if line.rule:
            painter.setPen(pen(mixed(theme.plate, theme.ink, line.rule), 0.7))
            painter.drawLine(QLineF(box.left(), y + 0.3, box.right(), y + 0.3))
