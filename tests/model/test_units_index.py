"""Units keeps its latest changes apart, and must still behave as a plain dictionary with a search."""

import random

from phaseline.geometry.points import bounds_meet
from phaseline.model.unit import Model, Unit
from phaseline.model.units import Units


def test_every_version_matches_a_plain_dictionary_and_a_search_of_all():
    dice, versions = random.Random(5), [(Units().indexed(), {})]
    for _ in range(900):
        units, plain = versions[-1] if dice.random() < 0.97 else dice.choice(versions)
        unit_id, at = f"U{dice.randrange(200)}", (dice.uniform(0, 70), dice.uniform(0, 70))
        unit = Unit("blue", unit_id, "Unit", (Model(1, "tank", "3x5in", at=at),), state="on-table")
        if unit.key in plain and dice.random() < 0.05:
            versions.append((units.changed({unit.key: None}), {k: u for k, u in plain.items() if k != unit.key}))
        else:
            versions.append((units.changed({unit.key: unit}), plain | {unit.key: unit}))
    for (units, plain), (other, other_plain) in zip(versions[::7], versions[3::7], strict=False):
        x, y, size = dice.uniform(0, 60), dice.uniform(0, 60), dice.choice([0, 5, 90])
        box = x, y, x + size, y + size
        assert {u.key for u in units.near(box)} == {key for key, u in plain.items() if bounds_meet(u.bounds, box)}
        assert list(units.items()) == list(plain.items())
        assert set(units.differences(other)) == {k for k in plain | other_plain if plain.get(k) != other_plain.get(k)}
