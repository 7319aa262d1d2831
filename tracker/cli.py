"""The `tracker` command. It imports Qt only for a window or a picture."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from tracker import VERSION, collector
from tracker.errors import Refused


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    collector.launching()
    # Windows gives a pipe or a file the locale's code page, which lacks most of the world's names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(arguments[1:]) if arguments[:1] == ["run"] else _window(arguments)
    except Refused as refusal:
        print(f"tracker: {refusal}", file=sys.stderr)
        return 1
    except OSError as error:
        if not (isinstance(error, BrokenPipeError) or _reader_has_gone()):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


def _reader_has_gone() -> bool:
    """Windows reports a closed pipe as an invalid argument, which other faults can be too."""
    try:
        print(flush=True)
    except OSError as error:
        return error.errno == errno.EINVAL
    return False


def _need_qt() -> None:
    from tracker.qt_libraries import missing_libraries

    if missing := missing_libraries():
        raise Refused(missing)
    from tracker.qt_application import qt_application

    qt_application()


def _window(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tracker",
        description="A tactical combat tracker for the 3.5 SRD.",
        epilog="“tracker run SCRIPT” runs commands with no window; see “tracker run --help”.",
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="an .encounter file")
    parser.add_argument("--sample", action="store_true", help="start with a sample fight")
    parser.add_argument("--version", action="version", version=f"tracker {VERSION}")
    options = parser.parse_args(arguments)
    _need_qt()
    from tracker.app import run

    return run(options.file, sample=options.sample)


def _run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tracker run",
        description="Run commands with no window and print the combat log. "
        "The command “help” lists them all.",
    )
    parser.add_argument("script", metavar="SCRIPT", help="a file, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object a command")
    parser.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    options = parser.parse_args(arguments)

    from tracker.commands.script import run_script
    from tracker.commands.shell import Shell
    from tracker.game.catalog import load_common
    from tracker.game.game import Game
    from tracker.importers.text import arriving_lines, decode, read_file

    class Drawing(Shell):
        def picture(self, path: Path, *, players: bool) -> None:
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
            _need_qt()
            from tracker.app import write_picture

            write_picture(self.game, path, players=players)

    load_common()
    text: Iterable[str]
    if options.script == "-":
        text = arriving_lines(sys.stdin.buffer)
    else:
        text = io.StringIO(decode(read_file(Path(options.script))), newline=None)
    seed = None if options.seed is None else options.seed % 2**63
    if failure := run_script(Drawing(Game(seed=seed)), text, sys.stdout, as_json=options.json):
        raise Refused(failure)
    return 0
