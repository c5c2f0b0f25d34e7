"""G-9: blinds, hidden units, and the one door by which secrets leave."""

import re

from phaseline.errors import InputError
from phaseline.model.events import Line
from phaseline.model.orders import Order
from phaseline.model.state import GameState
from phaseline.model.unit import BLIND_KIND, Model, Secrecy, Unit
from phaseline.model.units import Units
from phaseline.model.value import replace
from phaseline.model.view import UMPIRE
from phaseline.rules.play import Play

BLIND_BASE = "2in"


def check_not_a_blind(unit_id: str) -> None:
    if re.fullmatch(r"blind[0-9]+", unit_id, re.IGNORECASE):
        raise InputError(f"The id “{unit_id}” is kept for blinds. Choose another.")


def has_secrets(play: Play) -> bool:
    """Even a scenario that keeps none may have a blind on the table."""
    return play.scenario.has_secrets or any(unit.secrecy for unit in play.units.values())


def as_enemy_meets(unit: Unit) -> Unit | None:
    """What the enemy finds on the table: the unit, its blind, or nothing."""
    if not unit.secrecy:
        return unit
    if unit.secrecy == "hidden" or unit.state != "on-table":
        return None
    # Rounded, because the last digits of a mean would tell how many bases it was taken over.
    x, y = unit.centre
    marker = Model(1, BLIND_KIND, BLIND_BASE, at=(round(x, 8), round(y, 8)))
    return Unit(unit.side, f"blind{unit.blind}", f"Blind {unit.blind}", (marker,), state="on-table", seen=True)


def known_to(play: Play, viewer: str) -> GameState:
    """The state as far as a viewer may know it, built up from what is open."""
    state = play.state
    if viewer == UMPIRE:
        return state
    facts = {name: fact for name, fact in state.facts.items() if fact.secret in (None, viewer)}
    units = state.units
    if has_secrets(play):
        units = Units(unit for side in state.sides for unit in _known_units(play, side, viewer))
    markers = {
        marker.id: marker if marker.unit is None or marker.unit in units else replace(marker, unit=None)
        for marker in sorted(state.battle.markers.values(), key=lambda marker: marker.id)
        if marker.side == viewer or not marker.secret
    }
    sides = state.sides
    if play.scenario.has_secrets:  # A list's name may tell what is in it.
        sides = {key: side if key == viewer else replace(side, force="") for key, side in sides.items()}
    return replace(
        state,
        battle=replace(state.battle, markers=markers),
        sides=sides,
        units=units,
        facts=facts,
        partial=has_secrets(play),
    )


def _known_units(play: Play, side: str, viewer: str) -> list[Unit]:
    units = play.units.of(side)
    if side == viewer:
        return units
    known = []
    for unit in units:
        if play.is_open(unit):
            host = unit.host if unit.host and play.is_open(play.units[unit.host]) else None
            # A release may have been set off by something hidden.
            released = unit.state == "available" and play.scenario.has_secrets
            unit = replace(unit, host=host, state="reserve" if released else unit.state)
            if unit.area != unit.seen_in:  # It has gone on to an area that the enemy has not seen it in.
                unit = _out_of_sight(unit)
            known.append(unit)
        elif not play.scenario.has_secrets:
            # The force lists are open here, so dropping its name would give the blind away.
            models = tuple(Model(m.number, m.kind, m.base, m.move, m.traits) for m in unit.models)
            known.append(Unit(side, unit.id, unit.name, models, unit.group, unit.points, unit.unit_class))
    blinds = sorted((unit for unit in units if unit.secrecy == "blind"), key=lambda unit: unit.blind)
    return known + [blind for unit in blinds if (blind := as_enemy_meets(unit))]


def _out_of_sight(unit: Unit) -> Unit:
    """Only its strength is known. Its marks would tell of resupply, or of going off the map."""
    models = tuple(replace(model, at=None, facing=0.0, marks=(), moved=0.0) for model in unit.models)
    known = Unit(unit.side, unit.id, unit.name, models, unit.group, unit.points, unit.unit_class, seen=True)
    return replace(known, state="waiting" if unit.survivors else "destroyed", wounds=unit.wounds)


def concealed(play: Play, unit: Unit, secrecy: Secrecy | None) -> Unit:
    """The unit as it is put down openly, as a blind or hidden. Blinds are numbered as they appear."""
    if secrecy != "blind":
        return replace(unit, secrecy=secrecy, blind=0, seen=unit.seen or secrecy is None)
    if unit.secrecy == "blind":
        return unit
    number = play.fact(f"blinds.{unit.side}", 0) + 1
    play.remember(f"blinds.{unit.side}", number)
    return replace(unit, secrecy="blind", blind=number)


def reveal(play: Play, unit: Unit, why: str = "") -> None:
    unit = play.units[unit.key]
    if play.is_open(unit):
        return
    play.put(replace(unit, secrecy=None, blind=0, seen=True))
    was = f"Blind {unit.blind}" if unit.secrecy == "blind" else "hidden unit" if unit.secrecy else "unseen unit"
    play.say(f"{play.name(unit.side)}'s {was} is revealed as {unit.name}{f': {why}' * bool(why)}.", "reveal")


def blinds_as_seen(play: Play, before: GameState) -> list[tuple[Line, Order]]:
    """What the enemy saw an order do to blinds, as a line of the log and an order for the record."""
    seen: list[tuple[str, str, Order]] = []
    for key in play.touched:
        unit = play.units[key]
        was, now = (as_enemy_meets(u) if u and u.secrecy else None for u in (before.units.get(key), unit))
        if was and not (now and now.key == was.key) and not play.is_open(unit):
            seen.append((unit.side, f"{was.name} is taken off the table", Order("remove", was.key)))
        if now and was and now.key == was.key and now.centre != was.centre:
            seen.append((unit.side, f"{now.name} moves", Order("move", now.key, points=(now.centre,))))
        elif now and not (was and now.key == was.key):
            order = Order("place", now.key, points=(now.centre,), secrecy="blind")
            seen.append((unit.side, f"{now.name} appears", order))
    seen.sort(key=lambda each: each[2].unit)
    return [(Line("", secret=side, cover=f"{play.name(side)}'s {text}."), order) for side, text, order in seen]
