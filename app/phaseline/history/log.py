"""The log is the game: every accepted order with its events. Undo and redo add to it, and erase nothing (G-7)."""

import zlib
from collections.abc import Iterable

import msgspec

from phaseline.model.events import Event, Line, applied, inverse
from phaseline.model.prompt import Fault, Refusal
from phaseline.model.state import GameState
from phaseline.model.value import Value
from phaseline.model.view import UMPIRE

UNDO, REDO = "undo", "redo"

_LARGEST_EVENTS = 1 << 28  # Bytes, unpacked, for one order.
_EVENTS = msgspec.json.Decoder(tuple[Event, ...])
_LINES = msgspec.json.Decoder(tuple[Line, ...])


class Entry(Value, frozen=True, gc=False):
    """Its events and lines stay encoded until they are needed, so that a long game opens quickly."""

    number: int  # From 1.
    time: float  # Seconds since 1970.
    order: str
    encoded_events: bytes  # JSON, packed with zlib: a unit is much the same before and after.
    encoded_lines: bytes
    secret: str | None = None  # The only side that may know the order.
    cover: tuple[str, ...] = ()  # The orders that the other side saw.

    @property
    def events(self) -> tuple[Event, ...]:
        return _EVENTS.decode(self._unpacked())

    @property
    def may_move_clock(self) -> bool:
        """Few orders do, and this is far quicker than decoding them."""
        return b'"clock"' in self._unpacked()

    @property
    def lines(self) -> tuple[Line, ...]:
        return _LINES.decode(self.encoded_lines)

    def orders_for(self, viewer: str) -> tuple[str, ...]:
        return (self.order,) if self.secret is None or viewer in (self.secret, UMPIRE) else self.cover

    def lines_for(self, viewer: str) -> list[Line]:
        return [Line(text, line.tone) for line in self.lines if (text := line.for_viewer(viewer))]

    def _unpacked(self) -> bytes:
        try:
            return zlib.decompressobj().decompress(self.encoded_events, _LARGEST_EVENTS)
        except zlib.error:
            return b""  # Decoding reports it.


class Log:
    """`state` is the state after the last entry."""

    def __init__(self, state: GameState, entries: Iterable[Entry] = ()) -> None:
        self.state = state
        self.entries: list[Entry] = []
        self.done: list[Entry] = []  # The orders that stand.
        self.undone: list[Entry] = []
        for entry in entries:
            self._stack(entry)

    def copy(self) -> "Log":
        twin = Log(self.state)
        twin.entries, twin.done, twin.undone = self.entries.copy(), self.done.copy(), self.undone.copy()
        return twin

    def add(
        self,
        time: float,
        order: str,
        events: tuple[Event, ...],
        lines: tuple[Line, ...],
        secret: str | None = None,
        cover: tuple[str, ...] = (),
    ) -> None:
        packed = zlib.compress(msgspec.json.encode(events))
        self._stack(Entry(len(self.entries) + 1, time, order, packed, msgspec.json.encode(lines), secret, cover))
        self.state = applied(self.state, events)

    def undo(self, time: float, viewer: str = UMPIRE) -> None:
        last = _last_of(self.done, UNDO, viewer)
        # Dice and reveals cannot be unseen, so taking them back is shown.
        lines = tuple(
            Line(f"Undone: {line.text}", "undo", line.secret) for line in last.lines if line.tone in ("dice", "reveal")
        )
        self.add(time, UNDO, inverse(last.events), lines, last.secret, (UNDO,) * len(last.cover))

    def redo(self, time: float, viewer: str = UMPIRE) -> None:
        last = _last_of(self.undone, REDO, viewer)
        self.add(time, REDO, last.events, (), last.secret, (REDO,) * len(last.cover))

    def shown(self) -> list[Entry]:
        """The entries of the players' log: the orders that stand, and the undos that must be owned up to."""
        standing = {entry.number for entry in self.done}
        return [e for e in self.entries if e.number in standing or (e.order == UNDO and e.encoded_lines != b"[]")]

    def record(self, viewer: str) -> list[str]:
        return [order for entry in self.entries for order in entry.orders_for(viewer)]

    def _stack(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.order == UNDO:
            self.undone.append(self.done.pop())
        elif entry.order == REDO:
            self.done.append(self.undone.pop())
        else:
            self.done.append(entry)
            self.undone = []


def _last_of(stack: list[Entry], verb: str, viewer: str) -> Entry:
    if not stack:
        raise Refusal((Fault(("G-7",), f"There is nothing to {verb}."),), overridable=False)
    if stack[-1].secret not in (None, viewer) and viewer != UMPIRE:
        raise Refusal((Fault(("G-7", "G-9"), f"That order was secret. Hand over to {verb} it."),), overridable=False)
    return stack[-1]
