import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.gm.fight.log_lines import Passage
from tracker.gm.fight.log_view import LogView
from tracker.model.history import Entry

LEFT, CTRL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def log(qtbot):
    log = LogView(50, lambda name: "#ffffff")
    qtbot.addWidget(log)
    log.resize(220, 200)
    log.show()
    return log


def entries(numbers):
    return [Entry(f"Line {n}{' and so on' * (n % 7)}", "") for n in numbers]


def in_view(log):
    return [int(mark.line.text.split()[1]) for mark in log.marks if isinstance(mark, Passage)]


def test_it_keeps_the_latest_entries_and_shows_the_last(log):
    for number in range(70):
        log.add(entries([number]))
        assert in_view(log)[-1] == number and len(log.entries) == min(number + 1, 50)
    log.take_back(15)
    shown = in_view(log)
    assert shown == list(range(shown[0], 55))
    assert log.marks[0].y <= 0


def test_scrolling_back_reaches_every_entry_in_order(log):
    log.show_all(entries(range(50)))
    seen = set(in_view(log))
    while log.top:
        QTest.keyClick(log, Qt.Key.Key_PageUp)
        seen.update(in_view(log))
    assert seen == set(range(50)) and in_view(log)[0] == 0
    log.show_all(entries(range(50)))
    log.bar.setValue(0)
    assert in_view(log)[0] == 0


def test_words_are_selected_by_dragging_or_a_double_click_and_copied(log):
    log.show_all([Entry("🐉 Tor hits Gar.", ""), Entry("Gar falls.", "")])
    QTest.mousePress(log, LEFT, pos=QPoint(1, 8))
    QTest.mouseMove(log, QPoint(200, 25))
    QTest.mouseRelease(log, LEFT, pos=QPoint(200, 25))
    QTest.keyClick(log, Qt.Key.Key_C, CTRL)
    assert QApplication.clipboard().text() == "🐉 Tor hits Gar.\nGar falls."
    assert not log.grab().isNull()
    QTest.mouseDClick(log, LEFT, pos=QPoint(34, 25))
    assert log.selected_text == "falls"
    QTest.keyClick(log, Qt.Key.Key_A, CTRL)
    assert log.selected_text == "🐉 Tor hits Gar.\nGar falls."


def test_a_line_tells_what_the_players_saw_of_it(log):
    log.show_all([Entry("Spy hides.", ""), Entry("Spy is hit for 4.", "Something is hit.")])
    assert log.tip_at(QPointF(20, 8)) == "Players do not see this."
    assert log.tip_at(QPointF(20, 25)) == "Players see: Something is hit."
