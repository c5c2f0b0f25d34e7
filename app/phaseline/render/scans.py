"""The pixels of photos and scans: upright, reduced to what memory should hold, and straightened on demand."""

from __future__ import annotations

import io
import math
import struct
import warnings
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage

from phaseline.errors import InputError
from phaseline.geometry.perspective import Quad, from_rectangle
from phaseline.model.pictures import image_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

_KEPT_PIXELS = 50_000_000  # A 34″ × 22″ sheet at 250 dpi, in 200 MB.
_MOST_PIXELS = 300_000_000
_SMALLEST_SIDE = 512
_STRIP_PIXELS = 4_000_000
_FORMATS = ("JPEG", "PNG", "GIF", "TIFF", "WEBP", "BMP")


class Scan:
    """An image at ever smaller sizes, so that drawing it costs by the pixels shown and not by those in its file."""

    def __init__(self, largest: Image) -> None:
        self.size = largest.size
        self._levels = [largest]
        while max(self._levels[-1].size) > _SMALLEST_SIDE:
            self._levels.append(self._levels[-1].reduce(2))

    def straightened(self, quad: Quad, width: int, height: int, *, grey: bool = False) -> QImage:
        """The part with these top left, top right, bottom right and bottom left corners, as shares of the image."""
        from PIL.Image import Resampling, Transform

        a, b, c, d = ((x * self.size[0], y * self.size[1]) for x, y in quad)
        across, down = min(math.dist(a, b), math.dist(d, c)), min(math.dist(a, d), math.dist(b, c))
        to_spare = math.sqrt(across / width * down / height)
        level = self._levels[min(len(self._levels) - 1, int(math.log2(max(1.0, to_spare * 1.2))))]
        mapping = from_rectangle(width, height, [(x * level.width, y * level.height) for x, y in quad])
        flat = level.transform((width, height), Transform.PERSPECTIVE, tuple(mapping), Resampling.BILINEAR)
        if grey:
            flat = flat.convert("RGBA").convert("LA").convert("RGBA").convert("RGBa")
        image = QImage(flat.tobytes(), width, height, 4 * width, QImage.Format.Format_RGBA8888_Premultiplied)
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def scan_of(digest: str) -> Scan:
    """Raises InputError with a cause such as “the image is missing”. Another thread may call it to load ahead."""
    if image_bytes(digest) is None:
        raise InputError("the image is missing or damaged")
    scan = _decoded(digest)
    if isinstance(scan, str):
        raise InputError(scan)
    return scan


@lru_cache(maxsize=6)
def _decoded(digest: str) -> Scan | str:
    """A failure is kept too, so that it is not met again at every repaint."""
    from PIL import Image, ImageOps

    Image.MAX_IMAGE_PIXELS = None
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(image_bytes(digest) or b""), formats=_FORMATS)
            if image.width * image.height > _MOST_PIXELS:
                return f"the image is too large, at {image.width:,} × {image.height:,} pixels"
            if (factor := _factor(image)) > 1:
                image.draft(None, (image.width // factor, image.height // factor))  # Only a JPEG can.
            image.load()
            small = _reduced(image)
            if turn := image.getexif().get(0x0112):
                small.getexif()[0x0112] = turn
            image.close()
            ImageOps.exif_transpose(small, in_place=True)
        return Scan(small)
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        return "the image is damaged or cut off"
    except MemoryError:
        return "there is not enough memory for the image"


def _factor(image: Image) -> int:
    return math.ceil(math.sqrt(image.width * image.height / _KEPT_PIXELS))


def _reduced(image: Image) -> Image:
    """A strip at a time, so that there is never a second copy at full size."""
    from PIL import Image

    factor, (width, height) = _factor(image), image.size
    small = Image.new("RGBa", (math.ceil(width / factor), math.ceil(height / factor)))
    rows = max(1, _STRIP_PIXELS // width // factor) * factor
    for top in range(0, height, rows):
        strip = image.crop((0, top, width, min(height, top + rows)))
        if strip.mode.startswith("I;16"):
            strip = strip.convert("I").point(lambda level: level * (1 / 257))  # Converting would clip it to white.
        small.paste(strip.convert("RGBA").convert("RGBa").reduce(factor), (0, top // factor))
    return small
