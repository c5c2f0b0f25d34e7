"""Photos that a player adds go into files that get mailed."""

import io
import random

import pytest
from PIL import Image, ImageOps

from phaseline.errors import InputError
from phaseline.formats.images import read_photo
from phaseline.model.pictures import image_bytes

GPS, ORIENTATION = 0x8825, 0x0112


def from_a_phone(turn):
    exif, data = Image.Exif(), io.BytesIO()
    exif[ORIENTATION], exif[GPS] = turn, {27: "my kitchen"}
    Image.effect_noise((40, 24), 60).save(data, "JPEG", exif=exif, xmp=b"<at>my kitchen</at>", comment="my kitchen")
    return data.getvalue()


@pytest.mark.parametrize("turn", range(1, 9))
def test_a_photo_loses_its_location_and_keeps_its_pixels_and_way_up(tmp_path, turn):
    (path := tmp_path / "photo.jpg").write_bytes(data := from_a_phone(turn))
    kept = image_bytes(read_photo(path))
    assert (data.count(b"my kitchen"), kept.count(b"my kitchen")) == (3, 0)
    before, after = (ImageOps.exif_transpose(Image.open(io.BytesIO(each))) for each in (data, kept))
    assert (after.size, after.tobytes()) == (before.size, before.tobytes())


def test_a_mangled_photo_is_kept_or_refused_by_name(tmp_path):
    dice, path = random.Random(1), tmp_path / "photo.jpg"
    for _ in range(300):
        data = bytearray(from_a_phone(6))
        for _ in range(3):
            data[dice.randrange(3, 400)] = dice.choice((0, 255, dice.randrange(256)))
        path.write_bytes(data)
        try:
            assert image_bytes(read_photo(path)).endswith(data[-50:])
        except InputError as error:
            assert "photo.jpg" in str(error)
