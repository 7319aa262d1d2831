"""The menus, buttons and keys that the manual names are those of the window."""

import ast
import re

from PySide6.QtGui import QAction, QKeySequence, QShortcut

from tests.docs.reference import DOCS, GM_PAGES, prose
from tests.support.gm import walk
from tracker.commands.rule_texts import rule_texts
from tracker.gm.help.shortcuts import shortcuts

STAGE = """
    add Tor side=party at=E5 init=30 $fighter fly=30
    add Dru side=party at=E6 init=20 class="druid 5"
    add Wolf side=party at=D6 init=15
    add "heavy horse" side=party at=E3 init=12
    add Gar at=F5 init=10 $grunt
"""
KEY = r"(?:(?:Ctrl|Shift)\+)*(?:F\d+|[A-Z0-9]|Space|Enter)"
ANSWERS_TO_A_STOP = {"Shift+Enter"}
"""The strip reads these itself, and no menu has them."""


def found(pattern):
    return {each for page in GM_PAGES for each in re.findall(pattern, prose(page))}


def bare(title):
    return title.replace("&", "").rstrip("…")


def menu_entries(gm):
    """Each path through the menu bar or a right-click menu, with the text that it ends at."""
    entries = {}

    def add(menu, *above):
        entries.update(
            (" › ".join(map(bare, path)), action.text()) for path, action in walk(menu, above)
        )

    for lines in (STAGE, "start alert"):
        gm.script(lines)
        for action in gm.window.menuBar().actions():
            add(action.menu(), action.text())
        for where in ("Tor", "Wolf", "Gar", "B2"):
            add(menu := gm.right_click(where))
            menu.close()
    return entries


def labels():
    """The text in the code. Most dialogs and bars cannot be opened without a story behind them."""
    trees = (ast.parse(path.read_bytes()) for path in (DOCS.parent / "tracker").rglob("*.py"))
    constants = (node for tree in trees for node in ast.walk(tree) if type(node) is ast.Constant)
    return {bare(node.value).partition(" · ")[0] for node in constants if type(node.value) is str}


def test_every_menu_path_and_label_exists(gm):
    entries = menu_entries(gm)
    known = {*entries, *(path.rpartition(" › ")[2] for path in entries), *labels()}
    assert found(r"\*\*(.+?)\*\*") - known == set()
    for rule in rule_texts():
        for menu, rest in re.findall(r"(\w+) › (.*?)(?= or \w+ ›|[,.]|$)", rule.text):
            assert any(f"{menu} › {rest}".startswith(path) for path in entries if "›" in path), rest


def test_a_key_beside_a_menu_entry_is_that_entrys(gm):
    entries = menu_entries(gm)
    pairs = found(rf"\*\*([^*]+ › [^*]+)\*\* \(({KEY})\)")
    assert pairs
    assert [(path, key) for path, key in pairs if not entries[path].endswith(f"\t{key}")] == []


def test_every_key_is_bound(gm):
    bound = [
        *(keys for action in gm.window.findChildren(QAction) for keys in action.shortcuts()),
        *(keys for shortcut in gm.window.findChildren(QShortcut) for keys in shortcut.keys()),  # noqa: SIM118
    ]
    listed = " ".join(key for keys in shortcuts(gm.desk).values() for key in keys.values())
    known = {*map(QKeySequence.toString, bound), *re.findall(KEY + r"\b", listed)}
    named = {
        *found(rf"(?<![`\w])(?:Ctrl|Shift)\+{KEY}\b"),
        *found(rf"(?:[Pp]ress |with |\*\* \()({KEY})[ ,.)]"),
        *found(rf"\| ({KEY}) \|\n"),
    }
    keys = {key for key in named if not key.isdigit()}
    assert keys and keys - known - ANSWERS_TO_A_STOP == set()
