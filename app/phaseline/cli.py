"""The `phaseline` command. Each command imports what it needs, so that those that draw nothing never load Qt."""

import argparse
import gc
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from phaseline.errors import InputError, PhaselineError

Arguments = argparse.Namespace


def main(arguments: Sequence[str] | None = None) -> int:
    """0 for success, 2 for input that cannot be understood, 3 for an order that the rules refuse, and 1 for a bug."""
    from phaseline.model.prompt import Refusal

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if len(words) <= 1 and not (words and (words[0] in _COMMANDS or words[0].startswith("-"))):
            return _window(words[0] if words else None)
        parsed = _parser().parse_args(words)
        _COMMANDS[parsed.command][0](parsed)
        sys.stdout.flush()
    except PhaselineError as error:
        print(error, *_backup_offered(error), file=sys.stderr)
        return 3 if isinstance(error, Refusal) else 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again as it exits.
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from phaseline.formats.error_log import apology

        print(apology(error), file=sys.stderr)
        return 1
    return 0


def _backup_offered(error: PhaselineError) -> list[str]:
    from phaseline.formats.backups import latest_sound
    from phaseline.formats.game_store import Damaged

    if isinstance(error, Damaged) and (backup := latest_sound(error.path)):
        return [f"There is a backup ({backup}). To copy it to a new file: phaseline backups GAME -o NEW"]
    return []


def _window(file: str | None) -> int:
    if file and not os.path.lexists(file):
        raise InputError(f"“{file}” is neither a file nor a command. The commands are: {', '.join(_COMMANDS)}.")
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError("There is no display to open the window on. “phaseline --help” lists what works without one.")
    # Starting makes many objects and no garbage, and nothing here needs NumPy's threads.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from phaseline.ui.application import run

    return run(Path(file) if file else None)


def _new(given: Arguments) -> None:
    import secrets

    from phaseline.formats.forces import join_forces, read_force
    from phaseline.formats.game_file import new_game
    from phaseline.formats.setup import make_setup

    files = _pairs(given.force, "--force SIDE=FILE")
    forces = {side: join_forces([read_force(Path(file)) for s, file in files if s == side]) for side, _ in files}
    seed = secrets.randbits(48) if given.seed is None else given.seed
    if abs(seed) >= 1 << 63:
        raise InputError("The seed is too large; it may have up to 18 digits.")
    options = dict(_pairs(given.option, "--option KEY=VALUE"))
    game = new_game(
        make_setup(given.scenario, table=given.map, forces=forces, options=options, seed=seed), given.output
    )
    ground = f"a chart of {len(game.scenario.areas)} areas" if game.scenario.areas else game.setup.table.name
    print(f"{given.output}: {game.scenario.title} on {ground}")
    for side, force in game.setup.forces.items():
        print(f"  {side}: {force.name}, {len(force.units)} units of {sum(u.models for u in force.units)} models")
        for warning in force.warnings:
            print(f"Warning for {side}: {warning}", file=sys.stderr)


def _play(given: Arguments) -> None:
    from phaseline.formats.files import LARGEST_FILE, decode_text, read_text, show_size
    from phaseline.formats.game_file import open_game
    from phaseline.formats.game_store import ChangedElsewhere

    game = open_game(given.game)
    viewer, source = game.viewer_named(given.viewer), "Standard input" if given.file == "-" else given.file
    if given.file != "-":
        text = read_text(Path(given.file))
    elif len(data := sys.stdin.buffer.read(LARGEST_FILE + 1)) <= LARGEST_FILE:
        text = decode_text(data, source)
    else:
        raise InputError(f"{source} is larger than the limit of {show_size(LARGEST_FILE)}.")
    while True:
        try:
            entries = game.give_all(text.split("\n"), source, viewer)
            break
        except ChangedElsewhere:  # Another program got its order in first, so these follow that.
            game = open_game(given.game)
    for entry in entries:
        for line in entry.lines_for(viewer):
            print(line.text)


def _status(given: Arguments) -> None:
    from phaseline.formats.game_file import open_game
    from phaseline.formats.status import status_of, status_text

    game = open_game(given.game)
    view = game.view(given.viewer)
    print(json.dumps(status_of(game.scenario, view)) if given.json else status_text(game.scenario, view))


def _measure(given: Arguments) -> None:
    from phaseline.formats.measuring import distance_between
    from phaseline.formats.opening import view_named
    from phaseline.geometry.lengths import from_inches

    view = view_named(given.file, given.viewer)
    inches = distance_between(view, given.a, given.b)
    if view.table.hexes:
        print(view.table.show(inches))
        return
    print(f"{inches:.2f} in" + f" ({from_inches(inches, 'cm'):.2f} cm)" * (view.table.unit == "cm"))


