"""A tool: what the pointer does on the canvas. It owns its overlays, and gives up on Escape."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, Qt

from phaseline.geometry.points import Point
from phaseline.render import Surface

if TYPE_CHECKING:
    from phaseline.ui.canvas.widget import Canvas

DRAG_PIXELS = 4.0  # A press that travels less than this is a click.


class Pointer(NamedTuple):
    at: Point
    pixel: QPointF
    keys: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier

    @property
    def adds(self) -> bool:
        """Shift or Ctrl is down, which adds to a selection."""
        return bool(self.keys & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier))

    def is_far_from(self, other: Pointer) -> bool:
        return (self.pixel - other.pixel).manhattanLength() > DRAG_PIXELS


class Tool:
    """The canvas repaints after each call. This one does nothing, so that a drag pans."""

    cursor = Qt.CursorShape.ArrowCursor
    hint = ""  # What to do next, for the status line.

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    def press(self, pointer: Pointer) -> bool:
        """Whether it takes the press. If not, the drag pans the table."""
        return False

    def move(self, pointer: Pointer) -> None:
        """With or without a button down."""

    def release(self, pointer: Pointer) -> None:
        """The left button."""

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def right_click(self, pointer: Pointer) -> None:
        self.canvas.use(None)

    def leave(self) -> None:
        """The pointer has left the canvas."""

    def takes_key(self, key: int) -> bool:
        """Whether `key` should get this key, ahead of the menus' shortcuts."""
        return False

    def key(self, key: int, keys: Qt.KeyboardModifier) -> None:
        """A key that it takes."""

    def escape(self) -> None:
        self.canvas.use(None)

    def paint(self, surface: Surface) -> None:
        """Its overlays."""
