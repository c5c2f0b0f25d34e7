"""Copies of each game as its last few turns began, in the program's own folder.

They are written from the game in memory, so damage to its file never reaches them. A game's images are kept once,
beside its backups.
"""

import contextlib
import hashlib
import os
import re
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from phaseline.errors import InputError, PhaselineError
from phaseline.formats import game_store
from phaseline.formats.files import read_bytes, write_atomically
from phaseline.formats.folders import data_folder
from phaseline.formats.game_store import SUFFIX, Contents
from phaseline.formats.images import LARGEST_IMAGE_FILE
from phaseline.model.pictures import image_bytes, promise_image

KEPT_TURNS, KEPT_GAMES = 10, 50

_NAME = re.compile(rf"(\d{{1,20}}) (\d{{1,9}}) (.+){re.escape(SUFFIX)}")
_UNSAVED = ", not saved in the game's file"
_writing = threading.Lock()
_threads: list[threading.Thread] = []


class Backup(NamedTuple):
    time: float
    orders: int
    stage: str  # Such as "turn 3".
    file: Path

    @property
    def unsaved(self) -> bool:
        return self.stage.endswith(_UNSAVED)

    def __str__(self) -> str:
        """Without the count of orders, which would tell how many were secret."""
        return f"{self.stage}, {time.strftime('%Y-%m-%d %H:%M', time.localtime(self.time))}"


def back_up(path: Path, contents: Contents) -> None:
    """It returns at once. The program does not end before the copy is written, unless it is killed."""
    thread = threading.Thread(target=_write, args=(_folder(path), contents, time.time_ns(), ""), name="backup")
    _threads[:] = [*(each for each in _threads if each.is_alive()), thread]
    thread.start()


def rescue(path: Path, contents: Contents) -> bool:
    """For a game whose own file cannot be written. Whether the copy is safely on disk."""
    _offer_images(_folder(path))  # Those that were not yet read have gone with the file.
    return _write(_folder(path), contents, time.time_ns(), _UNSAVED)


def backups_of(path: Path) -> list[Backup]:
    """The latest first."""
    for thread in _threads:
        thread.join()
    return _listed(_folder(path))


def latest_sound(path: Path) -> Backup | None:
    for backup in backups_of(path):
        with contextlib.suppress(InputError):
            read(backup)
            return backup
    return None


def unsaved_beyond(path: Path, contents: Contents) -> Backup | None:
    """The latest backup, if it has orders that never reached the game's file."""
    for backup in _listed(_folder(path))[:1]:
        with contextlib.suppress(InputError):
            entries = read(backup).log.entries if backup.unsaved else []
            return backup if entries != contents.log.entries[: len(entries)] else None
    return None


def read(backup: Backup) -> Contents:
    _offer_images(backup.file.parent)
    return game_store.load(backup.file)


def _folder(path: Path) -> Path:
    return data_folder() / "backups" / hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]


def _listed(folder: Path) -> list[Backup]:
    try:
        named = [(found, file) for file in folder.iterdir() if (found := _NAME.fullmatch(file.name))]
    except OSError:
        return []
    named.sort(key=lambda each: -int(each[0][1]))
    return [Backup(int(found[1]) / 1e9, int(found[2]), found[3], file) for found, file in named]


def _stage(contents: Contents) -> str:
    clock = contents.log.state.clock
    if contents.log.state.progress.over:
        return "the end"
    place = f"area {clock.area}" if clock.area else f"column {clock.column}" if clock.column else ""
    return ", ".join(filter(None, (place, f"turn {clock.turn}" if clock.turn else ""))) or "set-up"


def _write(folder: Path, contents: Contents, now: int, remark: str) -> bool:
    """A backup that fails never stops play."""
    with _writing, contextlib.suppress(OSError, sqlite3.Error, PhaselineError):
        folder.mkdir(parents=True, exist_ok=True)
        for image in game_store.images_of(contents):
            if not (file := folder / f"{image}.image").exists() and (data := image_bytes(image)):
                write_atomically(file, data)
        name = f"{now} {len(contents.log.entries)} {_stage(contents)}{remark}{SUFFIX}"
        write_atomically(folder / name, game_store.serialised(contents, images=False))
        with contextlib.suppress(OSError):
            _rotate(folder)
        return True
    return False


def _rotate(folder: Path) -> None:
    """The latest of each turn stays. So do the folders of the games that were last played."""
    backups = _listed(folder)
    kept = list(dict.fromkeys(backup.stage for backup in backups))[:KEPT_TURNS]
    latest = {backup.stage: backup for backup in reversed(backups)}
    for backup in backups:
        if backup.stage not in kept or backup is not latest[backup.stage]:
            backup.file.unlink()
    for old in _by_age(each for each in folder.parent.iterdir() if re.fullmatch("[0-9a-f]{16}", each.name))[
        KEPT_GAMES:
    ]:
        shutil.rmtree(old)


def _by_age(folders: Iterable[Path]) -> list[Path]:
    return sorted(folders, key=lambda folder: -folder.stat().st_mtime_ns)


def _offer_images(folder: Path) -> None:
    with contextlib.suppress(OSError):
        for image in folder.glob("*.image"):
            promise_image(image.stem, partial(_image, image))


def _image(file: Path) -> bytes | None:
    try:
        return read_bytes(file, LARGEST_IMAGE_FILE)
    except InputError:
        return None
