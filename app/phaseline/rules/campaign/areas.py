"""What the campaign's blocks share: the areas, their records, and the classes of units."""

from typing import Any

import msgspec

from phaseline.errors import InputError
from phaseline.model.chart import AreaPlan, AreaRecord
from phaseline.model.unit import NOT_YET_ON, Unit
from phaseline.model.value import replace
from phaseline.rules.play import Play
from phaseline.rules.words import listed

VEHICLES = ("AFV", "AIFV", "WV")
_CLASSES = {
    "tank": "AFV", "transport": "AIFV", "vehicle": "WV", "gun": "W", "artillery": "W", "helicopter": "helicopter",
    "aircraft": "CAS",
}  # fmt: skip


def class_of(unit: Unit) -> str:
    return unit.unit_class or _CLASSES.get(unit.kind, "P")


def is_ground(unit: Unit) -> bool:
    return class_of(unit) not in ("helicopter", "CAS")


def is_artillery(unit: Unit) -> bool:
    return unit.kind == "artillery"


def defender(play: Play) -> str:
    """The side that holds the west."""
    return next(side for side in play.state.sides if play.edge(side) == "west")


def attacker(play: Play) -> str:
    return play.enemy(defender(play))


def plan_of(play: Play, name: str) -> AreaPlan:
    for area in play.scenario.areas:
        if area.id.casefold() == name.casefold():
            return area
    raise InputError(
        f"There is no area “{name}”. The areas are {listed((a.id for a in play.scenario.areas), most=15)}."
    )


def areas_in(play: Play, column: int) -> list[AreaPlan]:
    return sorted((area for area in play.scenario.areas if area.column == column), key=lambda area: area.id)


def record_of(play: Play, area: str) -> AreaRecord:
    return msgspec.convert(play.fact(f"area.{area}", {}), AreaRecord)


def note_in(play: Play, area: str, **changes: Any) -> None:
    play.remember(f"area.{area}", msgspec.to_builtins(replace(record_of(play, area), **changes)), "game")


def units_in(play: Play, area: str, side: str | None = None) -> list[Unit]:
    return [unit for unit in play.units.values() if unit.area == area and side in (None, unit.side)]


def is_here(play: Play, unit: Unit) -> bool:
    """In the area of the battle that is being fought or prepared."""
    return bool(play.clock.area) and unit.area == play.clock.area


def present(play: Play, area: str, side: str) -> list[Unit]:
    """On the map, or yet to come on to it."""
    return [unit for unit in units_in(play, area, side) if play.whereabouts(unit) in ("on-table", *NOT_YET_ON)]


def came_through_battle(play: Play, unit: Unit) -> bool:
    return bool(unit.came_from and record_of(play, unit.came_from).contested)
