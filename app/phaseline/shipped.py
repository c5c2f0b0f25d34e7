"""Finds the data that comes with the program, in a checkout, a wheel or a frozen build."""

from pathlib import Path


def shipped(*parts: str) -> Path:
    """A path under `resources/` or `maps/`, such as `shipped("maps", "crossroads.toml")`."""
    package = Path(__file__).resolve().parent
    packed = package / "_shipped"
    return (packed if packed.is_dir() else package.parents[1]).joinpath(*parts)
