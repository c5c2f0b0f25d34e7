"""Photos that a player adds go into files that get mailed."""

import io
import random
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from phaseline.errors import InputError
from phaseline.formats.photos import read_photo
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


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "TIFF", "AVIF", "HEIC"])
def test_other_kinds_come_upright_and_without_their_location(tmp_path, kind):
    """Each is 64 × 32 as stored, red on the left, and marked to be turned a quarter clockwise."""
    if kind == "HEIC":
        path = Path(__file__).parents[1] / "fixtures" / "photo.heic"
    else:
        exif, image = Image.Exif(), Image.new("RGB", (64, 32), "blue")
        exif[ORIENTATION], exif[GPS] = 6, {27: "my kitchen"}
        image.paste("red", (0, 0, 32, 32))
        image.save(path := tmp_path / "photo", kind, exif=exif.tobytes())
    kept = image_bytes(read_photo(path))
    assert (b"my kitchen" in path.read_bytes(), b"my kitchen" in kept) == (True, False)
    image = ImageOps.exif_transpose(Image.open(io.BytesIO(kept), formats=("JPEG", "PNG"))).convert("RGB")
    assert (image.size, image.getpixel((16, 8))[0] > 200, image.getpixel((16, 56))[2] > 200) == ((32, 64), True, True)


def test_a_scan_with_no_location_is_kept_as_it_is(tmp_path):
    Image.effect_noise((40, 24), 60).save(path := tmp_path / "scan.tif")
    assert image_bytes(read_photo(path)) == path.read_bytes()


def test_a_heic_that_is_cut_off_is_refused_by_name(tmp_path):
    whole = (Path(__file__).parents[1] / "fixtures" / "photo.heic").read_bytes()
    for length in range(8, len(whole) - 8, 23):
        (path := tmp_path / "photo.heic").write_bytes(whole[:length])
        with pytest.raises(InputError, match=r"photo\.heic.*cut off"):
            read_photo(path)
