"""The ways in: a file, known by its content; pasted text; a shipped sample."""

from pathlib import Path

from phaseline.errors import InputError
from phaseline.formats.files import decode_text, read_bytes
from phaseline.formats.forces.delimited import split_lines
from phaseline.formats.forces.rows import plain_text
from phaseline.formats.forces.table import read_table
from phaseline.model.force import Force
from phaseline.model.value import replace
from phaseline.shipped import shipped


def read_force(path: Path) -> Force:
    """A table or a roster, whatever the file's extension."""
    source, name = str(path), plain_text(path.stem)
    text = decode_text(read_bytes(path), source)
    return read_table(split_lines(text, source), name, source)


def read_pasted(text: str, name: str) -> Force:
    """Rows from a spreadsheet or typed by hand, with or without a header row."""
    source = "Pasted rows"
    text = decode_text(text.encode(errors="replace"), source)
    return read_table(split_lines(text, source), name, source, needs_header=False)


def sample_force(name: str) -> Force:
    """A shipped list, such as `rifle-company`."""
    samples = {path.stem: path for path in sorted(shipped("resources", "forces").glob("*.csv"))}
    if name not in samples:
        raise InputError(f"There is no sample force “{name}”. The samples are: {', '.join(samples)}.")
    return replace(read_force(samples[name]), name=name.replace("-", " ").title())
