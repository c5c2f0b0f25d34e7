"""Gathers what a new game is made from: a scenario with its options, a table and two forces."""

from collections.abc import Mapping
from pathlib import Path

from phaseline.errors import InputError
from phaseline.formats.charts import chart_of, open_chart, read_chart, with_chart
from phaseline.formats.files import check_not_remote
from phaseline.formats.forces import join_forces, sample_force
from phaseline.formats.maps import LARGEST_TABLE, SMALLEST_TABLE, find_map, shipped_maps
from phaseline.formats.scenarios import read_scenario, scenario_path
from phaseline.model.force import Force
from phaseline.model.table import Table
from phaseline.model.value import replace
from phaseline.model.view import UMPIRE, View
from phaseline.model.zones import inches
from phaseline.rules.campaign.sheets import table_of
from phaseline.rules.scenario import Scenario, ScenarioSide
from phaseline.rules.secrets import check_not_a_blind
from phaseline.rules.setup import Setup
from phaseline.rules.start import bare_state, first_state
from phaseline.rules.viewing import view_of

OPEN = "open"  # The scenario's own table, with no terrain.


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
    rules, ground = laid_out(rules, table)
    return Setup(rules, ground, armies, dict(options or {}), seed)


def sample_for(side: ScenarioSide) -> Force:
    return join_forces([sample_force(name) for name in side.sample]) if side.sample else Force(side.name, ())


def laid_out(scenario: Scenario, table: str | Table | None = None) -> tuple[Scenario, Table]:
    """A scenario and its table. A campaign takes a chart's file in place of a map, and a copy of its sheets."""
    if not scenario.areas:
        return scenario, table_for(scenario, table)
    if isinstance(table, Table) or (table and table.lower() in shipped_maps()):
        raise InputError(f"{scenario.title} is played on a chart of areas, and not on one map.")
    chart = (
        chart_of(scenario.areas)
        if not table
        else open_chart(scenario.areas)
        if table.lower() == OPEN
        else read_chart(Path(table))
    )
    scenario = with_chart(scenario, chart)
    return scenario, table_for(scenario)


def table_for(scenario: Scenario, table: str | Table | None = None) -> Table:
    if scenario.areas:
        return table_of(scenario, scenario.areas[0])
    if table is not None and not (isinstance(table, str) and table.lower() == OPEN):
        chosen = find_map(table) if isinstance(table, str) else table
        return chosen if chosen.hexes else replace(chosen, unit=scenario.units or chosen.unit)
    unit = scenario.units or "in"
    width, depth = inches(scenario.table.width, unit), inches(scenario.table.depth, unit)
    if not SMALLEST_TABLE <= min(width, depth) <= max(width, depth) <= LARGEST_TABLE:
        raise InputError(f"{scenario.title}: a table is from {SMALLEST_TABLE:g}″ to {LARGEST_TABLE:g}″ a side.")
    check_not_remote(scenario.table.map)
    dressed = scenario.table.own or (find_map(scenario.table.map) if scenario.table.map else None)
    if dressed and dressed.hexes:
        sheets = tuple(replace(sheet, terrain="", heights="", lines=()) for sheet in dressed.hexes.sheets)
        return replace(dressed, name="Open country", hexes=replace(dressed.hexes, sheets=sheets)) if table else dressed
    if table or not dressed:
        return Table("Open table", width, depth, unit)
    scale = min(width / dressed.width, depth / dressed.depth)
    return replace(dressed if scale == 1 else dressed.scaled(scale), width=width, depth=depth, unit=unit)


def scenario_view(scenario: str, table: str | Table | None = None, options: Mapping[str, str] | None = None) -> View:
    """A scenario on its table with no forces, for its card and its setup sheet."""
    return bare_view(*laid_out(read_scenario(scenario_path(scenario), options), table))


def bare_view(scenario: Scenario, table: Table) -> View:
    # A campaign with no forces would be over as it began.
    state = (bare_state if scenario.areas else first_state)(scenario, table, {})
    return replace(view_of(scenario, state, UMPIRE), moment="")


def map_view(path: Path | str) -> View:
    return table_view(find_map(str(path)))


def table_view(table: Table) -> View:
    """A map by itself, with its own zones and objectives."""
    view = scenario_view("free-play", table)
    return replace(view, title=table.name, briefing=(), layout=replace(view.layout, edges=()))
