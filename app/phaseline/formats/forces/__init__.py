"""Force lists: tables, pasted rows and army builders' rosters in, a Force out."""

from phaseline.formats.forces.groups import join_forces
from phaseline.formats.forces.reading import read_force, read_pasted, sample_force
from phaseline.formats.forces.rows import COLUMNS, CellError, force_from_rows
from phaseline.formats.forces.showing import describe_force, force_rows

__all__ = [
    "COLUMNS",
    "CellError",
    "describe_force",
    "force_from_rows",
    "force_rows",
    "join_forces",
    "read_force",
    "read_pasted",
    "sample_force",
]
