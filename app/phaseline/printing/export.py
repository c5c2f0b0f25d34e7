"""Writing the setup sheet as PDF, PNG or SVG, and sending it to a printer."""

import math
import re
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from phaseline.errors import InputError, StorageError
from phaseline.formats.files import write_atomically
from phaseline.model.view import View
from phaseline.printing.sheet import PAGE_MARGIN, PER_INCH, Sheet
from phaseline.render import GREY, LIGHT, PAPER, Lens, Surface, ensure_application, font_family, paint_view
from phaseline.render.text import printable

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

PAPERS = {"a4": QPageSize.PageSizeId.A4, "a3": QPageSize.PageSizeId.A3, "letter": QPageSize.PageSizeId.Letter}

_PNG_DPI = 200
_LONGEST_SIDE, _MOST_PIXELS = 32_000, 150_000_000  # Qt paints no further, and the picture takes 4 bytes a pixel.
_LEAST_PAGE = QSizeF(620, 620)  # Smaller paper gets a page of this size, reduced.
_BARE_SCALE = 18.0  # Beyond this many pixels an inch, a bare table's lines and words grow with it.
_OTHER_FONTS = "Carlito, Calibri, Helvetica, Arial, sans-serif"


def write_sheet(view: View, path: Path, *, paper: str = "a4", grey: bool = False, ppi: float | None = None) -> None:
    """Writes a .pdf, .png or .svg file whole or not at all. With `ppi`, a PNG is the bare table at that scale."""
    suffix = path.suffix.lower()
    if suffix not in (".pdf", ".png", ".svg"):
        raise InputError(f"{path}: the name must end in .pdf, .png or .svg.")
    if paper.lower() not in PAPERS:
        raise InputError(f"“{paper}” is not a paper size. The sizes are {', '.join(PAPERS)}.")
    if ppi is not None and suffix != ".png":
        raise InputError(f"{path}: only a .png file can be given pixels an inch.")
    ensure_application()
    page = QPageSize(PAPERS[paper.lower()])
    if ppi is not None:
        data = _bare_table(view, ppi, grey)
    else:
        sheet = sheet_on(view, paper, grey=grey)
        data = _pdf(sheet, page) if suffix == ".pdf" else _png(sheet) if suffix == ".png" else _svg(sheet)
    write_atomically(path, data)


def sheet_on(view: View, paper: str, *, grey: bool = False) -> Sheet:
    """The sheet as a file gets it, on one of PAPERS."""
    return Sheet(view, QPageSize(PAPERS[paper.lower()]).size(QPageSize.Unit.Inch) * PER_INCH, GREY if grey else PAPER)


def print_sheet(view: View, printer: "QPrinter", *, grey: bool = False) -> None:
    """Prints on the printer's own paper, the way up that it is set. A printer set to greyscale gets the grey theme."""
    ensure_application()
    layout = printer.pageLayout()
    inches = layout.fullRect(QPageLayout.Unit.Inch) if printer.fullPage() else layout.paintRect(QPageLayout.Unit.Inch)
    if inches.isEmpty():
        raise InputError("The printer's margins leave no room on the paper.")
    paper = inches.size() * PER_INCH
    reduction = min(1.0, paper.width() / _LEAST_PAGE.width(), paper.height() / _LEAST_PAGE.height())
    margin = max(2.0, PAGE_MARGIN - min(inches.left(), inches.top()) * PER_INCH)
    grey = grey or printer.colorMode() == printer.ColorMode.GrayScale
    sheet = Sheet(view, paper / reduction, GREY if grey else PAPER, margin)
    printer.setDocName(printable(view.title))
    _paint_pages(sheet, printer, reduction, printer.outputFileName() or printer.printerName() or "The printer")


def _paint_pages(sheet: Sheet, device: QPagedPaintDevice, reduction: float, name: str) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise StorageError(f"{name} cannot be printed to. Check that it is there, and that you may use it.")
    try:
        painter.scale(device.logicalDpiX() * reduction / PER_INCH, device.logicalDpiY() * reduction / PER_INCH)
        for number in range(sheet.page_count):
            if number and not device.newPage():
                raise StorageError(f"{name} stopped before page {number + 1}.")
            sheet.paint(painter, number)
    finally:
        finished = painter.end()
    if not finished:
        raise StorageError(f"{name} did not finish the sheet.")


