import random

from phaseline.geometry.points import bounds_meet
from phaseline.model.unit import Model, Unit
from phaseline.model.units import Units


def scattered(dice, number):
    models = tuple(Model(n, "tank", "2x4in", at=(dice.uniform(0, 72), dice.uniform(0, 48))) for n in (1, 2))
    return Unit("blue", f"U{number}", "Unit", models, state=dice.choice(["on-table", "on-table", "exited"]))


def test_the_index_finds_every_base_as_units_change_and_earlier_states_keep_theirs():
    dice = random.Random(0)
    history = [Units(scattered(dice, number) for number in range(20))]
    for _ in range(60):
        unit = scattered(dice, dice.randrange(25))
        gone = unit.key in history[-1] and dice.random() < 0.2
        history.append(history[-1].changed({unit.key: None if gone else unit}))
        x, y, size = dice.uniform(0, 72), dice.uniform(0, 48), dice.choice([1, 10, 500])
        box, units = (x - size, y - size, x + size, y + size), dice.choice(history)
        wanted = {key for key, each in units.items() if any(bounds_meet(m.bounds, box) for m in each.standing)}
        assert wanted <= {each.key for each in units.near(box)}


def test_marks_and_allowance_come_from_the_survivors():
    models = (
        Model(1, "gun", "1in", 2, lost=True),
        Model(2, "infantry", "1in", 6, marks=("pinned", "wet")),
        Model(3, "infantry", "1in", marks=("pinned",)),
    )
    unit = Unit("blue", "A", "Unit", models)
    assert (unit.marks, unit.allowance, unit.kind) == (["pinned"], 6, "infantry")
