"""Taking the roster out of a `.rosz`, in memory."""

import io
import zipfile
import zlib

from phaseline.errors import InputError
from phaseline.formats.files import LARGEST_FILE, show_size

MOST_ENTRIES = 1000


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpack_roster(data: bytes, source: str) -> bytes:
    if data.count(b"PK\x01\x02") > MOST_ENTRIES:  # Counted before zipfile builds its index.
        raise InputError(f"{source}: the archive holds more than the limit of {MOST_ENTRIES:,} files.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entry = _roster_entry(archive.infolist(), source)
            with archive.open(entry) as file:
                return file.read(entry.file_size + 1)  # With a length, a false size cannot unpack more.
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError):
        raise InputError(f"{source}: the archive is damaged or cut off. Save or download it again.") from None


def _roster_entry(entries: list[zipfile.ZipInfo], source: str) -> zipfile.ZipInfo:
    if {entry.filename for entry in entries} & {"[Content_Types].xml", "mimetype"}:
        raise InputError(f"{source}: this is a workbook or a document. Save the list as CSV, or paste its rows.")
    files = [entry for entry in entries if entry.file_size and not _is_litter(entry.filename)]
    files = [entry for entry in files if entry.filename.lower().endswith(".ros")] or files
    if len(files) != 1:
        found = f"{len(files)} files. Unpack it and choose one" if files else "no roster"
        raise InputError(f"{source}: the archive holds {found}.")
    entry = files[0]
    if entry.file_size > LARGEST_FILE:
        raise InputError(f"{source}: it unpacks to more than the limit of {show_size(LARGEST_FILE)}.")
    # zipfile puts no bound on what other methods unpack at once.
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{source}: the archive has a password or unusual compression. Unpack it first.")
    return entry


def _is_litter(name: str) -> bool:
    return name.startswith("__MACOSX/") or name.rpartition("/")[2] in (".DS_Store", "Thumbs.db")
