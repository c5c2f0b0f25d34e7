"""The laying-out tools that are of use on the play page itself. They are loaded when first used."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from phaseline.errors import PhaselineError
from phaseline.model.table import Terrain
from phaseline.ui.canvas.widget import Canvas
from phaseline.ui.look import menu_text
from phaseline.ui.page import action
from phaseline.ui.play.sitting import Sitting


def library_menu(parent: QMenu, canvas: Canvas, sitting: Sitting) -> QMenu:
    menu = QMenu("From the library", parent)
    menu.aboutToShow.connect(partial(_list_pieces, menu, canvas, sitting))
    return menu


def trace_photo(canvas: Canvas, sitting: Sitting, path: Path | None = None) -> None:
    from phaseline.ui.layout.game_desk import GameDesk
    from phaseline.ui.layout.tracing import ask_to_trace, trace

    if not sitting.asks_for_table():
        return
    desk = GameDesk(sitting, canvas)
    desk.told.connect(sitting.told)
    trace(canvas, desk, path) if path else ask_to_trace(canvas, desk)


def look_about(canvas: Canvas) -> None:
    from phaseline.ui.layout.sight import Sight

    canvas.use(None if isinstance(canvas.tool, Sight) else Sight(canvas))
    canvas.setFocus()


def _list_pieces(menu: QMenu, canvas: Canvas, sitting: Sitting) -> None:
    from phaseline.formats.pieces import shipped_pieces
    from phaseline.ui.layout.library import GROUPS, own_pieces

    if not menu.isEmpty():
        return
    groups, shipped = {}, shipped_pieces()
    try:
        groups["My pieces"] = own_pieces()
    except PhaselineError as error:
        sitting.told.emit(str(error))
    groups |= {title: [piece for piece in shipped if piece.terrain.kind in kinds] for title, kinds in GROUPS.items()}
    for title in filter(groups.get, groups):
        inner = menu.addMenu(title)
        for piece in groups[title]:
            inner.addAction(
                action(inner, menu_text(piece.terrain.title), partial(_take, canvas, sitting, piece.terrain))
            )


def _take(canvas: Canvas, sitting: Sitting, piece: Terrain) -> None:
    from phaseline.ui.layout.drawing import Placing
    from phaseline.ui.layout.game_desk import GameDesk

    canvas.use(Placing(canvas, GameDesk(sitting), piece))
    canvas.setFocus()
