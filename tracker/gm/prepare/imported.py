"""How an import tells the Library tab, which may itself have begun it, to show the result."""

from tracker.engine.hook import Hook
from tracker.gm.kit.desk import Desk

IMPORTED: Hook[[Desk], None] = Hook()
