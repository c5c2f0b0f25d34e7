"""Committing units to areas in secret, at the start and between columns."""

from phaseline.model.chart import COLUMNS
from phaseline.model.orders import Order
from phaseline.model.prompt import Ask, Choice
from phaseline.model.unit import Unit
from phaseline.model.value import replace
from phaseline.model.view import Layout
from phaseline.rules.block import SET_UP, Block, Brief, Count, StepId
from phaseline.rules.campaign.areas import attacker, class_of, defender, is_artillery, plan_of
from phaseline.rules.play import Play
from phaseline.rules.reports import with_mark
from phaseline.rules.words import counted, listed


class Commitment(Block, frozen=True, kw_only=True, tag="commitment"):
    """Every unit goes to one area. Artillery may stay off the map there."""

    section = SET_UP
    keeps_secrets = True
    parts = ("off-map", "route")
    steps: tuple[StepId, ...]
    route: StepId
    off_map_range: Count = 20
    off_map_marks: tuple[str, ...] = ()

    def brief(self, play: Play) -> Brief:
        east, west = play.name(attacker(play)), play.name(defender(play))
        text = (
            f"Each side secretly commits every unit to one area. {west} puts at least one unit in each column, and "
            f"{east} starts in column {COLUMNS[0]}."
        )
        off_map = Brief(
            f"Artillery, and nothing else, may be committed off the map. It is then {self.off_map_range} hexes beyond "
            f"its side's edge, {listed(self.off_map_marks)}, and can be lost to counter-battery fire. Artillery is in "
            "direct support unless it is committed as general. Close air support is always off the map.",
            short=f"Off-map artillery is {self.off_map_range} hexes beyond its edge.",
            part="off-map",
        )
        return Brief(text, short=text, more=(off_map,))

    def lay(self, play: Play, layout: Layout) -> Layout:
        return replace(layout, off_map_range=self.off_map_range)

    def choices_of(self, play: Play, unit: Unit) -> list[str]:
        """The areas that a unit may be committed to now."""
        if not unit.survivors:
            return []
        if play.acts(unit.side, self.steps):
            columns = COLUMNS if unit.side == defender(play) else COLUMNS[:1]
            return [area.id for area in play.scenario.areas if area.column in columns]
        if unit.area is None and not play.clock.area:  # Added by a correction.
            return [
                area.id
                for area in play.scenario.areas
                if area.column <= play.clock.column - (play.clock.step == self.route)
                and not play.fact(f"area.{area.id}")
            ]
        routed = (
            play.clock.step == self.route
            and unit.came_from
            and plan_of(play, unit.came_from).column == play.clock.column
        )
        return list(plan_of(play, unit.came_from).links) if routed and unit.came_from else []

    def ask(self, play: Play) -> Ask | None:
        if play.clock.step == self.route:
            forks = any(len(self.choices_of(play, unit)) > 1 for unit in play.units.values())
            text = "Each side may send its units on by another link. Drag them on the chart."
            return Ask(text, self.rule_for("route")) if forks or play.state.partial else None
        for side in play.acting_in(self.steps):
            units = [unit for unit in play.units.of(side) if unit.survivors]
            left = [unit.name for unit in units if unit.area is None]
            used = {plan_of(play, unit.area).column for unit in units if unit.area}
            bare = [str(column) for column in COLUMNS if column not in used] if side == defender(play) else []
            must = f"{listed(left, most=4)} must be committed first." if left else ""
            if bare and not left and len(units) >= len(COLUMNS):
                must = f"{play.name(side)} needs a unit in column {listed(bare)}."
            to_do = f"{counted(len(left), 'unit')} to go." if left else must or "All are committed."
            return Ask(f"Drag each unit on to an area. {to_do}", self.rule, compulsory=must) if units else None
        return None

    def handle(self, play: Play, order: Order) -> bool:
        if order.verb != "commit":
            return False
        unit, area = play.unit(order.unit), plan_of(play, order.word)
        leader, routing = play.units.leader(unit), play.clock.step == self.route
        rule, choices = self.rule_for("route") if routing else self.rule, self.choices_of(play, leader)
        if play.whereabouts(unit) not in ("waiting", "off-map") or (
            play.clock.area and play.clock.area in (unit.area, area.id)
        ):
            play.refuse(("G-3", rule), f"{unit.name} cannot be sent to {area.id} now.")
        if not choices:
            play.fault(("G-3", rule), f"{unit.name} cannot be committed in this step.")
        elif area.id not in choices:
            play.fault(rule, f"{unit.name} may go to {listed(choices, 'or', most=15)}, and not to {area.id}.")
        flying = class_of(unit) == "CAS"
        if (order.off_map and not is_artillery(unit) and not flying) or (order.general and not is_artillery(unit)):
            play.fault(self.rule_for("off-map"), f"{unit.name} is not artillery.")
        off_map = flying or order.off_map or (routing and unit.state == "off-map")
        if off_map and len(play.party(leader)) > 1:
            play.refuse(
                ("G-10", self.rule_for("off-map")),
                f"{unit.name} cannot stay off the map while it has riders or is one.",
            )
        play.put(*(replace(member, area=area.id) for member in play.party(leader)))
        unit = play.units[unit.key]
        if is_artillery(unit) and (order.general or not routing):
            unit = replace(unit, support="general" if order.general else "direct")
        if off_map != (unit.state == "off-map"):
            unit = replace(unit, state="off-map" if off_map else "waiting")
            for mark in self.off_map_marks if not flying else ():
                unit = with_mark(unit, mark, off_map)
        play.put(unit)
        play.secret = unit.side
        how = ", off the map" * off_map + ", in general support" * (unit.support == "general")
        play.say(f"{unit.name} is committed to {area.id}{how}.", secret=unit.side)
        return True

    def check(self, play: Play, order: Order, unit: Unit) -> None:
        if order.verb in ("attach", "load"):
            if (host := play.unit(order.other)).area != unit.area:
                play.refuse(("G-10", self.rule), f"{unit.name} and {host.name} are not in the same area.")
            play.secret = unit.side if not play.clock.area else play.secret

    def offers(self, play: Play, unit: Unit) -> list[Choice]:
        off_map, general = unit.state == "off-map", unit.support == "general"
        now = Order("commit", unit.key, word=unit.area or "", off_map=off_map, general=general)
        areas = self.choices_of(play, play.units.leader(unit))
        offers = [Choice(area, replace(now, word=area), area == unit.area, "Commit to") for area in areas]
        if is_artillery(unit) and unit.area and play.acts(unit.side, self.steps):
            offers.append(Choice("Off the map", replace(now, off_map=not off_map), off_map))
            offers.append(Choice("General support", replace(now, general=not general), general))
        return offers

    def settle(self, play: Play) -> None:
        """A unit that is added during a battle belongs to it. The enemy learns a unit's area by seeing it there."""
        for key in list(play.touched) if play.clock.area else ():
            unit = play.units[key]
            if unit.area is None and unit.added:
                play.put(unit := replace(unit, area=play.clock.area))
            shown = unit.seen and (unit.state == "on-table" or unit.seen_in is None)
            if shown and unit.area == play.clock.area != unit.seen_in:
                play.put(replace(unit, seen_in=unit.area))

    def carried_out(self, play: Play, order: Order, unit: Unit) -> None:
        if order.verb in ("fire", "assault") and unit.area == play.clock.area:
            play.put(replace(unit, seen_in=unit.area))
