"""A game file: one SQLite database that holds the set-up and the log.

People mail these and keep them in synced folders. So it uses a rollback journal, is opened for each transaction, and
checks that its last order is the one expected.
"""

import contextlib
import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import msgspec

from phaseline.errors import InputError, StorageError
from phaseline.formats.setup import Setup
from phaseline.history.log import Entry, Log
from phaseline.model.events import applied
from phaseline.model.pictures import DIGEST, image_bytes, promise_image
from phaseline.model.state import Battle, Fact, GameState, Progress, Side
from phaseline.model.unit import Unit
from phaseline.model.units import Units
from phaseline.model.value import Value

FORMAT = 1
SUFFIX = ".phaseline"

_APPLICATION_ID = 0x50484C4E  # "PHLN"
_SQLITE = b"SQLite format 3\0"
_SNAPSHOT_FORMAT = 1
_SNAPSHOT_EVERY = 200
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (setup BLOB NOT NULL, start BLOB NOT NULL);
CREATE TABLE log (
    number INTEGER PRIMARY KEY, time REAL NOT NULL, "order" TEXT NOT NULL, events BLOB NOT NULL, lines BLOB NOT NULL,
    secret TEXT, cover TEXT NOT NULL
);
CREATE TABLE snapshots (number INTEGER PRIMARY KEY, format INTEGER NOT NULL, state BLOB NOT NULL);
CREATE TABLE images (hash TEXT PRIMARY KEY, data BLOB NOT NULL);
"""


class ChangedElsewhere(StorageError):
    """The file has orders that this copy of the game has not seen."""


class _StoredState(Value, frozen=True):
    battle: Battle
    sides: dict[str, Side]
    units: list[Unit]
    facts: dict[str, Fact]
    progress: Progress


def is_game_file(path: Path) -> bool:
    """By its content, or else by its name, so that a damaged game is still reported as a game."""
    with contextlib.suppress(OSError, ValueError), path.open("rb") as file:
        if file.read(len(_SQLITE)) == _SQLITE:
            return True
    return path.suffix.lower() == SUFFIX


def create(path: Path, setup: Setup, start: GameState, log: Log | None = None) -> None:
    """It never overwrites a file."""
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        written = msgspec.json.encode(setup)
        database.execute("INSERT INTO game VALUES (?, ?)", (written, _encoded(start)))
        _keep_images(database, re.findall(f'"image":"({DIGEST})"', written.decode()))  # A campaign has many tables.
        _insert(database, log.entries if log else ())
        database.commit()
        data = database.serialize()
    try:
        file = path.open("xb")
    except FileExistsError:
        raise StorageError(f"{path} already exists, and is left as it is. Choose another name.") from None
    except FileNotFoundError:
        raise StorageError(f"{path} cannot be written: the folder {path.parent} does not exist.") from None
    except (OSError, ValueError) as error:
        raise StorageError(f"{path} cannot be written: {_cause(error)}.") from None
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        with contextlib.suppress(OSError):
            path.unlink()
        raise StorageError(f"{path} cannot be written: {_cause(error)}.") from None


def load(path: Path) -> tuple[Setup, GameState, Log]:
    """The set-up, the state that the game began in, and the log."""
    _check_header(path)
    try:
        with _opened(path) as database:
            database.execute("BEGIN")
            _check_version(path, database)
            setup, start = database.execute("SELECT setup, start FROM game").fetchone()
            rows = database.execute("SELECT * FROM log ORDER BY number").fetchall()
            for (image,) in database.execute("SELECT hash FROM images").fetchall():
                promise_image(image, partial(_image, path.absolute(), image))
            number, state = _latest_snapshot(database, len(rows))
        entries = [Entry(*row[:6], tuple(row[6].split("\n")) if row[6] else ()) for row in rows]  # type: ignore[call-arg]
        if [entry.number for entry in entries] != list(range(1, len(entries) + 1)):
            raise ValueError("an order is missing")
        if not all(isinstance(entry.order, str) and entry.lines is not None for entry in entries):
            raise ValueError("an order is not text")
        first = _decoded(start)
        events = (event for entry in entries[number:] for event in entry.events)
        made, log = msgspec.json.decode(setup, type=Setup), Log(applied(state or first, events), entries)
        if log.state.clock.step not in [step.id for step in made.scenario.steps]:
            raise ValueError("it stands at a step that its scenario lacks")
        return made, first, log
    except sqlite3.OperationalError as error:
        if "no such" not in str(error):
            raise InputError(f"{path}: the game cannot be read ({error}).") from None
        raise InputError(f"{path}: the game file is damaged ({error}).") from None
    except (sqlite3.Error, msgspec.MsgspecError, ValueError, TypeError, LookupError, AttributeError) as error:
        raise InputError(f"{path}: the game file is damaged or cut off ({error}).") from None


def append(path: Path, last: Entry | None, entries: Sequence[Entry], state: GameState) -> None:
    """All the entries are written, or none. `last` is the entry that the file must end with."""
    try:
        with _opened(path) as database:
            database.execute("BEGIN IMMEDIATE")
            found = database.execute('SELECT number, time, "order" FROM log ORDER BY number DESC LIMIT 1').fetchone()
            if found != (last and (last.number, last.time, last.order)):
                raise ChangedElsewhere(f"{path} was changed by another program or window, so this order was not saved.")
            _insert(database, entries)
            if any(entry.number % _SNAPSHOT_EVERY == 0 for entry in entries):
                row = (entries[-1].number, _SNAPSHOT_FORMAT, _encoded(state))
                database.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", row)
            database.execute("COMMIT")
    except sqlite3.Error as error:
        cause = "the file is no longer there" if not path.exists() else str(error)
        raise StorageError(f"{path} cannot be written ({cause}), so the order was not carried out.") from None


def _insert(database: sqlite3.Connection, entries: Sequence[Entry]) -> None:
    rows = [(*msgspec.structs.astuple(entry)[:6], "\n".join(entry.cover)) for entry in entries]
    database.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    _keep_images(database, re.findall(f"picture ({DIGEST}) ", "\n".join(entry.order for entry in entries)))


def _keep_images(database: sqlite3.Connection, images: Iterable[str]) -> None:
    """Each once, and for good, because Undo may bring a picture back."""
    for image in set(images):
        if not database.execute("SELECT 1 FROM images WHERE hash = ?", (image,)).fetchone():
            if data := image_bytes(image):
                database.execute("INSERT INTO images VALUES (?, ?)", (image, data))


def _image(path: Path, image: str) -> bytes | None:
    with contextlib.suppress(sqlite3.Error), _opened(path) as database:
        for (data,) in database.execute("SELECT data FROM images WHERE hash = ?", (image,)).fetchall():
            return data if isinstance(data, bytes) else None
    return None


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    # `mode=rw` never makes a new file, and falls back to reading one that is write-protected.
    database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=3)
    try:
        yield database
    finally:
        database.close()


def _check_header(path: Path) -> None:
    try:
        with path.open("rb") as file:
            start = file.read(len(_SQLITE))
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: the file cannot be read ({_cause(error)}).") from None
    if start != _SQLITE:
        raise InputError(f"{path}: {'this is not a Phaseline game' if start else 'the file is empty'}.")


def _check_version(path: Path, database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise InputError(f"{path}: this is a database, but not a Phaseline game.")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise InputError(
            f"{path}: this game is in format {version}, and this version of Phaseline reads up to format {FORMAT}. "
            "Update Phaseline to open it."
        )


def _latest_snapshot(database: sqlite3.Connection, most: int) -> tuple[int, GameState | None]:
    """Snapshots only save time, so one that cannot be read is passed over."""
    query = "SELECT number, state FROM snapshots WHERE format = ? AND number <= ? ORDER BY number DESC LIMIT 1"
    with contextlib.suppress(sqlite3.Error, msgspec.MsgspecError, TypeError, UnicodeDecodeError):
        for number, state in database.execute(query, (_SNAPSHOT_FORMAT, most)).fetchall():
            return number, _decoded(state)
    return 0, None


def _encoded(state: GameState) -> bytes:
    units = list(state.units.values())
    return msgspec.json.encode(_StoredState(state.battle, state.sides, units, state.facts, state.progress))


def _decoded(data: bytes) -> GameState:
    stored = msgspec.json.decode(data, type=_StoredState)
    return GameState(stored.battle, stored.sides, Units(stored.units), stored.facts, stored.progress)


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
