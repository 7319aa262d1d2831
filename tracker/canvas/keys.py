"""Keys as the GM's own keyboard has them. Code spells a key Qt's way, such as "Ctrl+Shift+S".

Bind a key with `sequences`, and put it in front of the GM only through `key_name`. Choose no key
with both Ctrl and Alt, which is how Windows sends AltGr, and none with Alt alone, which types
letters on a Mac.
"""

import re
import sys

from PySide6.QtCore import QLocale
from PySide6.QtGui import QKeyEvent, QKeySequence

from tracker.patterns import regex

Keys = str | QKeySequence.StandardKey

WITHOUT_FN = {
    "F1": "Ctrl+Shift+H",
    "F2": "Ctrl+I",
    "F3": "Ctrl+Shift+R",
    "F4": "Ctrl+Shift+T",
    "F5": "Ctrl+F",
    "F6": "Ctrl+L",
    "F7": "Ctrl+P",
    "Shift+F7": "Ctrl+Shift+L",
    "F8": "Ctrl+Shift+F",
    "F9": "Ctrl+Shift+B",
    "F10": "Ctrl+Shift+X",
}
"""Each function key has a twin, since a laptop's top row sets the volume."""

# A French keyboard's digits need Shift, and on a Mac that chord takes a screenshot. These are the
# same keys without it. A PC's 6 is the minus sign, which zooms out, so there it keeps its Shift.
_UNSHIFTED = {
    f"Ctrl+{digit}": f"Ctrl+{sign}" for digit, sign in zip("123456790", "&É\"'(§ÈÇÀ", strict=True)
}
_CHORD = regex(r"\b(((Ctrl|Alt|Shift|Meta)\+)+(\w+|\S)|(Ctrl|Alt|Shift|Enter|Del|Backspace)\b)")
_MAC_MODIFIERS = {"Meta": "⌃", "Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}
_MAC_NAMES = {"Ctrl": "⌘", "Alt": "Option", "Enter": "Return", "Backspace": "⌫"}
_PC_NAMES = {
    QLocale.Language.German: {"Ctrl": "Strg", "Shift": "Umschalt", "Del": "Entf"},
    QLocale.Language.French: {"Shift": "Maj", "Del": "Suppr", "Enter": "Entrée"},
}


def _spellings(key: Keys) -> list[str]:
    """The key and its twin, with the handier one first."""
    if not isinstance(key, str):
        return [each.toString() for each in QKeySequence.keyBindings(key)]
    mac = sys.platform == "darwin"
    twin = "Backspace" if mac and key == "Del" else WITHOUT_FN.get(key)
    return [key] if not twin else [twin, key] if mac else [key, twin]


def sequences(*keys: Keys) -> list[QKeySequence]:
    """Everything to bind for these keys, so that they work on any laptop and layout."""
    found = [spelling for key in keys for spelling in _spellings(key) if spelling]
    found += [_UNSHIFTED[each] for each in found if each in _UNSHIFTED]
    return [QKeySequence(each) for each in dict.fromkeys(found)]


def is_key(event: QKeyEvent, key: Keys) -> bool:
    return QKeySequence(event.keyCombination()) in sequences(key)


def key_name(key: Keys, *, both: bool = False) -> str:
    """What this system calls a key, or each key in a sentence: "Ctrl+B" is ⌘B on a Mac.

    A function key must come alone, since F7 is also a square; `both` adds its twin on a PC.
    Keep users' text out of the sentence.
    """
    twins = both and key in WITHOUT_FN and sys.platform != "darwin"
    spellings = _spellings(key)[: 2 if twins else 1]
    return _CHORD.sub(_named, " or ".join(spellings))


def _named(chord: re.Match[str]) -> str:
    *held, last = re.split(r"(?<=\w)\+", chord[0])
    if sys.platform != "darwin":
        names = _PC_NAMES.get(QLocale.system().language(), {})
        return "+".join(names.get(part, part) for part in (*held, last))
    if last.islower():  # A gesture, such as Shift+drag.
        return "-".join(_MAC_NAMES.get(part, part) for part in (*held, last))
    signs = "".join(sign for name, sign in _MAC_MODIFIERS.items() if name in held)
    return signs + _MAC_NAMES.get(last, last)
