"""The window repaints only what has changed, so each part is checked against a fresh painting."""

import random

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from tracker.display.view import OrderRow
from tracker.gm.fight.order_lines import Layout


def test_the_order_the_log_the_strip_and_the_panel_keep_nothing_stale(gm):
    gm.script("add Tor $fighter\nadd 4 orc\nadd Mage $mage\nadd 3 goblin\nreact all never")
    gm.script("\n".join(f"add Thug{letter} hp=30" for letter in "abcdefghijkl") + "\nstart alert")
    gm.script("Tor set hp=900")
    window, dice = gm.window, random.Random(1)
    ids = [row.key for row in window.left.order.rows]
    acts = [
        lambda: gm.key("N"),
        lambda: gm.key("N", "Ctrl+Z"),
        lambda: gm.desk.select(dice.sample(ids, dice.randint(1, 2))),
        lambda: gm.script(dice.choice(["Tor -1", "Tor prone", "Thugk shaken"])),
    ]
    for step in range(60):
        dice.choice(acts)()
        while gm.game.question:
            gm.key("Return")
        for _ in range(3):
            QApplication.processEvents()
        QApplication.sendPostedEvents()  # A suggestion may have only just come.
        shown = window.screen().grabWindow(window.winId()).toImage()
        fresh = window.grab().toImage().convertToFormat(shown.format())
        for part in (window.left, window.panels, window.strip):
            box = QRect(part.mapTo(window, QPoint()), part.size())
            assert shown.copy(box) == fresh.copy(box), (step, part)


def test_an_order_laid_out_bit_by_bit_is_as_one_laid_out_afresh(qapp):
    dice, layout = random.Random(2), Layout()
    rows = [OrderRow(f"{'Orc' if n % 8 < 5 else 'Rat'} {n}", "9", key=str(n)) for n in range(24)]
    changes = {"current": (True, False), "status": ("", "Prone"), "count": ("9", "9", "4")}
    for _ in range(300):
        index, field = dice.randrange(len(rows)), dice.choice([*changes])
        rows[index] = replace(rows[index], **{field: dice.choice(changes[field])})
        shown, fresh = frozenset(map(str, dice.sample(range(30), dice.randrange(3)))), Layout()
        for each in (layout, fresh):
            each.arrange(tuple(rows), 226, shown)
        assert (layout.lines, layout.tops) == (fresh.lines, fresh.tops)
