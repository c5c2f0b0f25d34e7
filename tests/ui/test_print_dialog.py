import pypdfium2
import pytest
from PySide6 import QtPrintSupport
from PySide6.QtGui import QPdfWriter
from PySide6.QtWidgets import QDialog

from phaseline.errors import StorageError
from phaseline.formats.game_file import new_game
from phaseline.formats.setup import make_setup, scenario_view
from phaseline.ui import habits
from phaseline.ui.print_dialog import PrintDialog, save_position
from ui.dialog_hands import answer_file_dialog, click, pick


@pytest.fixture
def show(qtbot):
    def shown():
        dialog = PrintDialog(scenario_view("screening-action", "open"))
        qtbot.addWidget(dialog)
        dialog.open()
        return dialog

    return shown


def first_page(path):
    """Its size in points, and its text."""
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return tuple(map(round, document[0].get_size())), document[0].get_textpage().get_text_range()


def test_the_preview_follows_paper_and_ink_which_are_remembered(show):
    dialog = show()
    pick(dialog.paper, "A4")
    coloured = dialog.preview.grab().toImage()
    pick(dialog.ink, "Greyscale")
    assert dialog.preview.grab().toImage() != coloured
    pick(dialog.paper, "Letter")
    for sheet in (dialog.preview.sheet, show().preview.sheet):
        assert (sheet.theme.name, sheet.paper.toSize().toTuple()) == ("grey", (1020, 1320))


def test_the_page_fits_until_it_is_enlarged(show):
    dialog = show()
    assert dialog.preview.verticalScrollBar().maximum() == 0
    click(dialog, "enlarge")
    assert dialog.preview.verticalScrollBar().maximum() > 0


@pytest.mark.parametrize(
    ("typed", "name", "start"), [("a", "a.pdf", b"%PDF"), ("a.png", "a.png", b"\x89PNG"), ("a.svg", "a.svg", b"<?xml")]
)
def test_save_as(show, tmp_path, typed, name, start):
    dialog = show()
    click(dialog, "save-as")
    answer_file_dialog(dialog, tmp_path / typed)
    assert (tmp_path / name).read_bytes().startswith(start) and name in dialog.message.text()


def test_a_file_of_another_sort_is_refused_in_place(show, tmp_path):
    dialog = show()
    click(dialog, "save-as")
    answer_file_dialog(dialog, tmp_path / "a.doc")
    assert "must end in .pdf" in dialog.message.text() and dialog.isVisible() and not list(tmp_path.iterdir())


def test_print_asks_the_system_and_prints_only_if_told_to(show, tmp_path, monkeypatch):
    out = tmp_path / "printed.pdf"

    class Printer(QPdfWriter):
        """Stands in for a printer, so that none on this computer is looked for."""

        PrinterMode, ColorMode = QtPrintSupport.QPrinter.PrinterMode, QtPrintSupport.QPrinter.ColorMode
        setDocName = QPdfWriter.setTitle

        def __init__(self, mode):
            super().__init__(str(out))

        def setColorMode(self, mode):
            self.colorMode = lambda: mode

        def fullPage(self):
            return False

        def outputFileName(self):
            return str(out)

    class Asking(QDialog):
        PrintDialogOption = QtPrintSupport.QPrintDialog.PrintDialogOption

        def __init__(self, printer, parent):
            super().__init__(parent)
            asked.append(self)

        def setOption(self, option, on):
            pass

    monkeypatch.setattr(QtPrintSupport, "QPrinter", Printer)
    monkeypatch.setattr(QtPrintSupport, "QPrintDialog", Asking)
    dialog, asked = show(), []
    pick(dialog.paper, "A3")
    click(dialog, "print")
    asked[-1].reject()
    assert dialog.isVisible() and not out.exists()
    click(dialog, "print")
    asked[-1].accept()
    size, text = first_page(out)
    assert size == (842, 1191) and "Screening Action" in text and not dialog.isVisible()


def test_a_position_is_saved_beside_the_game_under_a_new_name(qapp, tmp_path):
    game = new_game(make_setup("free-play", table="open"), tmp_path / "club.phaseline")
    game.give("end")
    habits.remember("print/paper", "letter")
    paths = [save_position(game.view(), game.path) for _ in range(2)]
    assert paths == [tmp_path / "club - turn 2.pdf", tmp_path / "club - turn 2 (2).pdf"]
    size, text = first_page(paths[1])
    assert size == (612, 792) and "Turn 2" in text
    with pytest.raises(StorageError, match="does not exist"):
        save_position(game.view(), tmp_path / "gone" / "club.phaseline")
