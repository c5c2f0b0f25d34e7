"""The container of old Office documents: a small file system, whose streams are chains of sectors."""

import struct
from collections.abc import Iterator

SIGNATURE = b"\xd0\xcf\x11\xe0"

_HEADER, _ENTRY, _SMALL_SECTOR, _SMALL_STREAM = 512, 128, 64, 4096


def stream_in(data: bytes, name: str) -> bytes:
    """Empty if there is none. It is never longer than the file. Damage raises ValueError or struct.error."""
    (shift,) = struct.unpack_from("<H", data, 30)
    if shift not in (9, 12):
        raise ValueError("Sectors have one of two sizes.")
    size = 1 << shift
    body = data[size:]
    count, directory_start, _, _, small_table_start, _, more, _ = struct.unpack_from("<8i", data, 44)
    if not 0 < count <= len(body) // size:
        raise ValueError("The table of sectors is larger than the file.")
    listed = list(_numbers(data[76:_HEADER]))
    while len(listed) < count:
        *found, more = _numbers(body[more * size : (more + 1) * size])
        if not found:
            raise ValueError("The table of sectors is cut off.")
        listed += found
    table = b"".join(body[at * size : (at + 1) * size] for at in listed[:count])
    directory = _chain(body, size, table, directory_start)
    for at in range(0, len(directory), _ENTRY):
        if directory[at : at + 64].decode("utf-16-le", "replace").partition("\0")[0].casefold() == name.casefold():
            start, length = struct.unpack_from("<iI", directory, at + 116)
            if length >= _SMALL_STREAM:
                return _chain(body, size, table, start)[:length]
            small = _chain(body, size, table, struct.unpack_from("<i", directory, 116)[0])
            return _chain(small, _SMALL_SECTOR, _chain(body, size, table, small_table_start), start)[:length]
    return b""


def _numbers(data: bytes) -> Iterator[int]:
    return (number for (number,) in struct.iter_unpack("<i", data))


def _chain(body: bytes, size: int, table: bytes, at: int) -> bytes:
    found = bytearray()
    while at >= 0:
        if at * size >= len(body) or len(found) >= len(body):
            raise ValueError("A chain leaves the file, or goes round in a circle.")
        found += body[at * size : (at + 1) * size]
        (at,) = struct.unpack_from("<i", table, 4 * at)
    return bytes(found)
