import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QKeySequence

from tracker.canvas import keys
from tracker.canvas.keys import key_name, sequences


@pytest.fixture
def system(monkeypatch, qapp):
    def become(platform, language="en_US"):
        monkeypatch.setattr(keys, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(keys, "QLocale", SimpleNamespace(system=lambda: QLocale(language)))

    return become


@pytest.mark.parametrize(
    ("key", "windows", "mac", "german", "french"),
    [
        ("Ctrl+Shift+S", "Ctrl+Shift+S", "⇧⌘S", "Strg+Umschalt+S", "Ctrl+Maj+S"),
        ("Ctrl++", "Ctrl++", "⌘+", "Strg++", "Ctrl++"),
        ("+", "+", "+", "+", "+"),
        ("Ctrl", "Ctrl", "⌘", "Strg", "Ctrl"),
        ("Alt", "Alt", "Option", "Alt", "Alt"),
        ("Shift+drag", "Shift+drag", "Shift-drag", "Umschalt+drag", "Maj+drag"),
        ("F8", "F8", "⇧⌘F", "F8", "F8"),
        ("Del", "Del", "⌫", "Entf", "Suppr"),
        (QKeySequence.StandardKey.Save, "Ctrl+S", "⌘S", "Strg+S", "Ctrl+S"),
        (
            "Alt: F7 (Ctrl+E)",
            "Alt: F7 (Ctrl+E)",
            "Option: F7 (⌘E)",
            "Alt: F7 (Strg+E)",
            "Alt: F7 (Ctrl+E)",
        ),
        ("", "", "", "", ""),
    ],
)
def test_a_key_is_named_as_the_system_names_it(system, key, windows, mac, german, french):
    for place, name in [
        (["win32"], windows),
        (["darwin", "de_DE"], mac),
        (["win32", "de_DE"], german),
        (["linux", "fr_FR"], french),
    ]:
        system(*place)
        assert key_name(key) == name


def bound(key):
    return [each.toString() for each in sequences(key)]


def test_a_function_key_has_a_twin_and_only_a_mac_removes_with_backspace(system):
    system("win32")
    assert (bound("F9"), bound("Del")) == (["F9", "Ctrl+Shift+B"], ["Del"])
    assert key_name("F9", both=True) == "F9 or Ctrl+Shift+B"
    system("darwin")
    assert (bound("F9"), bound("Del")) == (["Ctrl+Shift+B", "F9"], ["Backspace", "Del"])


def test_the_manual_gives_each_twin_as_it_is(system):
    page = (Path(__file__).parents[2] / "docs" / "keys.md").read_text("utf-8")
    system("darwin")
    rows = re.findall(r"\| (\S*F\d+) \| (\S+) \| (\S+) \|", page)
    assert rows == [(key, twin, key_name(key)) for key, twin in keys.WITHOUT_FN.items()]


def test_a_french_digit_needs_no_shift(system):
    assert bound("Ctrl+2") == ["Ctrl+2", "Ctrl+É"]
