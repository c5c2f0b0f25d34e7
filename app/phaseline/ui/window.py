"""The main window. It shows one page at a time, and builds its menus from that page's."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMenu, QVBoxLayout, QWidget

from phaseline.errors import PhaselineError
from phaseline.formats.game_file import Game, open_game
from phaseline.formats.maps import read_map
from phaseline.formats.opening import sort_of
from phaseline.model.table import Table
from phaseline.ui import habits
from phaseline.ui.look import SCHEMES, menu_text, scheme, set_scheme, show_error
from phaseline.ui.page import MenuItems, Page, action

_MENUS = ("File", "Edit", "View", "Table", "Game", "Help")
_FILES = "Games, maps and scenarios (*.phaseline *.toml);;All files (*)"


class MainWindow(QMainWindow):
    def __init__(self, file: Path | None = None) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.page = Page()
        self._menus = {name: self.menuBar().addMenu(f"&{name}") for name in _MENUS}
        self._corner = QWidget()
        self._before, self._after = self._own_menus()
        stored = habits.settings().value("window")
        if not (isinstance(stored, QByteArray) and self.restoreGeometry(stored)):
            self.resize(self.screen().availableSize().boundedTo(QSize(1500, 900)))
        if file:
            self.open_file(file)
        if self.centralWidget() is None:
            self.show_start()

    def show_page(self, page: Page) -> None:
        if not self.page.may_close():
            page.deleteLater()
            return
        self.page = page
        self.setCentralWidget(page)
        items = page.menus()
        for name, menu in self._menus.items():
            for old in menu.actions():
                menu.removeAction(old)
            _fill(menu, [*self._before.get(name, []), None, *items.get(name, []), None, *self._after.get(name, [])])
            menu.menuAction().setVisible(any(not each.isSeparator() for each in menu.actions()))
        old_corner, self._corner = self._corner, page.corner() or QWidget()
        self.menuBar().setCornerWidget(self._corner)
        self._corner.show()
        old_corner.hide()
        old_corner.deleteLater()
        page.file_asked.connect(self.open_file)
        page.title_changed.connect(self._show_title)
        self._show_title()
        page.setFocus()

    def show_start(self) -> None:
        from phaseline.ui.start.page import StartPage

        page, start = Page(), StartPage()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(start)
        start.scenario_chosen.connect(self.new_game)
        start.file_chosen.connect(self.open_file)
        start.open_asked.connect(self._ask_for_file)
        start.lay_out_asked.connect(partial(self.new_game, "free-play"))
        self.show_page(page)

    def new_game(self, scenario: str, table: Table | None = None) -> None:
        from phaseline.ui.start.new_game import NewGameDialog

        try:
            dialog = NewGameDialog(scenario, self, table)
        except PhaselineError as error:
            show_error(self, str(error))
            return
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.started.connect(self.play)
        dialog.open()

    def play(self, game: Game) -> None:
        from phaseline.ui.play.page import PlayPage

        if game.path:
            habits.note_recent(game.path)
        self.show_page(PlayPage(game))

    def open_file(self, path: Path) -> None:
        """A file that cannot be read leaves whatever is open as it is."""
        try:
            match sort_of(str(path.absolute())):
                case "game":
                    self.play(open_game(path))
                case "scenario":
                    self.new_game(str(path.absolute()))
                case "map":
                    self.new_game("free-play", read_map(path))
        except PhaselineError as error:
            show_error(self, str(error))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.page.may_close():
            habits.settings().setValue("window", self.saveGeometry())
        else:
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in [url for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            self.open_file(Path(url.toLocalFile()))

    def _show_title(self) -> None:
        title = self.page.title().replace("[*]", "[ * ]")  # Qt would take it for its own placeholder.
        self.setWindowTitle(f"{title} — Phaseline" if title else "Phaseline")

    def _own_menus(self) -> tuple[dict[str, MenuItems], dict[str, MenuItems]]:
        """What goes before and after each page's items."""
        keys, recent, looks = QKeySequence.StandardKey, QMenu("Open recent", self), QMenu("Theme", self)
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        group = QActionGroup(looks)
        for name in SCHEMES:
            looks.addAction(
                group.addAction(action(self, name.capitalize(), partial(set_scheme, name), checked=name == scheme()))
            )
        opening = [
            action(self, "Start page", self.show_start, [keys.New]),
            action(self, "Open…", self._ask_for_file, [keys.Open]),
        ]
        return {"File": [*opening, recent]}, {
            "File": [action(self, "Quit", self.close, [keys.Quit, "Ctrl+Q"])],
            "View": [looks],
            "Help": [action(self, "Gestures, keys and orders", self._help, ["F1"])],
        }

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in habits.recent_files():
            menu.addAction(menu_text(path.name)).triggered.connect(lambda _=False, path=path: self.open_file(path))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _ask_for_file(self) -> None:
        dialog = QFileDialog(self, "Open", str(habits.remembered_folder("open-folder")), _FILES)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: habits.remember("open-folder", str(Path(name).parent)))
        dialog.fileSelected.connect(lambda name: self.open_file(Path(name)))
        dialog.open()

    def _help(self) -> None:
        from phaseline.ui.help import Help

        Help(self).show()


def _fill(menu: QMenu, items: MenuItems) -> None:
    for item in items:
        if isinstance(item, QAction):
            menu.addAction(item)
        elif item is not None:
            menu.addMenu(item)
        elif menu.actions() and not menu.actions()[-1].isSeparator():
            menu.addSeparator()
