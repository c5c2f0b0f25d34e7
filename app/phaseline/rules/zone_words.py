"""A scenario's zones in words, from the same figures that draw and enforce them."""

from phaseline.model.zones import Band, Reach
from phaseline.rules.play import Play
from phaseline.rules.words import listed

_EDGES = {"own": "its own edge", "enemy": "the enemy's edge", "left": "its left edge", "right": "its right edge"}


def zone_in_words(play: Play, name: str) -> str:
    """Follows "deploys" or "enters": `within 12″ of its own edge`."""
    zone = next((zone for zone in (*play.table.zones, *play.scenario.zones) if zone.name == name), None)
    if zone is None or not zone.bands:
        return f"in its {zone.label or name}" if zone else "anywhere"
    if zone.kind == "entry":
        return "by " + listed(_stretch(play, band) for band in zone.bands)
    return listed((_band(play, band) for band in zone.bands), "or")


def _band(play: Play, band: Band) -> str:
    if band.depth is not None:
        return f"within {_reach(play, band.depth)} of {_stretch(play, band)}"
    half = "in its own half" if band.edge == "own" else f"in the half along {_stretch(play, band)}"
    return half if band.from_centre is None else f"{half}, at least {play.show(band.from_centre)} from the centre line"


def _stretch(play: Play, band: Band) -> str:
    edge = _EDGES.get(band.edge, f"the {band.edge} edge")
    first, second = {"own": ("left", "right"), "enemy": ("left", "right"), "left": ("near", "far"),
                     "right": ("near", "far"), "west": ("south", "north"), "east": ("south", "north"),
                     }.get(band.edge, ("west", "east"))  # fmt: skip
    from_start, to_end = band.start in (0, "0%"), band.end == "100%"
    if from_start and to_end:
        return edge
    if from_start:
        return f"the {first} {_reach(play, band.end)} of {edge}"
    if to_end and band.start == "50%":
        return f"the {second} half of {edge}"
    end = "the corner" if to_end else _reach(play, band.end)
    return f"{edge}, from {_reach(play, band.start)} to {end} counting from the {first} end"


def _reach(play: Play, reach: Reach) -> str:
    return ("half" if reach == "50%" else reach) if isinstance(reach, str) else play.show(reach)
