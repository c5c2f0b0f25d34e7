"""The base of every frozen value."""

import msgspec
from msgspec.structs import replace

__all__ = ["Value", "replace"]


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab"):
    """Stored under its field names, so renaming a field or changing its default needs a format migration."""
