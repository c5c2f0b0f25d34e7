"""Shadows behind terrain."""

import random

import shapely

from phaseline.geometry.shapes import circle
from phaseline.geometry.sight import hidden_from


def test_the_shadow_of_a_round_wood_is_one_piece_without_cracks():
    dice = random.Random(5)
    for _ in range(40):
        eye = dice.uniform(1, 20), dice.uniform(1, 47)
        wood = circle((dice.uniform(30, 60), dice.uniform(10, 38)), dice.uniform(1, 6))
        shadow = hidden_from(eye, [wood], (0, 0, 72, 48))
        assert isinstance(shadow, shapely.Polygon)
        assert abs(shadow.length - shadow.buffer(0.001, join_style="mitre").length) < 1
