"""A short run of `tests/monkey.py`. pytest-qt fails it on any error in a slot or an event."""

from driving import Player
from monkey import Monkey


def test_random_inputs_raise_nothing_and_leave_no_widgets_behind(qtbot):
    monkey = Monkey(Player(qtbot), seed=3)
    widgets = monkey.footprint()[0]
    monkey.play(120)
    assert monkey.footprint()[0] <= widgets
