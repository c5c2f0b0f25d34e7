"""A note's photo, upright and no larger than it is shown."""

from PySide6.QtGui import QImage

from phaseline.geometry.perspective import Quad
from phaseline.render.scans import scan_of

_WHOLE: Quad = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))


def photo_of(digest: str, width: int, height: int) -> QImage:
    """Raises InputError with a cause such as “the image is missing”. It keeps nothing of the file but its pixels."""
    scan = scan_of(digest)
    by = min(1.0, width / scan.size[0], height / scan.size[1])
    return scan.straightened(_WHOLE, max(1, round(scan.size[0] * by)), max(1, round(scan.size[1] * by)))