def _print(given: Arguments) -> None:
    from phaseline.printing.command import run

    run(given)


def _force(given: Arguments) -> None:
    from phaseline.formats.forces import describe_force, read_force

    listed = read_force(given.file)
    if given.output:
        from phaseline.formats.forces.writing import write_force

        _refuse_same(given.file, given.output)
        write_force(listed, given.output)
    force = describe_force(listed)
    if given.json:
        print(json.dumps(force))
        return
    points = "" if force["points"] is None else f", {force['points']} points"
    print(f"{force['name']}: {len(force['units'])} units of {sum(u['models'] for u in force['units'])} models{points}")
    keys = ("id", "name", "group", "kind", "models", "points", "base", "move")
    rows = [[*keys, "traits"]]
    rows += [["" if u[key] is None else str(u[key]) for key in keys] + [" ".join(u["traits"])] for u in force["units"]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    for warning in force["warnings"]:
        print(f"Warning: {warning}")


def _import(given: Arguments) -> None:
    from phaseline.formats.imports import choices_in, choose, listed
    from phaseline.formats.map_writing import write_map

    def draw(svg: str, width: int, height: int) -> bytes:
        from phaseline.render.drawings import png_of

        return png_of(svg, width, height)

    choices = choices_in(given.file, draw)
    if given.list:
        print("\n".join(listed(choices)))
        return
    _refuse_same(given.file, given.output)
    choice = choose(choices, given.board, str(given.file))
    table, warnings = choice.load()
    write_map(given.output, table)
    held = f"{sum(1 for _ in table.hexes.all()):,} hexes" if table.hexes else f"{len(table.terrain):,} pieces"
    print(f"{given.output}: {table.name}, {held}")
    if given.board is None and (count := sum(each.usable for each in choices)) > 1:
        warnings = (
            f"“{choice.name}” is the first of {count:,}. See the others with --list, and choose with --board.",
            *warnings,
        )
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _check(given: Arguments) -> None:
    from phaseline.formats.checking import check

    found = check(given.file)
    for warning in found.warnings:
        print(f"Warning: {warning}")
    if found.faults:
        raise InputError("\n".join(found.faults))
    print(f"{given.file}: no faults in this {found.sort}.")


def _refuse_same(source: Path, output: Path) -> None:
    if os.path.exists(output) and os.path.samefile(source, output):  # noqa: PTH110, PTH121 (the first never raises)
        raise InputError(f"{output} is the file that is being read, and is left as it is. Choose another name.")


def _hexes(given: Arguments) -> None:
    from phaseline.formats.hex_maps import hex_list
    from phaseline.formats.opening import view_named

    found = hex_list(view_named(given.map).table)
    print(json.dumps(found) if given.json else "\n".join("{name}\t{x}\t{y}".format(**each) for each in found))


def _record(given: Arguments) -> None:
    from phaseline.formats.game_file import open_game

    game = open_game(given.game)
    for order in game.log.record(game.viewer_named(given.viewer)):
        print(order)


def _report(given: Arguments) -> None:
    from phaseline.formats.game_file import open_game
    from phaseline.printing.pages import Paper
    from phaseline.printing.report.writing import write_report

    write_report(open_game(given.game), given.viewer, given.output, Paper.named(given.paper, grey=given.grey))


def _backups(given: Arguments) -> None:
    from phaseline.formats.backups import backups_of, latest_sound
    from phaseline.formats.game_file import restored

    if not (found := backups_of(given.game)):
        raise InputError(f"{given.game} has no backups on this computer.")
    if given.number is not None and not (given.output and 1 <= given.number <= len(found)):
        raise InputError(f"--number goes with -o, and is from 1 to {len(found)} for {given.game}.")
    if given.output is None:
        print("\n".join(f"{number}\t{backup}" for number, backup in enumerate(found, 1)))
        return
    backup = found[given.number - 1] if given.number else latest_sound(given.game) or found[0]
    restored(backup, given.output)
    print(f"{given.output}: {backup}")


def _pairs(texts: list[str], form: str) -> list[tuple[str, str]]:
    for text in texts:
        if "=" not in text:
            raise InputError(f"“{text}” is not in the form {form}.")
    return [(text.partition("=")[0].strip().lower(), text.partition("=")[2]) for text in texts]


_COMMANDS: dict[str, tuple[Callable[[Arguments], None], str]] = {
    "new": (_new, "start a game"),
    "play": (_play, "apply orders, one a line: all of them, or none"),
    "status": (_status, "show the position now"),
    "measure": (_measure, "give the distance between two units, models, objectives or positions"),
    "print": (_print, "write a setup sheet, a true-scale map, counters or a pack of tables"),
    "force": (_force, "read a force list or a roster"),
    "hexes": (_hexes, "list every hex of a map, with its centre"),
    "record": (_record, "list the accepted orders, dice included"),
    "report": (_report, "write the battle report"),
    "backups": (_backups, "list a game's backups, or copy one to a new file"),
    "import": (_import, "turn a VASSAL board or a 40kdc layout into a map"),
    "check": (_check, "list every fault in a map, a scenario, a chart, a force list or a game"),
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "phaseline", description="With no command, or with a game or a map alone, this opens the window."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    new, play, status, measure, printing, force, hexes, record, report, backups, importing, check = (
        commands.add_parser(name, help=text, description=f"{text[0].upper()}{text[1:]}.")
        for name, (_, text) in _COMMANDS.items()
    )
    new.add_argument("scenario", help="a shipped name or a file")
    new.add_argument("-o", "--output", type=Path, required=True, metavar="GAME", help="never overwritten")
    new.add_argument("--map", help="a shipped name, a file (for a campaign, a chart), or “open” for no terrain")
    new.add_argument("--force", action="append", default=[], metavar="SIDE=FILE", help="several become its groups")
    new.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    new.add_argument("--seed", type=int, help="fixes the program's dice")
    for command in (play, status, record, report, backups):
        command.add_argument("game", type=Path)
    play.add_argument("file", help="“-” is standard input")
    measure.add_argument("file", help="a game, a map or a scenario")
    measure.add_argument("a")
    measure.add_argument("b")
    _add_print_flags(printing)
    report.add_argument("-o", "--output", type=Path, required=True, help="a .pdf or .html file")
    report.add_argument("--paper", type=str.lower, choices=("a4", "a3", "letter"), default="a4", help="of a PDF")
    report.add_argument("--grey", action="store_true", help="a PDF that saves ink")
    backups.add_argument("-o", "--output", type=Path, metavar="NEW", help="never overwritten")
    backups.add_argument("--number", type=int, help="as listed; without it, the latest")
    force.add_argument("file", type=Path)
    force.add_argument("-o", "--output", type=Path, metavar="CSV", help="also write the list as CSV")
    importing.add_argument("file", type=Path)
    outcome = importing.add_mutually_exclusive_group(required=True)
    outcome.add_argument("-o", "--output", type=Path, metavar="MAP", help="a .toml file; an image goes beside it")
    outcome.add_argument("--list", action="store_true", help="list the file's boards or layouts")
    importing.add_argument("--board", "--layout", metavar="NAME", help="a name or a number; without it, the first")
    check.add_argument("file", help="a file or a shipped name")
    hexes.add_argument("map")
    for command in (status, force, hexes):
        command.add_argument("--json", action="store_true")
    for command in (play, status, measure, printing, record, report):
        command.add_argument("--as", dest="viewer", default="umpire", metavar="SIDE", help="a side, or “common”")
    return parser


def _add_print_flags(printing: argparse.ArgumentParser) -> None:
    add = printing.add_argument
    add("file", nargs="*", help="a game, a map or a scenario; several make a pack")
    add("-o", "--output", type=Path, required=True, help="a .pdf, .png or .svg file")
    add(
        "--what",
        type=str.lower,
        help="sheet, map, footprint, play, counters, blinds, objectives, rings, hex-paper, picture or pack; "
        "for a campaign also chart, areas or roster",
    )
    add("--paper", type=str.lower, choices=("a4", "a3", "letter"), default="a4")
    add("--way-up", type=str.lower, choices=("best", "portrait", "landscape"), default="best")
    add("--grey", action="store_true", help="save ink")
    add("--scale", default="fit", metavar="fit|1:N", help="a true scale is tiled over as many pages as it needs")
    add("--region", nargs=2, metavar="CORNER", help="two opposite corners, as positions or hexes")
    add("--piece", help="print the footprint of the terrain of this number or name")
    add("--ppi", type=int, help="write the bare table as a PNG, at this many pixels an inch")
    add("--turn", type=int, help="a game as this turn began")
    add("--area", help="one area of a campaign")
    add("--map", action="append", help="lay a scenario over this table; several make a pack")
    add("--title", help="of a pack")
    add("--hex-size", metavar="LENGTH", help="across the flats, such as 1in or 19mm, for hex paper or a hex map")
    add("--hexes", metavar="COLUMNSxROWS", help="of hex paper; without it they fill one page")
    add("--pointy", action="store_true", default=None, help="hex paper with pointy tops")
    add("--no-numbers", action="store_true", default=None, help="hex paper without names")
    add("--counter-size", metavar="LENGTH", help="a side of a hex game's counters and blinds")
    add("--count", type=int, help="of each side's blinds")
