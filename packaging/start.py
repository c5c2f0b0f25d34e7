#!/usr/bin/env python3
"""Runs Phaseline from a checkout, first setting up whatever it needs.

    python3 packaging/start.py                  opens the window
    python3 packaging/start.py test [ARGS...]   runs the tests; ARGS go to pytest
    python3 packaging/start.py ARGS...          runs `phaseline ARGS...`

The environment is `.venv` in the checkout, or the folder that PHASELINE_VENV names.
"""

# Only the standard library is used, and only syntax that an old Python can get through to say that it is too old.
from __future__ import annotations

import compileall
import hashlib
import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
OLDEST_PYTHON = (3, 11)
STAMP = "phaseline-installed.txt"

WITHOUT_QT = ("new", "play", "status", "measure", "force", "record", "hexes", "check", "import")
WITHOUT_DISPLAY = ("test", "print", "report")
QT_MODULES = ("Widgets", "PrintSupport", "Svg", "OpenGLWidgets", "Test")

# Each library's package under apt and under pacman. dnf and zypper find packages by the library's own name.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libOpenGL.so.0": ("libopengl0", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libstdc++.so.6": ("libstdc++6", "gcc-libs"),
    "libwayland-client.so.0": ("libwayland-client0", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "wayland"),
    "libxcb.so.1": ("libxcb1", "libxcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libz.so.1": ("zlib1g", "zlib"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}
FONT = "a font"
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")


class Manager(NamedTuple):
    install: str
    font: str
    column: int | None  # In LIBRARIES.


MANAGERS = {
    "apt-get": Manager("install -y --no-install-recommends", "fonts-dejavu-core", 0),
    "dnf": Manager("install -y", "dejavu-sans-fonts", None),
    "pacman": Manager("-S --needed --noconfirm", "ttf-dejavu", 1),
    "zypper": Manager("--non-interactive install", "dejavu-fonts", None),
}


class SetupError(Exception):
    """Its text tells the user what to do."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(command: Sequence[str]) -> bool:
    """Leaves standard input and output to Phaseline, which may be in a pipeline."""
    variables = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    try:
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=variables) == 0
    except OSError as error:
        say(f"{command[0]}: {error.strerror}")
        return False


def output_of(command: Sequence[str]) -> str:
    try:
        reply = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, env={**os.environ, "LC_ALL": "C"}, check=False
        )
    except OSError:
        return ""
    return os.fsdecode(reply.stdout)


def environment_folder() -> Path:
    return Path(os.environ.get("PHASELINE_VENV") or ROOT / ".venv").expanduser().absolute()


def program(folder: Path, name: str) -> Path:
    return folder / "Scripts" / f"{name}.exe" if os.name == "nt" else folder / "bin" / name


def is_usable(folder: Path) -> bool:
    """An environment stops working when the Python that it was made from is removed or upgraded."""
    probe = f"import sys, pip; print(sys.version_info >= {OLDEST_PYTHON} and sys.prefix != sys.base_prefix)"
    return output_of([str(program(folder, "python")), "-I", "-c", probe]).strip() == "True"


def can_make_environments() -> bool:
    return all(importlib.util.find_spec(module) for module in ("venv", "ensurepip"))


def make_environment(folder: Path) -> None:
    # The folder is about to be emptied, so it must be one that is ours to empty.
    is_ours = (folder / STAMP).exists() or (folder == ROOT / ".venv" and (folder / "pyvenv.cfg").exists())
    if folder.exists() and not is_ours and (folder.is_file() or any(folder.iterdir())):
        raise SetupError(
            f"{folder} is not a working Python environment. Move it, or set PHASELINE_VENV to a new folder."
        )
    if not can_make_environments():
        package = f"python{sys.version_info[0]}.{sys.version_info[1]}-venv"
        raise SetupError(
            "This Python has no `venv` module. On Debian or Ubuntu, run\n\n"
            f"    {as_typed([['apt-get', 'update'], ['apt-get', 'install', '-y', package]])}\n\n"
            "and start again. Elsewhere, install a complete Python from python.org or your system's packages."
        )
    say(f"Making a Python environment in {folder}.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        made = run([sys.executable, "-m", "venv", "--clear", str(folder)])
    finally:
        (folder / STAMP).touch()  # So that a half-made environment is known as ours.
    if not made:
        raise SetupError("The environment could not be made. The cause is above.")


def prepare_environment(folder: Path, *, for_tests: bool) -> None:
    """Installs the checkout, unless that was done since pyproject.toml last changed or either folder moved."""
    if not is_usable(folder):
        make_environment(folder)
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(f"{ROOT}\n{folder}")).hexdigest()
    stamp = folder / STAMP
    installed = stamp.read_text(encoding="ascii", errors="replace").split() if stamp.exists() else []
    wanted = [state, "test"] if for_tests else [state]
    if set(wanted) <= set(installed) and program(folder, "phaseline").exists():
        return
    say("Installing Phaseline and its libraries. The first time takes a minute or two.")
    target = f"{ROOT}[test]" if for_tests else str(ROOT)
    pip = [str(program(folder, "python")), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not run([*pip, "--editable", target]):
        raise SetupError("The libraries could not be installed. The cause is above; installing needs the network.")
    # pip compiles what it copies, but an editable install copies nothing.
    compileall.compile_dir(ROOT / "app", quiet=2)
    stamp.write_text(" ".join(wanted), encoding="ascii")


def qt_platform(arguments: Sequence[str], variables: Mapping[str, str]) -> str | None:
    """The Qt platform plugin that a command will load on Linux, or None if it uses no Qt."""
    command = arguments[0] if arguments else ""
    if command in WITHOUT_QT or {"-h", "--help", "--version"}.intersection(arguments):
        return None
    if command in WITHOUT_DISPLAY:
        return "offscreen"
    if variables.get("QT_QPA_PLATFORM"):
        return re.split("[;:]", variables["QT_QPA_PLATFORM"])[0]
    if variables.get("DISPLAY"):  # Qt falls back to this under Wayland too.
        return "xcb"
    return "wayland" if variables.get("WAYLAND_DISPLAY") else "offscreen"


def find_missing(folder: Path, platform: str) -> list[str]:
    """The libraries that the loader cannot find for Qt, and FONT if there is none."""
    patterns = [f"lib/libQt6{module}.so.6" for module in QT_MODULES] + [f"plugins/platforms/libq{platform}*.so"]
    qt_folders = list(folder.glob("lib/python*/site-packages/PySide6/Qt"))
    files = [str(file) for qt in qt_folders for pattern in patterns for file in qt.glob(pattern)]
    names = set(re.findall(r"^\s*(\S+) => not found", output_of(["ldd", *files]), re.MULTILINE)) if files else set()
    missing = sorted(name for name in names if not name.startswith("libQt6"))
    return missing if has_font() else [*missing, FONT]


def has_font() -> bool:
    found = (file for folder in FONT_FOLDERS for file in Path(folder).expanduser().rglob("*.[ot]t[fc]"))
    return any(found) or bool(output_of(["fc-list", ":scalable=true"]))


def install_commands(name: str, missing: Sequence[str]) -> list[list[str]]:
    """Empty if no package is known for anything that is missing."""
    manager = MANAGERS[name]
    packages = []
    for library in missing:
        if library == FONT:
            packages.append(manager.font)
        elif manager.column is None:
            packages.append(f"{library}()(64bit)")
        elif library in LIBRARIES:
            packages.append(LIBRARIES[library][manager.column])
    if not packages:
        return []
    install = [name, *manager.install.split(), *dict.fromkeys(packages)]
    return [[name, "update"], install] if name == "apt-get" else [install]


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def as_root(command: Sequence[str]) -> list[str]:
    return list(command) if is_root() else ["sudo", *command]


def as_typed(commands: Sequence[Sequence[str]]) -> str:
    return " && ".join(shlex.join(as_root(command)) for command in commands)


def agrees(commands: Sequence[Sequence[str]]) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() and shutil.which("sudo")):
        return False
    say(f"\n    {as_typed(commands)}\n\nRun this now? [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def prepare_system(folder: Path, platform: str) -> None:
    missing = find_missing(folder, platform)
    if not missing:
        return
    say(f"Qt needs these from the system: {', '.join(missing)}.")
    manager = next(filter(shutil.which, MANAGERS), None)
    commands = install_commands(manager, missing) if manager else []
    if commands and (is_root() or agrees(commands)):
        for command in commands:  # One broken source fails an update, yet the install may still work.
            run(as_root(command))
        missing = find_missing(folder, platform)
        if not missing:
            return
        say(f"Still missing: {', '.join(missing)}.")
        commands = install_commands(manager, missing) if manager else []
    advice = f"To install, run\n\n    {as_typed(commands)}\n" if commands else "Install them with your package manager."
    if missing != [FONT]:
        raise SetupError(advice)
    say(f"Text may be blank until there is a font. {advice}")


def pytest_command(folder: Path, arguments: Sequence[str]) -> list[str]:
    is_chosen = any(re.match(r"-n|--numprocesses|(?:-p)?no:xdist|--pdb$|-s$|--capture=no", word) for word in arguments)
    return [str(program(folder, "python")), "-m", "pytest", *([] if is_chosen else ["-n", "auto"]), *arguments]


def hand_over(command: list[str], variables: Mapping[str, str]) -> int:
    if os.name == "nt":  # There exec would return to the prompt while the program still runs.
        return subprocess.call(command, env=variables)
    os.execve(command[0], command, variables)


def main(arguments: Sequence[str]) -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        say(f"Phaseline needs Python {OLDEST_PYTHON[0]}.{OLDEST_PYTHON[1]} or later. This is {sys.version.split()[0]}.")
        return 1
    folder, for_tests = environment_folder(), list(arguments[:1]) == ["test"]
    try:
        prepare_environment(folder, for_tests=for_tests)
        platform = qt_platform(arguments, os.environ)
        if platform and sys.platform.startswith("linux"):
            prepare_system(folder, platform)
        if not for_tests:
            return hand_over([str(program(folder, "phaseline")), *arguments], os.environ)
        os.chdir(ROOT)
        return hand_over(pytest_command(folder, arguments[1:]), {**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say(f"{error.filename or folder}: {error.strerror}. Set PHASELINE_VENV to keep the environment elsewhere.")
    except KeyboardInterrupt:
        return 130
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
