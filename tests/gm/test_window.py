import os

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QToolTip, QWidget

from tests.support.gm import LEFT, PLAIN
from tracker import app
from tracker.canvas.text import elided, text_width
from tracker.display.scene import Token
from tracker.display.view import Camera
from tracker.gm.fight.creature_panel import CreaturePanel
from tracker.gm.files.welcome import Welcome
from tracker.gm.kit import stray_clicks
from tracker.gm.kit.widgets import KeyButton
from tracker.gm.magic.ritual_panel import RitualPanel
from tracker.model.battlefield import Door
from tracker.model.history import Entry, Step
from tracker.projection.players import everything_players_get
from tracker.projection.stop import stop_overlays
from tracker.storage.folder import working_folder


def test_the_strip_is_an_alarm_only_while_it_waits_and_then_tells_the_result(melee):
    strip = melee.window.strip
    assert not strip.waiting
    melee.drag("Tor", "Gar")
    assert strip.waiting
    melee.enter("2")
    assert not strip.waiting
    assert strip.advice.startswith("Tor misses Gar")
    melee.key("N")
    assert strip.advice.startswith("Drag the token")


def test_enter_in_a_panels_field_leaves_the_stop_waiting(melee):
    melee.drag("Tor", "Gar")
    for key in ("Ctrl+E", "F5"):
        melee.key(key)
        melee.enter("zq1")
        assert melee.game.question.rolls[0].purpose == "attack"
        melee.key("Esc", "Esc")
    melee.enter("2")
    assert not melee.game.question


def test_enter_on_an_offers_button_takes_it_and_does_not_decline_it(melee):
    melee.script("next\nnext\nGar attack Mage")
    melee.window.strip.buttons[melee.offers.index("Mage: Out-of-Turn Dodge")].setFocus()
    melee.key("Return")
    melee.script("show Mage => immediate=false")


def test_the_click_that_wakes_the_window_opens_no_door(gm, monkeypatch):
    gm.script("door E4 E5")
    monkeypatch.setattr(stray_clicks, "AWAY", 0)
    monkeypatch.setattr(stray_clicks, "SAME_CLICK", 60)
    spot = gm.window.map.position_of((3.5, 3))
    for state in (Qt.ApplicationState.ApplicationInactive, Qt.ApplicationState.ApplicationActive):
        QApplication.instance().applicationStateChanged.emit(state)
    QTest.mouseClick(gm.window.map, LEFT, PLAIN, spot)
    assert not gm.game.fight.all(Door)[0].open
    monkeypatch.setattr(stray_clicks, "SAME_CLICK", 0)
    QTest.mouseClick(gm.window.map, LEFT, PLAIN, spot)
    assert gm.game.fight.all(Door)[0].open


def test_a_drag_that_rests_at_the_edge_scrolls_the_map(melee, qtbot):
    view = melee.window.map
    view.set_camera(Camera(5, 5, 80))
    start, edge = melee.spot("Gar"), QPoint(view.width() - 3, view.height() // 2)
    before = view.camera
    QTest.mousePress(view, LEFT, PLAIN, start)
    QTest.mouseMove(view, edge)
    qtbot.waitUntil(lambda: view.camera.x > before.x + 1)
    QTest.mouseRelease(view, LEFT, PLAIN, edge)
    assert view.camera.y == before.y
    assert melee.game.fight.creature(melee.script.id("Gar")).at.x >= 11


def test_a_fight_under_way_opens_near_enough_to_read(melee, tmp_path, qtbot):
    melee.window.files.save_to(tmp_path / "a.encounter")
    melee.window.files.open(tmp_path / "a.encounter")
    qtbot.waitUntil(lambda: melee.window.map.camera.scale >= 40)


def test_players_see_the_threat_that_stopped_a_move_unless_it_is_a_hidden_foes(melee):
    melee.script("Hob remove\nnext\nMage move H5 I5")
    assert (6, 4) in stop_overlays(melee.game.fight, players=True)["stop threat"].squares
    melee.script("Gar hide")
    assert stop_overlays(melee.game.fight, players=False)["stop threat"]
    assert not stop_overlays(melee.game.fight, players=True)["stop threat"]


def test_players_see_a_secret_faction_in_the_colour_of_its_front(gm):
    gm.menu("File", "Open a sample", "The Tide Relic")
    theirs = {row.name: row.side for row in gm.window.sharing.player_window.view.rows}
    mine = {row.name: row.side for row in gm.window.left.order.rows}
    assert theirs["Nix"] == theirs["Bosun"] == mine["Bosun"] != mine["Nix"]


def test_the_order_is_not_called_a_surprise_while_initiative_is_rolled(gm):
    gm.script("add Tor at=E5 side=party")
    gm.key("N")
    assert gm.window.left.round.text() == "Initiative"
    assert "Surprise" not in gm.window.sharing.player_window.view.round


def test_the_order_shows_who_comes_next(gm):
    gm.script("add 30 orc\nstart alert" + "\nnext" * 15)
    order = gm.window.left.order
    assert order.rect().contains(order.position_of(order.rows[17].key))


@pytest.mark.parametrize(("left", "tone"), [(20, "good"), (8, "gold"), (3, "danger")])
def test_the_panels_health_bar_has_the_colours_of_the_order(gm, left, tone):
    gm.script(f"add Tor hp=21\nTor -{21 - left}")
    assert gm.window.panels.open(CreaturePanel).head.marks[-1].fill == tone


def test_the_welcome_fits_a_small_screen_and_enter_starts_the_first_sample(gm):
    gm.window.resize(910, 480)
    app.start(gm.window, None, sample=False)
    QApplication.processEvents()
    assert gm.window.rect().contains(gm.window.findChild(Welcome).geometry())
    gm.key("Return")
    assert gm.window.strip.head.headline == "Kael’s turn"


def test_the_side_panel_makes_room_and_comes_back_when_it_is_asked_for(gm):
    gm.key("Ctrl+B")
    assert gm.window.panels.isHidden()
    gm.key("F5")
    assert gm.window.panels.isVisible()


def test_the_players_labels_tell_like_foes_apart(gm):
    names = "Orc A", "Orc B", "Orc chief", "Orc scout", "Orc", "Sir Kay", "Sir Bors"
    gm.script("\n".join(f'add "{name}" hp=5' for name in names))
    fight = gm.game.fight
    tokens = [
        each
        for each in everything_players_get(fight, gm.game.copy.log)[1]
        if isinstance(each, Token)
    ]
    assert len({each.label for each in tokens}) == len(names)


def test_a_cut_status_gains_no_number(qapp):
    assert elided("Back-to-back · Engaging Orc 1", 130, 13).endswith("…")


def test_keeping_a_step_writes_no_more_after_a_long_log_and_a_huge_map(melee):
    """Were either written again at each step, the window would stall."""
    copy = melee.game.copy
    copy.put_picture(os.urandom(20_000_000))
    copy.commit(Step("Talk", {}, tuple(Entry(f"Line {n}", "") for n in range(5_000))))
    journal = next(working_folder().glob("*-wal"))
    melee.command("Gar -1")
    before = journal.read_bytes()
    melee.command("Gar -1")
    after = journal.read_bytes()
    pages = range(0, len(after), 4096)
    assert 0 < sum(before[at : at + 4096] != after[at : at + 4096] for at in pages) < 30


def test_a_narrow_window_still_shows_the_odds_and_whether_players_see_it(melee):
    window = melee.window
    window.resize(910, 480)
    melee.key("F7")
    melee.activate()
    melee.script("Hob remove\nnext\nMage move H5 I5")
    QApplication.processEvents()
    [odds] = (it for it in window.strip.marks if getattr(it, "text", "").endswith("%"))
    assert text_width(odds.text, odds.size) <= odds.width
    assert window.sharing.status.shown == "● Live"


def test_the_next_turn_brings_the_keyboard_back_from_a_panel(melee):
    melee.key("N", "F3")
    assert QApplication.focusWidget() is melee.window.panels.open(RitualPanel).planner.caster
    melee.key("F2", "N", "Down", "Return")
    melee.script("show Gar => at=F6")


def test_no_tools_controls_are_squeezed_on_a_small_screen(gm):
    tools = gm.window.tools
    gm.window.resize(910, 480)
    QApplication.processEvents()
    for kind in tools.kinds:
        tools.choose(kind)
        QTest.qWait(1)
        controls = *tools.findChildren(KeyButton), *tools.findChildren(QComboBox)
        for control in filter(QWidget.isVisible, controls):
            assert control.width() >= control.minimumSizeHint().width(), kind.title


def test_the_keyboard_is_the_maps_again_after_a_chain_of_rolls_and_offers(melee):
    melee.script("Hob remove\nnext\nMage move H5 I5")
    melee.key("Q")
    melee.enter("1")
    melee.enter()
    assert not melee.game.question
    assert melee.window.map.hasFocus()


def test_a_row_of_the_order_tells_its_whole_status_when_pointed_at(melee):
    melee.script("Tor prone\nTor shaken")
    order = melee.window.left.order
    spot = order.position_of(order.rows[0].key)
    QApplication.sendEvent(order, QHelpEvent(QEvent.Type.ToolTip, spot, spot))
    assert "Tor, 40/40 hp. Flanks Gar · prone · shaken" in QToolTip.text()
    QToolTip.hideText()
