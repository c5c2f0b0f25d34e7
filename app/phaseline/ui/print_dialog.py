"""The setup sheet on screen, and the ways to put it on paper or in a file."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from phaseline.errors import PhaselineError
from phaseline.model.view import View
from phaseline.printing.export import PAPERS, print_sheet, sheet_on, write_sheet
from phaseline.printing.sheet import Sheet
from phaseline.ui.file_choosers import choose_new_file
from phaseline.ui.habits import free_path, remember, remembered, remembered_folder, safe_name
from phaseline.ui.look import button, colours, label, set_role

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

_FILES = {".pdf": "PDF document", ".png": "PNG picture", ".svg": "SVG drawing"}
_INKS = {"colour": "Colour", "grey": "Greyscale"}
_LETTER_LANDS = ("US", "CA", "MX", "PH", "CL", "CO", "VE")
_GAP = 14


def usual_paper() -> str:
    """The paper last chosen, or else the one that is usual where the player lives."""
    local = "letter" if QLocale().name().rpartition("_")[2] in _LETTER_LANDS else "a4"
    return remembered("print/paper", [local, *PAPERS])


def save_position(view: View, game_path: Path) -> Path:
    """Writes a PDF beside the game, under a name that no file has. Raises PhaselineError if it cannot."""
    path = free_path(game_path.parent, f"{safe_name(game_path.stem)} - {_stage(view)}", ".pdf")
    write_sheet(view, path, paper=usual_paper(), grey=remembered("print/ink", list(_INKS)) == "grey")
    return path


def _stage(view: View) -> str:
    return f"turn {view.clock.turn}" if view.moment and view.clock.turn else "setup"


class SheetPreview(QAbstractScrollArea):
    """A sheet's pages, one under another. Only those in sight are drawn."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.sheet, self._enlarged = sheet, False
        self._drawn: dict[tuple[int, int, float], QImage] = {}
        self.setAccessibleName("Preview of the sheet")
        self.setMinimumSize(300, 300)
        self.verticalScrollBar().setSingleStep(30)

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheet, self._drawn = sheet, {}
        self._fit()

    def enlarge(self, enlarged: bool) -> None:
        self._enlarged = enlarged
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, port = self._page_size(), self.viewport().rect()
        before, self._drawn = self._drawn, {}
        with QPainter(self.viewport()) as painter:
            painter.fillRect(port, QColor(colours().line))
            for number in range(self.sheet.page_count):
                top = _GAP + number * (size.height() + _GAP) - self.verticalScrollBar().value()
                page = QRect((port.width() - size.width()) // 2, top, size.width(), size.height())
                if page.intersects(port):
                    key = number, size.width(), self.devicePixelRatioF()
                    self._drawn[key] = before[key] if key in before else self._page(number, size)
                    painter.drawImage(page.topLeft(), self._drawn[key])

    def _page_size(self) -> QSize:
        # The scroll bar's room is always left, so that its coming and going does not change the fit.
        whole = self.contentsRect().size()
        room = whole - QSize(2 * _GAP + self.verticalScrollBar().sizeHint().width(), 2 * _GAP)
        fit = Qt.AspectRatioMode.KeepAspectRatio
        return self.sheet.paper.toSize().scaled(room.width(), 100_000 if self._enlarged else room.height(), fit)

    def _fit(self) -> None:
        height, seen = self.sheet.page_count * (self._page_size().height() + _GAP) + _GAP, self.viewport().height()
        self.verticalScrollBar().setRange(0, max(0, height - seen))
        self.verticalScrollBar().setPageStep(seen)
        self.viewport().update()

    def _page(self, number: int, size: QSize) -> QImage:
        """Drawn large and reduced, because lettering this small is otherwise spaced unevenly."""
        ratio = self.devicePixelRatioF()
        large = QImage(size * max(2.0, ratio), QImage.Format.Format_RGB32)
        large.fill(self.sheet.theme.surround)
        with QPainter(large) as painter:
            painter.scale(large.width() / self.sheet.paper.width(), large.height() / self.sheet.paper.height())
            self.sheet.paint(painter, number)
        image = large.scaled(size * ratio, mode=Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image


class PrintDialog(QDialog):
    """Show it with `open()`. It stays open after a file is saved, and closes once the sheet is printed."""

    def __init__(self, view: View, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.view = view
        self.setObjectName("print-dialog")
        self.setWindowTitle("Print")
        self.paper = _list("paper", {name: name.capitalize() for name in PAPERS}, usual_paper())
        self.ink = _list("ink", _INKS, remembered("print/ink", list(_INKS)))
        self.preview = SheetPreview(sheet_on(view, self.paper.currentData(), grey=self._grey))
        self.message, self._pages = label("", wrap=True), label("", "quiet")
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        enlarge = QCheckBox("Enlarge the preview")
        enlarge.setObjectName("enlarge")
        enlarge.toggled.connect(self.preview.enlarge)

        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("&Paper", self.paper)
        form.addRow("&Ink", self.ink)
        form.addRow("", self._pages)
        side = QWidget()
        side.setFixedWidth(240)
        column = QVBoxLayout(side)
        column.setContentsMargins(8, 0, 0, 0)
        column.addWidget(label(view.title, "heading", wrap=True))
        column.addWidget(label(view.moment or "Setup sheet", "quiet", wrap=True))
        column.addSpacing(10)
        column.addLayout(form)
        column.addWidget(enlarge)
        column.addStretch()
        column.addWidget(self.message)
        actions = {
            "print": button("Print…", self._ask_printer, primary=True),
            "save-as": button("Save as…", self._ask_file, tip="A PDF, PNG or SVG file"),
            "close": button("Close", self.reject),
        }
        for name, action in actions.items():
            action.setObjectName(name)
            action.setAutoDefault(True)
            column.addWidget(action)
        row = QHBoxLayout(self)
        row.addWidget(self.preview, 1)
        row.addWidget(side)
        actions["print"].setDefault(True)
        actions["print"].setFocus()
        self.paper.currentIndexChanged.connect(self._changed)
        self.ink.currentIndexChanged.connect(self._changed)
        self._count_pages()
        self.resize(QSize(1000, 680).boundedTo(self.screen().availableSize() - QSize(20, 50)))

    @property
    def _grey(self) -> bool:
        return bool(self.ink.currentData() == "grey")

    def _changed(self) -> None:
        remember("print/paper", self.paper.currentData())
        remember("print/ink", self.ink.currentData())
        self.preview.show_sheet(sheet_on(self.view, self.paper.currentData(), grey=self._grey))
        self._count_pages()

    def _count_pages(self) -> None:
        count = self.preview.sheet.page_count
        self._pages.setText("One page" if count == 1 else f"{count} pages")

    def _say(self, text: str, role: str = "") -> None:
        self.message.setText(text)
        set_role(self.message, role)

    def _ask_file(self) -> None:
        name = f"{safe_name(self.view.title)} - {_stage(self.view)}"
        suggested = free_path(remembered_folder("folders/sheets"), name, ".pdf")
        choose_new_file(self, "Save the sheet", suggested, _FILES, self._save)

    def _save(self, path: Path) -> None:
        try:
            write_sheet(self.view, path, paper=self.paper.currentData(), grey=self._grey)
        except PhaselineError as error:
            self._say(str(error), "error")
        else:
            remember("folders/sheets", str(path.parent))
            self._say(f"Saved as {path.name}.")

    def _ask_printer(self) -> None:
        from PySide6 import QtPrintSupport  # Loading it looks for printers, which can be slow.

        self._printer: QPrinter = QtPrintSupport.QPrinter(QtPrintSupport.QPrinter.PrinterMode.HighResolution)
        self._printer.setPageSize(QPageSize(PAPERS[self.paper.currentData()]))
        modes = QtPrintSupport.QPrinter.ColorMode
        self._printer.setColorMode(modes.GrayScale if self._grey else modes.Color)
        asking = QtPrintSupport.QPrintDialog(self._printer, self)
        asking.setOption(asking.PrintDialogOption.PrintPageRange, False)
        asking.finished.connect(self._print)
        asking.finished.connect(asking.deleteLater)
        QDialog.open(asking)  # Its own `open` wants the name of a slot.

    def _print(self, answer: int) -> None:
        if answer != QDialog.DialogCode.Accepted:
            return
        try:
            print_sheet(self.view, self._printer, grey=self._grey)
        except PhaselineError as error:
            self._say(str(error), "error")
        else:
            self.accept()


def _list(name: str, entries: dict[str, str], chosen: str) -> QComboBox:
    box = QComboBox()
    box.setObjectName(name)
    box.setAccessibleName(name.capitalize())
    for key, text in entries.items():
        box.addItem(text, key)
    box.setCurrentIndex(box.findData(chosen))
    return box
