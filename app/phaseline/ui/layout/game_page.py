"""Laying out the table of a game in play."""

from phaseline.formats.game_file import Game
from phaseline.ui.layout.game_desk import GameDesk
from phaseline.ui.layout.page import LayoutPage
from phaseline.ui.play.sitting import Sitting


class GamePage(LayoutPage):
    """It shows the units that its viewer may see, so it needs no hand-over either way."""

    def __init__(self, game: Game, viewer: str, piece: str = "") -> None:
        """`piece` is the id of the one to select."""
        sitting = Sitting(game)
        sitting.stay_with(viewer)
        desk = GameDesk(sitting)
        super().__init__(desk)
        self.sitting = sitting
        sitting.setParent(self)
        desk.follow()
        desk.select([("terrain", piece.casefold(), "")])

    def title(self) -> str:
        path = self.sitting.game.path
        return path.stem if path else self.desk.view.title
