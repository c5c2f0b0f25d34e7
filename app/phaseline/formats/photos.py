"""A photo that the player adds. Games and maps get mailed, and a phone notes where it was."""

import contextlib
import io
import struct
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from phaseline.errors import InputError
from phaseline.formats.files import read_bytes
from phaseline.formats.images import LARGEST_IMAGE_FILE, check_pixels, image_size, is_heif, suffix_of
from phaseline.model.pictures import keep_image

_ORIENTATION, _GPS, _START_OF_SCAN = 0x0112, 0x8825, 0xDA
_METADATA = (0xE1, 0xED, 0xFE)  # A JPEG's segments for Exif and XMP, for IPTC, and for comments.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)


def read_photo(path: Path) -> str:
    """Checks it and puts it in the store, without its location. Returns its hash."""
    data = read_bytes(path, LARGEST_IMAGE_FILE)
    with warnings.catch_warnings(action="ignore"):
        if is_heif(data):
            return keep_image(_as_jpeg(data, str(path)))
        image_size(data, str(path))
        return keep_image(_without_metadata(data) if suffix_of(data) == ".jpg" else _without_location(data, str(path)))


def _as_jpeg(heif: bytes, source: str) -> bytes:
    """Few programs read HEIC or AVIF, and a map's images lie beside it."""
    from pi_heif import register_heif_opener

    register_heif_opener()
    Image.MAX_IMAGE_PIXELS = None
    try:
        image = Image.open(io.BytesIO(heif), formats=("AVIF", "HEIF"))
        check_pixels(image.size, source)
        return _saved(ImageOps.exif_transpose(image).convert("RGB"), "JPEG", quality=92)
    except _DAMAGE:
        raise InputError(f"{source}: this is not a HEIC or AVIF photo, or it is damaged or cut off.") from None


def _without_metadata(jpeg: bytes) -> bytes:
    """Only the way up is kept. Segments are cut out, because saving it afresh would cost quality."""
    bare = Image.Exif()
    with contextlib.suppress(*_DAMAGE):
        if (turn := Image.open(io.BytesIO(jpeg), formats=("JPEG",)).getexif().get(_ORIENTATION)) in range(2, 9):
            bare[_ORIENTATION] = turn
    exif = bare.tobytes()
    kept, at = [jpeg[:2], (b"\xff\xe1" + (len(exif) + 2).to_bytes(2) + exif) * bool(bare)], 2
    while len(head := jpeg[at : at + 4]) == 4 and head[0] == 0xFF and head[1] != _START_OF_SCAN:
        end = at + (1 if head[1] == 0xFF else 2 + int.from_bytes(head[2:]))  # FF may be padding.
        if head[1] not in _METADATA:
            kept.append(jpeg[at:end])
        at = end
    return b"".join([*kept, jpeg[at:]])


def _without_location(data: bytes, source: str) -> bytes:
    """As a PNG, if it has one. Scans have none, and are too large to decode for nothing."""
    try:
        image = Image.open(io.BytesIO(data))
        has_exif = image.format != "PNG" or "exif" in image.info  # Asking a PNG would decode it.
        if not ((has_exif and _GPS in image.getexif()) or b"GPSLatitude" in image.info.get("xmp", b"")):
            return data
        return _saved(ImageOps.exif_transpose(image).convert("RGBA"), "PNG", compress_level=3)
    except _DAMAGE:
        raise InputError(f"{source}: the image is damaged or cut off.") from None


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    image.info.clear()
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
