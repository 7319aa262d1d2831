import subprocess
import sys

from tests.docs.reference import COMMAND_LIST, DOCS, command_rows, examples


def test_the_list_has_every_command_and_no_other():
    def usages(rows):
        return {row.split("`")[1] for row in rows if row.startswith("| `")}

    listed = usages(COMMAND_LIST.read_text("utf-8").splitlines())
    assert listed == usages(command_rows()), "Run: python -m tests.docs.reference"


WITH_THE_NEW_FILE = """
import sys
from pathlib import Path

sys.path.append(sys.argv[1])

import taunt  # In the project, the index would name it.

from tests.support.gm import Gm
from tracker.commands.completion import complete
from tracker.gm.kit.reference import topics

gm = Gm(Path(sys.argv[1]))
gm.script("rolls all rolled")
gm.script(sys.stdin.read())
gm.script("undo\\nodds Gar Tor => attack=4\\ndice 5")
gm.right_click("Gar")
gm.choose("Maneuver", "Taunt")
gm.script("odds Gar Tor => attack=2")
assert "taunt" in complete(gm.script.shell, "Tor tau", []).words
assert {"Taunt", "Thorns"} <= {topic.title for topic in topics(gm.game)}
"""


def test_entries_in_one_new_file_are_in_the_language_the_menus_and_the_help(tmp_path):
    page = "developers/adding-an-entry.md"
    (tmp_path / "taunt.py").write_text(examples(page, "python"), "utf-8")
    done = subprocess.run(
        [sys.executable, "-c", WITH_THE_NEW_FILE, tmp_path],
        cwd=DOCS.parent,
        input=examples(page, "text"),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
