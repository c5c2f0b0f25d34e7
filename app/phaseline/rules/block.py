"""A rule block: one rule with its figures, which any scenario may list."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, ClassVar

import msgspec

from phaseline.model.orders import Order
from phaseline.model.prompt import Ask, Choice, Note, Pick, Way
from phaseline.model.state import Result
from phaseline.model.unit import Model, Unit
from phaseline.model.value import Value
from phaseline.model.view import Layout

if TYPE_CHECKING:
    from phaseline.rules.play import Play

# The titles say what a figure refers to, so that a scenario can be checked without knowing its blocks.
StepId = Annotated[str, msgspec.Meta(title="step")]
ZoneName = Annotated[str, msgspec.Meta(title="zone")]
SideName = Annotated[str, msgspec.Meta(title="side")]  # A side's id or role; empty for both.
ObjectiveName = Annotated[str, msgspec.Meta(title="objective")]
Kind = Annotated[str, msgspec.Meta(title="kind")]
Count = Annotated[int, msgspec.Meta(ge=0, le=10_000)]
Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]
Target = Annotated[int, msgspec.Meta(ge=1, le=6)]

SET_UP, PLAY, RESERVES, VICTORY = SECTIONS = ("Set-up", "Play", "Reserves", "Victory")


class Brief(Value, frozen=True):
    """A block restated for the briefing."""

    text: str
    ruling: str = ""  # How it settles what published rules tend to leave open.
    short: str = ""  # For the setup sheet, if it belongs there.
    part: str = ""  # One of the block's `parts`, if it is not about the main rule.
    more: tuple[Brief, ...] = ()  # Further paragraphs.


class Block(Value, frozen=True, kw_only=True, tag_field="block"):
    """The referee calls each hook on every block, in the scenario's order. A block overrides those that it needs."""

    section: ClassVar[str] = PLAY
    keeps_secrets: ClassVar[bool] = False
    parts: ClassVar[tuple[str, ...]] = ()  # What a scenario may give ids of their own.

    rule: str  # The id that refusals and the briefing cite.
    id: str = ""  # Lets an option name one of several blocks of a sort.
    part_rules: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it). Ids by part.

    def rule_for(self, part: str) -> str:
        return self.part_rules.get(part, self.rule)

    def brief(self, play: Play) -> Brief:
        raise NotImplementedError

    # The sequence of play

    def starts(self, play: Play) -> None:
        """The game is being made."""

    def advance(self, play: Play) -> bool:
        """Set the clock to the next step, in place of the scenario's own order, and say whether it did."""
        return False

    def opens(self, play: Play) -> None:
        """A step has opened."""

    def ask(self, play: Play) -> Ask | None:
        """What there is to decide now. A step that opens with nothing to decide passes (G-11)."""
        return None

    def rolled(self, play: Play, side: str, dice: tuple[int, ...]) -> None:
        """The dice that this block asked for."""

    def closes(self, play: Play) -> None:
        """A step is ending, perhaps by override with its question unanswered."""

    def turn_ends(self, play: Play) -> None:
        """A side's turn, or a shared one, is ending."""

    # Orders

    def handle(self, play: Play, order: Order) -> bool:
        """Carry out an order that belongs to this block, and say whether it did."""
        return False

    def way(self, play: Play, verb: str, unit: Unit) -> Way | None:
        """The terms on which it lets this unit `place`, `enter`, `land`, `move`, `infiltrate` or `exit` now."""
        return None

    def governs(self, play: Play, verb: str, unit: Unit) -> bool:
        """Whether its rule says when this may be done, and so is cited beside G-3 when it may not."""
        return False

    def narrow(self, play: Play, verb: str, unit: Unit, way: Way) -> Way:
        """Change the terms that another block gave."""
        return way

    def check(self, play: Play, order: Order, unit: Unit) -> None:
        """Find fault with an order for a unit, before it is carried out."""

    def stuck(self, model: Model) -> str:
        """The mark that keeps this model from moving, if any."""
        return ""

    def leaving(self, play: Play, unit: Unit) -> None:
        """A unit is about to leave the table."""

    def carried_out(self, play: Play, order: Order, unit: Unit) -> None:
        """An order has been carried out on this unit, or has taken it along as a rider."""

    def built(self, play: Play, order: Order) -> None:
        """Field works have been built."""

    def settle(self, play: Play) -> None:
        """Bring what follows from the position up to date, after every order and as each step opens."""

    # Scores

    def cut(self, play: Play, side: str, points: int) -> int:
        """An award, cut to this block's bounds."""
        return points

    def passed_through(self, play: Play, unit: Unit) -> None:
        """A unit has left a campaign's last column with no battle."""

    def captured(self, play: Play, side: str) -> None:
        """An objective has changed hands."""

    def verdict(self, play: Play, reason: str, conceded: str | None) -> Result | None:
        return None

    # What players are shown

    def lay(self, play: Play, layout: Layout) -> Layout:
        return layout

    def notes(self, play: Play) -> list[Note]:
        return []

    def offers(self, play: Play, unit: Unit) -> list[Choice]:
        """Orders of its own that may suit a unit now. The referee drops any that it would refuse."""
        return []

    def picks(self, play: Play, unit: Unit) -> list[Pick]:
        """The same, for orders that need a position."""
        return []

    def marks(self) -> tuple[str, ...]:
        """The marks that it gives a meaning to."""
        return ()

    def explain(self, play: Play, objective: str) -> list[str]:
        """Why an objective is held as it is."""
        return []
