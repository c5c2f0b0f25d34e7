"""The distance between two things that are named as in orders (G-1)."""

from phaseline.errors import InputError
from phaseline.formats.order_words import read_point, read_unit
from phaseline.geometry.shapes import Shape, circle, least_gap, polygon
from phaseline.model.view import View
from phaseline.rules.secrets import as_enemy_meets


def distance_between(view: View, first: str, second: str) -> float:
    """Each is a unit, a model, an objective or a position."""
    return least_gap(_shapes(view, first), _shapes(view, second))


def _shapes(view: View, word: str) -> list[Shape]:
    for objective in view.objectives.values():
        if objective.name.casefold() == word.casefold():
            return [polygon(objective.footprint) if objective.footprint else circle(objective.at, 0.0)]
    if "," in word:
        return [circle(read_point(word, view.table.unit), 0.0)]
    key, number = read_unit(word, tuple(view.sides))
    blinds = (as_enemy_meets(unit) for unit in view.units.values() if unit.secrecy)
    unit = next(
        (unit for unit in (*view.units.values(), *filter(None, blinds)) if unit.key.casefold() == key.casefold()), None
    )
    if unit is None:
        raise InputError(f"There is no unit “{key}”.")
    if not unit.standing:
        raise InputError(f"{unit.name} has no bases on the table to measure to.")
    shapes = [model.shape for model in unit.standing if number in (None, model.number)]
    if not shapes:
        raise InputError(f"{unit.name} has no model {number} on the table.")
    return shapes
