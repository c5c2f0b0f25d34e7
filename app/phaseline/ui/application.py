"""Opens the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from phaseline.ui.look import apply_look
from phaseline.ui.mishaps import Mishaps
from phaseline.ui.window import MainWindow


def run(file: Path | None = None) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Every order is already on disk, and Qt would swallow Ctrl+C.
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Phaseline")
    app.setDesktopFileName("phaseline")
    apply_look(app)
    window = MainWindow(file)
    Mishaps(window).install()
    window.show()
    return app.exec()
