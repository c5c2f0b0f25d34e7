"""Gathers what a new game is made from: a scenario with its options, a table and two forces."""

from collections.abc import Mapping
from pathlib import Path

from phaseline.errors import InputError
from phaseline.formats.forces import join_forces, sample_force
from phaseline.formats.maps import LARGEST_TABLE, SMALLEST_TABLE, find_map
from phaseline.formats.scenarios import read_scenario, scenario_path
from phaseline.model.force import Force
from phaseline.model.table import Table
from phaseline.model.value import Value, replace
from phaseline.model.view import UMPIRE, View
from phaseline.model.zones import inches
from phaseline.rules.scenario import Scenario, ScenarioSide
from phaseline.rules.secrets import check_not_a_blind
from phaseline.rules.start import first_state
from phaseline.rules.viewing import view_of

OPEN = "open"  # The scenario's own table, with no terrain.


class Setup(Value, frozen=True):
    """A game keeps its own copy, so that it needs no other file."""

    scenario: Scenario  # With the options applied.
    table: Table
    forces: dict[str, Force]
    options: dict[str, str]
    seed: int


def make_setup(
    scenario: str,
    *,
    table: str | Table | None = None,
    forces: Mapping[str, Force] | None = None,
    options: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Setup:
    """`scenario` and `table` are shipped names or files. A side with no force gets the scenario's sample."""
    rules, forces = read_scenario(scenario_path(scenario), options), forces or {}
    sides = [side.id for side in rules.sides]
    for side in forces:
        if side not in sides:
            raise InputError(f"{rules.title} has no side “{side}”. Its sides are {' and '.join(sides)}.")
    armies = {side.id: forces.get(side.id) or sample_for(side) for side in rules.sides}
    for force in armies.values():
        for unit in force.units:
            try:
                check_not_a_blind(unit.id)
            except InputError as error:
                raise InputError(f"{force.name}, {unit.name}: {error}") from None
    return Setup(rules, table_for(rules, table), armies, dict(options or {}), seed)


def sample_for(side: ScenarioSide) -> Force:
    return join_forces([sample_force(name) for name in side.sample]) if side.sample else Force(side.name, ())


def table_for(scenario: Scenario, table: str | Table | None = None) -> Table:
    if table is not None and not (isinstance(table, str) and table.lower() == OPEN):
        chosen = find_map(table) if isinstance(table, str) else table
        return replace(chosen, unit=scenario.units or chosen.unit)
    unit = scenario.units or "in"
    width, depth = inches(scenario.table.width, unit), inches(scenario.table.depth, unit)
    if not SMALLEST_TABLE <= min(width, depth) <= max(width, depth) <= LARGEST_TABLE:
        raise InputError(f"{scenario.title}: a table is from {SMALLEST_TABLE:g}″ to {LARGEST_TABLE:g}″ a side.")
    if table or not scenario.table.map:
        return Table("Open table", width, depth, unit)
    dressed = find_map(scenario.table.map)
    scale = min(width / dressed.width, depth / dressed.depth)
    return replace(dressed if scale == 1 else dressed.scaled(scale), width=width, depth=depth, unit=unit)


def scenario_view(scenario: str, table: str | Table | None = None, options: Mapping[str, str] | None = None) -> View:
    """A scenario on its table with no forces, for its card and its setup sheet."""
    rules = read_scenario(scenario_path(scenario), options)
    return bare_view(rules, table_for(rules, table))


def bare_view(scenario: Scenario, table: Table) -> View:
    return replace(view_of(scenario, first_state(scenario, table, {}), UMPIRE), moment="")


def map_view(path: Path | str) -> View:
    """A map by itself, with its own zones and objectives."""
    table = find_map(str(path))
    view = scenario_view("free-play", table)
    return replace(view, title=table.name, briefing=(), layout=replace(view.layout, edges=()))
