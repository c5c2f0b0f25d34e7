"""One area's battle: entering, leaving by the west edge, and who is left holding it."""

from phaseline.geometry.points import Edge
from phaseline.model.chart import COLUMNS
from phaseline.model.orders import Order
from phaseline.model.prompt import Ask, Choice, Note, Way
from phaseline.model.unit import Unit
from phaseline.model.value import replace
from phaseline.model.view import Layout
from phaseline.rules.block import Block, Brief, StepId
from phaseline.rules.campaign.areas import (
    attacker,
    defender,
    is_ground,
    is_here,
    note_in,
    note_passenger,
    present,
    record_of,
)
from phaseline.rules.campaign.sequence import BATTLE_OVER
from phaseline.rules.layout import whole_edge
from phaseline.rules.play import Play
from phaseline.rules.ways import timing_rules
from phaseline.rules.words import listed


class AreaBattle(Block, frozen=True, kw_only=True, tag="area-battle"):
    """Each side enters by its own edge. The battle ends when nobody is left on the map."""

    parts = ("exit", "holder")
    steps: tuple[StepId, ...]

    def brief(self, play: Play) -> Brief:
        east, west = play.name(attacker(play)), play.name(defender(play))
        leaving = Brief(
            f"Each area records the turn on which the first {east} ground unit leaves by its west edge. A unit that "
            "has left a battle cannot re-enter it.",
            part="exit",
        )
        holding = Brief(
            "When only one side has units on the map or yet to enter, it is the area's holder. The battle ends when "
            "none is left.",
            "The holder may play on to fix the true exit turn, or end the battle, which takes all its units off the "
            "west edge at once. With both sides present, ending it leaves no holder, and the units still there take "
            "no further part.",
            "The last side on the map holds the area.",
            "holder",
        )
        text = f"{west} enters by the west edge, and {east} by the east edge."
        first = (
            f"{west} moves first in column {COLUMNS[0]}, and {east} in the others; the text gives both sides “first”."
        )
        return Brief(text, first, text, more=(leaving, holding))

    def _enters(self, play: Play, side: str) -> bool:
        """After the first column, the defender is there already."""
        return side == attacker(play) or play.clock.column == COLUMNS[0] or bool(play.clock.turn)

    def settle(self, play: Play) -> None:
        area = play.clock.area
        if play.state.partial:
            return  # Who is left cannot be told from what one side knows.
        for unit in [u for u in play.units.values() if u.state == "on-table" and not is_here(play, u)]:
            self._restored_late(play, unit)
        if not area:
            return
        if play.fact(BATTLE_OVER):
            for unit in [unit for side in play.state.sides for unit in present(play, area, side)]:
                self._restored_late(play, unit)
            return
        sides = [side for side in play.state.sides if present(play, area, side)]
        for side in sides:
            if self._enters(play, side):
                play.set_states([u for u in play.yet_to_come(side) if is_here(play, u)], "available")
        holder = sides[0] if len(sides) == 1 else None
        if sides and holder != record_of(play, area).holder:
            note_in(play, area, holder=holder)
            play.say(f"{play.name(holder)} holds {area}." if holder else f"{area} is contested again.", "score")
        if not sides and play.clock.turn:
            play.remember(BATTLE_OVER, True)
            play.say(f"The battle for {area} is over.", "step")
            play.step_answered = True

    def _restored_late(self, play: Play, unit: Unit) -> None:
        """Its battle is over, so it has left with the rest of its side if that held the area."""
        held = record_of(play, unit.area or "").holder == unit.side
        for member in play.party(unit):
            play.put(replace(member, state="exited", left_by="west" if held else None))

    def way(self, play: Play, verb: str, unit: Unit) -> Way | None:
        if verb == "enter" and unit.state == "available" and is_here(play, unit) and play.acts(unit.side, self.steps):
            return Way(self.rule, whole_edge(play.table, play.edge(unit.side), unit.side))
        return None

    def governs(self, play: Play, verb: str, unit: Unit) -> bool:
        return verb == "enter" or (verb == "place" and self._enters(play, unit.side))

    def check(self, play: Play, order: Order, unit: Unit) -> None:
        if order.verb not in ("enter", "place") or (unit.area is None and unit.added and play.clock.area):
            return
        if unit.state == "exited":
            play.fault(self.rule_for("exit"), f"{unit.name} has left its battle, and cannot come back.")
        rules = timing_rules(play, order.verb, unit)
        if not play.clock.area or play.fact(BATTLE_OVER):
            play.refuse(rules, f"No battle is being fought, so {unit.name} cannot come on to the map.")
        if not is_here(play, unit):
            where = f"is in {unit.area}" if unit.area else "has not been committed"
            play.refuse(rules, f"{unit.name} {where}, and this battle is in {play.clock.area}.")

    def ask(self, play: Play) -> Ask | None:
        for side in play.acting_in(self.steps):
            if ready := [unit.name for unit in play.yet_to_come(side) if self.way(play, "enter", unit)]:
                names = listed(ready, most=3)
                warning = f"{names} may enter, and {'has' if len(ready) == 1 else 'have'} not."
                return Ask(f"Bring on {names} by the {play.edge(side)} edge.", self.rule, warning=warning)
        holder = record_of(play, play.clock.area).holder if play.clock.turn else None
        if holder:
            text = f"{play.name(holder)} holds the area, and may play on or take everything off the west edge."
            return Ask(text, self.rule_for("holder"), choices=(Choice("End the battle", Order("time")),))
        return None

    def handle(self, play: Play, order: Order) -> bool:
        if order.verb != "time" or not play.clock.turn:
            return False
        area = play.clock.area
        units = [unit for side in play.state.sides for unit in present(play, area, side)]
        holder = record_of(play, area).holder
        broken_off = f"The fight for {area} is broken off. The units still there take no further part."
        play.say(f"{play.name(holder)} leaves {area} by the west edge." if holder else broken_off)
        self._take_off(play, units, "west" if holder else None)
        return True

    def _take_off(self, play: Play, units: list[Unit], edge: Edge | None) -> None:
        for unit in units:
            note_passenger(play, unit)
            play.put(replace(unit, state="exited", left_by=edge))
        for unit in units:
            for block in play.blocks:
                block.carried_out(play, Order("exit", unit.key, word=edge or ""), play.units[unit.key])

    def leaving(self, play: Play, unit: Unit) -> None:
        note_passenger(play, unit)

    def carried_out(self, play: Play, order: Order, unit: Unit) -> None:
        through = order.verb == "exit" and order.word == "west" and unit.side == attacker(play) and is_ground(unit)
        if through and record_of(play, play.clock.area).first_exit_turn is None:
            note_in(play, play.clock.area, first_exit_turn=play.clock.turn)
            play.say(f"The first ground unit is through {play.clock.area} on turn {play.clock.turn}.", "score")

    def offers(self, play: Play, unit: Unit) -> list[Choice]:
        return [Choice("Exit west", Order("exit", unit.key, word="west"))] if unit.standing else []

    def lay(self, play: Play, layout: Layout) -> Layout:
        label, side = "Go on to the next column", play.clock.active if play.clock.turn else attacker(play)
        edges = tuple(replace(e, exit_label=label, exit_side=side) if e.edge == "west" else e for e in layout.edges)
        return replace(layout, edges=edges)

    def notes(self, play: Play) -> list[Note]:
        if not play.clock.turn:
            return []
        record = record_of(play, play.clock.area)
        through = (
            "Nothing is through yet."
            if record.first_exit_turn is None
            else f"First exit on turn {record.first_exit_turn}."
        )
        held = f"{play.name(record.holder)} holds it." if record.holder else "Both sides are present."
        ending = Choice("End the battle" if record.holder else "Break off the battle", Order("time"))
        return [Note(f"Area {play.clock.area}", f"{held} {through}", self.rule_for("holder"), choices=(ending,))]
