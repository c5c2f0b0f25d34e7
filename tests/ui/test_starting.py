import subprocess
import sys

from phaseline.formats.game_file import new_game
from phaseline.formats.setup import make_setup

OPEN = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from phaseline.ui.application import MainWindow
app = QApplication([])
window = MainWindow(Path(sys.argv[1]))
window.grab()
print(type(window.page).__name__, *sys.modules, flush=True)
"""


def test_opening_a_game_loads_nothing_that_can_wait(tmp_path):
    game = new_game(make_setup("screening-action"), tmp_path / "g.phaseline")
    done = subprocess.run([sys.executable, "-c", OPEN, game.path], capture_output=True, text=True, check=True)
    page, *loaded = done.stdout.split()
    later = {"pyqtgraph", "PIL", "milsymbol", "tomllib", "importlib.metadata", "phaseline.formats.forces"}
    assert (page, later & set(loaded)) == ("PlayPage", set())
