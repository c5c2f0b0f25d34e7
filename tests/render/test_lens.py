import pytest
from PySide6.QtCore import QPointF, QRectF

from phaseline.render import Lens


def test_north_is_up_and_the_table_is_centred():
    lens = Lens.fitting((0, 0, 72, 48), QRectF(0, 0, 760, 600), 20)
    assert lens.scale == 10
    assert lens.xy((0, 0)) == (20, 540)
    assert lens.xy((72, 48)) == (740, 60)


def test_a_half_turn_swaps_the_corners_and_the_facings():
    lens = Lens.fitting((0, 0, 72, 48), QRectF(0, 0, 760, 600), 20).half_turned(QPointF(380, 300))
    assert lens.xy((0, 0)) == (740, 60)
    assert lens.angle(270) == 90


@pytest.mark.parametrize("turned", [False, True])
def test_every_conversion_agrees(turned):
    lens = Lens(13.7, 41, 500, turned)
    assert lens.point(lens.pixel((10, 7))) == pytest.approx((10, 7))
    assert lens.transform.map(QPointF(10, 7)) == lens.pixel((10, 7))
    assert lens.bounds(lens.rect((1, 2, 3, 5))) == pytest.approx((1, 2, 3, 5))


@pytest.mark.parametrize("turned", [False, True])
def test_zooming_keeps_what_is_under_the_pointer(turned):
    lens, pointer = Lens(10, 41, 500, turned), QPointF(333, 222)
    assert lens.zoomed(2.5, pointer).scale == 25
    assert lens.zoomed(2.5, pointer).point(pointer) == pytest.approx(lens.point(pointer))


def test_a_frame_smaller_than_its_margins_still_gives_a_lens():
    assert Lens.fitting((0, 0, 72, 48), QRectF(0, 0, 10, 10), 44).scale > 0
