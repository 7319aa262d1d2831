"""Writes resources/index.csv again: `python -m tests.index`."""

import csv
import io
import sys

from tracker import index
from tracker.index import ALWAYS, COMMON, INDEX, Declaration
from tracker.locate import import_all


def _waking(module):
    """What a module's `ONLY_WITH` lists, as declarations."""
    for each in sys.modules[module].ONLY_WITH:
        if isinstance(each, str):
            yield Declaration(module, "name", each)
        elif isinstance(each, type):
            yield Declaration(module, "record", each.__name__)
        else:
            yield from (Declaration(module, "feature", key) for key in each.known_by())


def text():
    """Only in a process that has loaded none of the tracker yet."""
    notes = index.take_notes()
    from tracker.engine.hook import HOOKS
    from tracker.game.catalog import PACKAGES

    for package in (*PACKAGES, "gm"):
        import_all(f"tracker.{package}")
    for hook in HOOKS:
        hook.declare_handlers()
    waiting = [name for name, module in sys.modules.items() if "ONLY_WITH" in dir(module)]
    assert not any(name.startswith("tracker.gm") for name in waiting), "A script would load Qt."
    rows = {}
    for each in (*notes, *(row for module in waiting for row in _waking(module))):
        if each.kind != COMMON or each.tags == ALWAYS or each.module not in waiting:
            rows.setdefault(each[:3], each)
    written = io.StringIO()
    by_module = sorted(rows.values(), key=lambda each: each.module)
    csv.writer(written, lineterminator="\n").writerows(by_module)
    return written.getvalue()


if __name__ == "__main__":
    INDEX.write_text(text(), encoding="utf-8", newline="")
