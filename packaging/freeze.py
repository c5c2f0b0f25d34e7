"""Builds the stand-alone application for this system, and smoke-tests it: `python packaging/freeze.py [FOLDER]`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
ICON = ROOT / "resources" / "icons" / "phaseline.svg"


def draw_icon(path: Path) -> Path:
    """PyInstaller turns a PNG into each system's own sort of icon."""
    from PySide6.QtGui import QIcon

    from phaseline.render import ensure_application

    ensure_application()
    if not QIcon(str(ICON)).pixmap(1024, 1024).save(str(path)):
        sys.exit(f"The icon could not be written to {path}.")
    return path


def build(output: Path) -> Path:
    """Returns the program that takes commands."""
    with tempfile.TemporaryDirectory() as work:
        env = os.environ | {"PHASELINE_ICON": str(draw_icon(Path(work) / "phaseline.png"))}
        flags = ["--noconfirm", "--log-level", "WARN", "--distpath", str(output), "--workpath", work]
        subprocess.run([sys.executable, "-m", "PyInstaller", *flags, str(HERE / "phaseline.spec")], env=env, check=True)
    extras = {"linux": [*(HERE / "linux").iterdir(), ICON], "win32": [*(HERE / "windows").iterdir()]}
    beside = output if sys.platform == "darwin" else output / "phaseline"
    for file in (ROOT / "LICENSE", ROOT / "docs" / "notices.md", *extras.get(sys.platform, [])):
        shutil.copy(file, beside)
    if sys.platform == "darwin":
        return output / "Phaseline.app" / "Contents" / "MacOS" / "phaseline"
    return beside / ("phaseline.exe" if sys.platform == "win32" else "phaseline")


if __name__ == "__main__":
    program = build(Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "dist").resolve())
    print(f"Built {program}", flush=True)
    sys.exit(subprocess.run([sys.executable, HERE / "smoke.py", program], check=False).returncode)
