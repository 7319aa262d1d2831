"""Times the tracker against its targets, and prints the table of docs/developers/performance.md."""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import PySide6

from tests.benchmarks.bench import Trial
from tests.benchmarks.encounters import SIZES
from tests.benchmarks.fight import RULES_SHARE
from tests.benchmarks.launch import CHECKOUT
from tests.benchmarks.parts import PARTS, USUAL, write_size
from tests.benchmarks.timing import Target, head, percentile, section

_UNDER_XVFB = "TRACKER_BENCHMARK_DISPLAY"
_PAGE = CHECKOUT / "docs" / "developers" / "performance.md"
_USUAL_SIZES = ["table", "boss", "war"]


def _hardware():
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores; "
        f"{platform.system()}{' under Xvfb' if _UNDER_XVFB in os.environ else ''}; "
        f"Python {platform.python_version()}, PySide6 {PySide6.__version__}"
    )


def _judge_the_rules_share(by_size):
    """At War size it may be twice what it is at Table size, or 2 ms."""
    rows = [by_size.get(size, {}).get(RULES_SHARE) for size in ("table", "war")]
    if all(rows):
        most = max(2, 2 * percentile(rows[0].values))
        by_size["war"][RULES_SHARE] = rows[1]._replace(target=Target(war=most))


def _compile_ahead():
    modules = "import compileall, tests.benchmarks.parts, networkx, tracker.app"
    code = f"{modules}; compileall.compile_dir(tracker.__path__[0], quiet=1)"
    subprocess.run([sys.executable, "-c", code], check=True)


def _sections(parts, options):
    # Each part has a process of its own, so that it starts cold and its memory is its own.
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, max_tasks_per_child=1) as pool,
    ):
        # Compiled modules are kept, as they are once installed.
        os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{scratch}/compiled"}
        _compile_ahead()
        for part in parts:
            by_size = {}
            for size in (each for each in PARTS[part] if each in options.sizes):
                file, folder = Path(scratch, f"{size}.encounter"), tempfile.mkdtemp(dir=scratch)
                if not file.exists():
                    pool.submit(write_size, size, options.seed, file).result()
                trial = Trial(file, Path(folder), options.seed, options.repeats)
                by_size[size] = pool.submit(trial.run, part).result()
            _judge_the_rules_share(by_size)
            if any(by_size.values()):
                yield section(part.__doc__, by_size, options.sizes)


def with_figures(page, figures):
    before, heading, rest = page.partition("## Figures\n\n")
    return f"{before}{heading}{figures}\n" + rest[rest.index("\n## ") :]


def main():
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=parts, default=[it.__name__ for it in USUAL])
    parser.add_argument("--sizes", nargs="+", choices=[*SIZES, "boss"], default=_USUAL_SIZES)
    parser.add_argument("--repeats", type=int, default=32, help="how many turns are fought")
    parser.add_argument("--write", action="store_true", help="put the table in that page")
    options = parser.parse_args()
    if sys.platform == "linux" and _UNDER_XVFB not in os.environ:
        os.environ |= {_UNDER_XVFB: "1", "QT_QPA_PLATFORM": "xcb"}
        os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", "-screen 0 3300x1100x24", *sys.orig_argv])
    printed = [f"Seed {options.seed}. {_hardware()}.\n\n{head(options.sizes)}"]
    print(printed[0], flush=True)
    for rows in _sections(map(parts.get, options.only), options):
        printed.append(rows)
        print(rows, flush=True)
    if options.write:
        _PAGE.write_text(with_figures(_PAGE.read_text("utf-8"), "\n".join(printed)), "utf-8")


if __name__ == "__main__":
    main()
