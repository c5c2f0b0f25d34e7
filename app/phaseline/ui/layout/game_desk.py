"""The table of a game in play. Each edit becomes an order in its log (G-13)."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QObject

from phaseline.history.log import Entry
from phaseline.model.orders import Order, together
from phaseline.model.table import Table
from phaseline.model.value import replace
from phaseline.model.view import View
from phaseline.ui.layout.desk import Desk
from phaseline.ui.play.sitting import Sitting

_TABLE_ORDER = re.compile(r"(together )?(erase )?(terrain|picture) ")


class GameDesk(Desk):
    parts = ("terrain",)

    def __init__(self, sitting: Sitting, parent: QObject | None = None) -> None:
        self.sitting = sitting
        super().__init__(sitting.view.table, sitting.scenario, parent)

    def follow(self) -> None:
        """From now on it shows the game's changes and passes on its refusals."""
        self.sitting.changed.connect(lambda: self.show(self.sitting.view.table))
        self.sitting.told.connect(self.told)
        self.sitting.refused.connect(lambda _, refusal: self.told.emit(str(refusal)))

    def view_of(self, table: Table) -> View:
        view = self.sitting.view
        if table is view.table:
            return view
        return replace(view, known=replace(view.known, battle=replace(view.known.battle, table=table)))

    def store(self, table: Table, words: str, run: object) -> Table:
        if orders := orders_between(self.sitting.view.table, table):
            self.sitting.give(together(orders))
        return self.sitting.view.table

    def steps(self) -> tuple[str, str]:
        return _words(self.sitting.game.log.done), _words(self.sitting.game.log.undone)

    def undo(self) -> None:
        if self.steps()[0]:
            self.sitting.give("undo")

    def redo(self) -> None:
        if self.steps()[1]:
            self.sitting.give("redo")


def orders_between(before: Table, after: Table) -> list[Order]:
    ids, images = {piece.id for piece in after.terrain}, {picture.image for picture in after.pictures}
    return [
        *(Order("erase", word="terrain", name=piece.id) for piece in before.terrain if piece.id not in ids),
        *(Order("terrain", terrain=piece) for piece in after.terrain if piece not in before.terrain),
        *(Order("erase", word="picture", name=old.image) for old in before.pictures if old.image not in images),
        *(Order("picture", picture=picture) for picture in after.pictures if picture not in before.pictures),
    ]


def _words(entries: Sequence[Entry]) -> str:
    """Moves and dice are undone on the play page, where they can be seen."""
    return "the change to the table" if entries and _TABLE_ORDER.match(entries[-1].order) else ""
