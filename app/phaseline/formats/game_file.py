"""A game in play: its set-up and its log, and the file that each accepted order is written to."""

import time
from collections.abc import Sequence
from pathlib import Path

import msgspec

from phaseline.errors import InputError
from phaseline.formats import game_store
from phaseline.formats.order_text import read_order, spell_order
from phaseline.formats.order_words import Notation, one_line
from phaseline.formats.setup import Setup
from phaseline.history.log import REDO, UNDO, Entry, Log
from phaseline.model.orders import Order
from phaseline.model.prompt import Refusal
from phaseline.model.state import GameState
from phaseline.model.view import COMMON, UMPIRE, View
from phaseline.rules.giving import carry_out_as
from phaseline.rules.start import first_state
from phaseline.rules.viewing import view_of


class Game:
    """With no path it lives in memory alone."""

    def __init__(self, setup: Setup, start: GameState, log: Log, path: Path | None = None) -> None:
        self.setup, self.scenario, self.start, self.log, self.path = setup, setup.scenario, start, log, path

    @property
    def state(self) -> GameState:
        return self.log.state

    @property
    def notation(self) -> Notation:
        return _notation(self.state)

    def view(self, viewer: str = UMPIRE) -> View:
        return view_of(self.scenario, self.state, self.viewer_named(viewer))

    def viewer_named(self, name: str) -> str:
        viewers = (*self.state.sides, COMMON, UMPIRE)
        if name.lower() not in viewers:
            raise InputError(f"“{name}” is not a side of this game. Use one of: {', '.join(viewers)}.")
        return name.lower()

    def give(self, order: Order | str, viewer: str = UMPIRE) -> Entry | None:
        """Carry out one order and store it; None if the text holds none. An error tells `viewer` no secret (G-9)."""
        log = self.log.copy()
        self._apply(log, order, self.viewer_named(viewer))
        return next(iter(self._keep(log)), None)

    def give_all(self, lines: Sequence[str], source: str, viewer: str = UMPIRE) -> list[Entry]:
        """All the orders are applied, or none. An error names `source` and the line."""
        log, viewer = self.log.copy(), self.viewer_named(viewer)
        for number, line in enumerate(lines, 1):
            place = f"{source}, line {number} ({' '.join(one_line(line).split())[:80]}): "
            try:
                self._apply(log, line, viewer)
            except Refusal as refusal:
                raise Refusal(refusal.faults, overridable=refusal.overridable, place=place) from None
            except InputError as error:
                raise InputError(f"{place}{error}") from None
        return self._keep(log)

    def save_copy(self, path: Path) -> None:
        """Write the whole game to a new file and go on in that, as when its own is lost or its disk is full."""
        game_store.create(path, self.setup, self.start, self.log)
        self.path = path

    def _apply(self, log: Log, given: Order | str, viewer: str) -> None:
        # An order is carried out as its text reads back, so that playing the record gives the very same game.
        notation = _notation(log.state)
        order = read_order(given, notation) if isinstance(given, str) else given
        order = order and read_order(spell_order(order, notation), notation)
        if order is None:
            return
        if order.verb in (UNDO, REDO):
            try:
                (log.undo if order.verb == UNDO else log.redo)(time.time(), viewer)
            except (msgspec.MsgspecError, UnicodeDecodeError) as error:
                raise InputError(f"{self.path}: the stored order is damaged ({error}).") from None
            return
        outcome = carry_out_as(self.scenario, log.state, order, viewer, self.setup.seed)
        text, *cover = (spell_order(each, notation) for each in (outcome.order, *outcome.cover))
        log.add(time.time(), text, outcome.events, outcome.lines, outcome.secret, tuple(cover))

    def _keep(self, log: Log) -> list[Entry]:
        new = log.entries[len(self.log.entries) :]
        if new and self.path:
            game_store.append(self.path, self.log.entries[-1] if self.log.entries else None, new, log.state)
        self.log = log
        return new


def new_game(setup: Setup, path: Path | None = None) -> Game:
    start = first_state(setup.scenario, setup.table, setup.forces)
    if path:
        game_store.create(path, setup, start)
    return Game(setup, start, Log(start), path)


def open_game(path: Path) -> Game:
    return Game(*game_store.load(path), path)


def _notation(state: GameState) -> Notation:
    """The names of hexes are those of the battle in hand."""
    return Notation(tuple(state.sides), state.table.unit, state.table.hexes)
