import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent

from tracker.canvas.pictures import Pictures
from tracker.canvas.text import text_width
from tracker.display.view import OrderRow
from tracker.gm.fight import order_list

Key, Modifier, LEFT = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton.LeftButton
ROWS = [OrderRow(f"Orc {number}", str(number), key=str(number)) for number in range(1000)]


@pytest.fixture
def order(qtbot):
    order = order_list.OrderList(Pictures(lambda key: b""))
    qtbot.addWidget(order)
    order.resize(232, 400)
    order.set_rows(ROWS)
    order.show()
    return order


def test_clicks_select_one_row_several_or_a_range(order, qtbot):
    heard = []
    order.selection_changed.connect(heard.append)
    for key, held in (
        ("1", Modifier.NoModifier),
        ("3", Modifier.ControlModifier),
        ("5", Modifier.ShiftModifier),
    ):
        qtbot.mouseClick(order, LEFT, held, order.position_of(key))
    order.select(["9"])
    assert heard == [["1"], ["1", "3"], ["3", "4", "5"]]


def test_the_keyboard_selects_scrolls_and_activates(order, qtbot):
    qtbot.keyClick(order, Key.Key_End)
    qtbot.keyClick(order, Key.Key_Up, Modifier.ShiftModifier)
    assert order.selected_keys() == ["998", "999"]
    assert order.rect().contains(order.position_of("999"))
    with qtbot.waitSignal(order.row_activated) as activated:
        qtbot.keyClick(order, Key.Key_Return)
    assert activated.args == ["998"]


def test_a_menu_selects_its_row(order, qtbot, qapp):
    place = order.position_of("2")
    with qtbot.waitSignal(order.menu_requested) as asked:
        qapp.sendEvent(order, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))
    assert asked.args[:1] == order.selected_keys() == ["2"]


def test_the_list_follows_the_turn_keeps_its_selection_and_draws_only_what_shows(order):
    order.select(["0", "7"])
    order.set_rows([replace(row, current=row.key == "600") for row in reversed(ROWS[1:])])
    assert order.rect().contains(order.position_of("600")) and len(order.marks) < 14
    assert order.selected_keys() == ["7"]


@pytest.mark.parametrize("name", ["Sir Bartholomew Featherstonehaugh", "Heavy Warhorse", "W" * 30])
def test_a_long_name_takes_more_lines_and_is_whole(order, name):
    order.set_rows([OrderRow(name, hp="199/199", key="1"), OrderRow("Ys", hp="9/9", key="2")])
    long, short = order.lines
    assert "".join(long.name).replace(" ", "") == name.replace(" ", "")
    assert all(text_width(line, 13, True) <= 144 for line in long.name)
    assert long.height > short.height


def test_after_a_fight_the_dead_come_last(melee):
    melee.script("Gar -50\nend")
    names = [row.name for row in melee.window.findChild(order_list.OrderList).rows]
    assert names == ["Tor", "Mage", "Hob", "Gar"]


def test_lasting_spells_are_counted_and_a_wrapped_mark_keeps_its_colour(order):
    spells = [f"ward {n} (3 hours)" for n in range(12)]
    parts = ["Flanks Adult Red Dragon and Hell Hound", "blinded (2 hours)", "haste (9 rounds)"]
    order.set_rows([OrderRow("Tor", status=" · ".join([*parts, *spells]), key="1")])
    shown = [part for line in order.lines[0].status for part in line]
    assert " ".join(text for text, ink in shown if ink == "gold") == parts[0]
    assert [text for text, ink in shown if ink != "gold"] == [*parts[1:], "12 lasting effects"]
