"""All the units of a game, with an index of where they stand."""

import math
from collections.abc import Iterable, Iterator, Mapping, ValuesView

from phaseline.geometry.points import Bounds
from phaseline.model.unit import Unit

_CELL = 4.0
_Cell = tuple[int, int]


class Units(Mapping[str, Unit]):
    """Units by key, in force-list order. It never changes; `changed` makes the next one and carries the indexes on."""

    def __init__(self, units: Iterable[Unit] = ()) -> None:
        self._by_key = {unit.key: unit for unit in units}
        self._cells: dict[_Cell, frozenset[str]] | None = None
        self._riders = {key: unit.host for key, unit in self._by_key.items() if unit.host}

    def __getitem__(self, key: str) -> Unit:
        return self._by_key[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_key)

    def __len__(self) -> int:
        return len(self._by_key)

    def values(self) -> ValuesView[Unit]:
        return self._by_key.values()

    def of(self, side: str) -> list[Unit]:
        return [unit for unit in self._by_key.values() if unit.side == side]

    def riders(self, host: Unit) -> list[Unit]:
        """Everything attached to it or loaded in it, and their riders in turn."""
        key = host.key
        direct = [self._by_key[rider] for rider in sorted(self._riders) if self._riders[rider] == key]
        return [unit for rider in direct for unit in (rider, *self.riders(rider))]

    def leader(self, unit: Unit) -> Unit:
        """The unit that it travels with, or itself."""
        return self.leader(self._by_key[unit.host]) if unit.host in self._by_key else unit

    def near(self, bounds: Bounds) -> list[Unit]:
        """Every unit that may have a base within these bounds, and perhaps a few more, in key order."""
        if self._cells is None:
            self._cells = {}
            for unit in self._by_key.values():
                _index(self._cells, None, unit)
        west, south, east, north = _cell_range(bounds)
        if (east - west + 1) * (north - south + 1) > len(self._cells):
            found = [keys for (x, y), keys in self._cells.items() if west <= x <= east and south <= y <= north]
        else:
            found = [self._cells[cell] for cell in _cells_of(bounds) if cell in self._cells]
        return [self._by_key[key] for key in sorted(frozenset[str]().union(*found))]

    def changed(self, changes: Mapping[str, Unit | None]) -> "Units":
        """With these units replaced or added, or removed where the value is None."""
        after = Units()
        after._by_key, after._riders = self._by_key.copy(), self._riders.copy()
        after._cells = None if self._cells is None else self._cells.copy()
        for key, unit in changes.items():
            if after._cells is not None:
                _index(after._cells, self._by_key.get(key), unit)
            after._riders.pop(key, None)
            if unit is None:
                del after._by_key[key]
                continue
            after._by_key[key] = unit
            if unit.host:
                after._riders[key] = unit.host
        return after


def _cell_range(bounds: Bounds) -> tuple[int, int, int, int]:
    west, south, east, north = (math.floor(figure / _CELL) for figure in bounds)
    return west, south, east, north


def _cells_of(bounds: Bounds) -> list[_Cell]:
    west, south, east, north = _cell_range(bounds)
    return [(x, y) for x in range(west, east + 1) for y in range(south, north + 1)]


def _covered(unit: Unit | None) -> set[_Cell]:
    if unit is None or not unit.standing:
        return set()
    cells = {cell for model in unit.standing for cell in _cells_of(model.bounds)}
    # The enemy meets a blind at its centre, where no base need stand.
    return cells.union(_cells_of((*unit.centre, *unit.centre))) if unit.secrecy else cells


def _index(cells: dict[_Cell, frozenset[str]], before: Unit | None, after: Unit | None) -> None:
    was, now = _covered(before), _covered(after)
    if before is not None:
        for cell in was - now:
            cells[cell] -= {before.key}
    if after is not None:
        for cell in now - was:
            cells[cell] = cells.get(cell, frozenset()) | {after.key}