def _pdf(sheet: Sheet, page: QPageSize) -> bytes:
    buffer = _buffer()
    writer = QPdfWriter(buffer)
    writer.setPageLayout(QPageLayout(page, QPageLayout.Orientation.Portrait, QMarginsF()))
    writer.setTitle(printable(sheet.view.title))
    writer.setCreator("Phaseline")
    _paint_pages(sheet, writer, 1.0, "The PDF file")
    return re.sub(rb"(?s)beginbfrange\n.*?endbfrange", _searchable, bytes(buffer.data().data()))


def _searchable(letters: re.Match[bytes]) -> bytes:
    """Where characters share a glyph, Qt names the lowest, so a search for ″ would fail. Lengths must not change."""
    head, bracket, names = letters[0].partition(b"[")
    return head + bracket + names.replace(b"<02BA>", b"<2033>").replace(b"<0009>", b"<0020>")


def _strip_size(sheet: Sheet) -> QSizeF:
    """A picture has no pages, so any further ones go below the first."""
    return QSizeF(sheet.paper.width(), sheet.paper.height() * sheet.page_count)


def _paint_strip(sheet: Sheet, painter: QPainter) -> None:
    painter.fillRect(QRectF(0, 0, sheet.paper.width(), _strip_size(sheet).height()), sheet.theme.surround)
    for number in range(sheet.page_count):
        sheet.paint(painter, number)
        painter.translate(0, sheet.paper.height())


def _png(sheet: Sheet) -> bytes:
    zoom = _PNG_DPI / PER_INCH
    size = (_strip_size(sheet) * zoom).toSize()
    if size.height() > _LONGEST_SIDE:
        raise InputError(f"This sheet runs to {sheet.page_count} pages, too many for one picture. Write a .pdf file.")
    image = _image(size)
    with QPainter(image) as painter:
        painter.scale(zoom, zoom)
        _paint_strip(sheet, painter)
    return _encoded(image, _PNG_DPI)


def _svg(sheet: Sheet) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    buffer, size = _buffer(), _strip_size(sheet)
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The default version drops clipping.
    generator.setOutputDevice(buffer)
    generator.setResolution(PER_INCH)
    generator.setSize(size.toSize())
    generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
    generator.setTitle(printable(sheet.view.title))
    generator.setDescription("A setup sheet from Phaseline")
    with QPainter(generator) as painter:
        _paint_strip(sheet, painter)
    # The file does not hold the typeface, so it names others of much the same width. Only tags are touched.
    family = f'font-family="{font_family()}'
    text = bytes(buffer.data().data()).decode()
    return re.sub(r"<[^>]*>", lambda tag: tag[0].replace(f'{family}"', f'{family}, {_OTHER_FONTS}"'), text).encode()


def _bare_table(view: View, ppi: float, grey: bool) -> bytes:
    table = view.table
    most = min(_LONGEST_SIDE / max(table.width, table.depth), math.sqrt(_MOST_PIXELS / (table.width * table.depth)))
    if not 1 <= ppi <= most:
        raise InputError(f"This table can be drawn at 1 to {math.floor(most)} pixels an inch, not {ppi:g}.")
    image = _image(QSize(max(1, round(table.width * ppi)), max(1, round(table.depth * ppi))))
    zoom = max(1.0, ppi / _BARE_SCALE)
    lens = Lens(ppi / zoom, 0, table.depth * ppi / zoom)
    with QPainter(image) as painter:
        painter.scale(zoom, zoom)
        paint_view(Surface(painter, lens, GREY if grey else LIGHT, lens.rect(table.bounds)), view, margins=False)
    return _encoded(image, ppi)


def _image(size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    if image.isNull():
        raise StorageError(f"There is not enough memory for a picture of {size.width():,} × {size.height():,} pixels.")
    image.fill("white")
    return image


def _encoded(image: QImage, dpi: float) -> bytes:
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.setDotsPerMeterY(round(dpi / 0.0254))
    buffer = _buffer()
    writer = QImageWriter(buffer, b"png")
    if not writer.write(image):
        raise StorageError(f"The picture cannot be written: {writer.errorString()}.")
    return bytes(buffer.data().data())


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer
