"""What takes long runs off the UI thread, with progress and Cancel."""

import threading
from contextlib import contextmanager

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar

from tests.support.player import RandomPlayer
from tracker.game import pacing
from tracker.game.update import Update
from tracker.gm.kit import busy
from tracker.gm.magic.area_tool import AreaTool
from tracker.gm.map.fog_tool import FogTool
from tracker.model.creature import Creature
from tracker.projection import feed
from tracker.projection.feed import Feed
from tracker.rules.space.fog import shown
from tracker.rules.turns.initiative import Next
from tracker.storage.working_copy import WorkingCopy


@pytest.fixture
def army(gm):
    gm.script("new 60x60\nadd Tor $fighter at=A1\nadd 450 orc at=AD30\nrolls all rolled")
    gm.key("F7")
    gm.window.sharing.set_blank(False)
    gm.activate()
    return gm


@contextmanager
def when_it_drags_on(monkeypatch, then):
    """The work waits at its first word of progress until `then` has had the dialog."""
    done, report, timer = threading.Event(), busy._Watch.__call__, QTimer(interval=5)

    def slow(self, fraction=None):
        assert threading.current_thread() is not threading.main_thread()
        assert done.wait(10)
        report(self, fraction)

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog and dialog.findChild(QProgressBar) and not done.is_set():
            try:
                then(dialog)
            finally:
                done.set()

    timer.timeout.connect(look)
    timer.start()
    with monkeypatch.context() as patch:
        patch.setattr(busy._Watch, "__call__", slow)
        yield
    timer.stop()
    assert done.is_set()


def state(gm):
    game, shared = gm.game, gm.window.sharing.player_window
    return game.fight.records(), game.copy.position, gm.window.left.order.rows, shared.view


@pytest.mark.parametrize(
    "line", ["Orc* -1", "add 450 goblin at=M10", "start", "fog hand", "Orc* remove", "undo"]
)
def test_an_act_on_an_army_can_be_cancelled_and_then_done(army, monkeypatch, line):
    if line == "undo":
        army.game.undo()
    before = state(army)
    with when_it_drags_on(monkeypatch, lambda dialog: army.button("Cancel", dialog).click()):
        army.command(line)
    assert "Cancelled" in army.notice
    assert state(army) == before
    army.activate()
    army.command(line)
    army.window.sharing.freeze(False)  # Undoing what they never saw has frozen it.
    assert army.game.fight.records() == army.game.copy.records() != before[0]
    for players, rows in enumerate(
        (army.window.left.order.rows, army.window.sharing.player_window.view.rows)
    ):
        fresh = Feed(army.game.fight, players=bool(players))
        fresh.whole()
        assert list(rows) == fresh.rows()


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("force save", "kept.encounter"),
        ("force snapshot", "kept.encounter"),
        ("force export", "kept.html"),
        ("force picture", "kept.png"),
    ],
)
def test_cancelled_writing_leaves_the_old_file(gm, monkeypatch, tmp_path, line, name):
    gm.script("add Tor $fighter")
    (folder := tmp_path / "files").mkdir()
    (folder / name).write_text("old")
    with when_it_drags_on(monkeypatch, lambda dialog: gm.button("Cancel", dialog).click()):
        gm.command(f'{line} "{folder / name}"' + " gm" * ("export" in line))
    assert "Cancelled" in gm.notice
    assert [(each.name, each.read_text()) for each in folder.iterdir()] == [(name, "old")]
    assert gm.game.copy.modified


def test_meanwhile_the_window_sees_the_fight_as_it_was_and_takes_no_other_command(
    army, monkeypatch
):
    seen = []

    def meddle(dialog):
        seen.append((army.desk.fight.count(Creature), army.desk.act(Next()), army.notice))

    monkeypatch.setattr(pacing, "PATIENCE", 60)  # So that the goblins are on the table by then.
    with when_it_drags_on(monkeypatch, meddle):
        army.command("add 450 goblin at=M10")
    assert seen == [(451, False, "The last command is still being carried out.")]
    assert army.desk.fight.count(Creature) == 901
    assert army.window.focusWidget() is army.window.map


def test_a_small_act_on_an_army_stays_on_the_ui_thread(army, monkeypatch):
    threads, commit = [], WorkingCopy.commit
    monkeypatch.setattr(pacing, "PATIENCE", 60)
    monkeypatch.setattr(
        WorkingCopy, "commit", lambda *args: (threads.append(threading.get_ident()), commit(*args))
    )
    army.command("Tor -1")
    army.command("Orc* -1")
    assert [each == threading.get_ident() for each in threads] == [True, False]


@pytest.mark.parametrize("seed", range(3))
def test_screens_prepared_afresh_show_what_those_kept_step_by_step_do(gm, monkeypatch, seed):
    gm.key("F7")
    player, shown = RandomPlayer(gm.game, seed), []
    player.set_up()
    shared, start = gm.window.sharing.player_window, gm.game.copy.position
    gm.window.sharing._guard_preparation = lambda update: None
    for _ in range(60):
        player.play()
    end = gm.game.copy.position
    for most in (feed._MANY, -1):
        while gm.game.copy.position > start:
            gm.game.undo()
        gm.desk.changed(Update({}, reset=True))
        monkeypatch.setattr(feed, "_MANY", most)
        shown.append([])
        while gm.game.copy.position < end:
            gm.game.redo()
            scenes = (dict(each.map.scene._items) for each in (gm.window, shared))
            shown[-1].append((shared.view, gm.window.left.order.rows, *scenes))
    assert shown[0] == shown[1]


@pytest.mark.parametrize("line", ["area burst 100 K10", "path Tor AD20", "fog lift K10 room"])
def test_a_long_search_can_be_cancelled(gm, monkeypatch, line):
    gm.script("add Tor $fighter at=A1\nwall M3 M5\nfog hand")
    monkeypatch.setattr(pacing, "PATIENCE", 0)
    with when_it_drags_on(monkeypatch, lambda dialog: gm.button("Cancel", dialog).click()):
        gm.command(line)
    assert "Cancelled" in gm.notice


def test_an_area_that_is_too_slow_to_preview_can_still_be_laid(gm, monkeypatch):
    gm.script("add Tor $fighter at=E5\nadd Far $fighter at=Z18\nwall B2 B3")
    gm.desk.select([])
    gm.window.tools.choose(AreaTool)
    gm.hover("F6")
    assert gm.window.map.overlay("template")
    monkeypatch.setattr(pacing, "PREVIEW_PATIENCE", 0)
    gm.hover("D4")
    assert not gm.window.map.overlay("template") and "too long to preview" in gm.notice
    gm.click("D4")
    assert gm.desk.selection == [gm.script.id("Tor")]


def test_only_a_route_beyond_the_turns_movement_goes_without_its_preview(gm, monkeypatch):
    gm.script("add Tor $fighter at=A1 init=9\nstart alert")
    monkeypatch.setattr(pacing, "PREVIEW_PATIENCE", 0)
    with gm.dragging("Tor", "T19"):
        assert "too long to preview" in gm.notice
    assert "can cover 60 ft" in gm.notice
    with gm.dragging("Tor", "E4"):
        assert gm.window.map.overlay("route").planned[-1] == (4, 3)


def test_a_route_across_the_map_shows_once_the_pointer_rests(gm, qtbot):
    gm.script("new 60x20\nadd Tor $fighter at=A1 init=9\nstart alert")
    gm.key("Ctrl+0")
    with gm.dragging("Tor", "AY1"):
        assert gm.notice == "Too far" and not gm.window.map.overlay("route")
        qtbot.waitUntil(lambda: "250 ft · too far" in gm.notice)
        assert gm.window.map.overlay("route").planned[-1] == (50, 0)


def test_a_room_that_is_too_large_to_preview_is_lifted_whole(gm):
    gm.script("new 70x70\nroom B2:E5\nfog hand")
    gm.window.tools.choose(FogTool)
    gm.type("3")
    gm.hover("C3")
    assert len(gm.window.map.overlay("stroke").squares) == 16
    gm.hover("K10")
    assert not gm.window.map.overlay("stroke") and "too large" in gm.notice
    gm.click("K10")
    assert shown(gm.game.fight, 69, 69) and not shown(gm.game.fight, 2, 2)


def test_the_keys_come_back_to_the_map_after_the_wait_and_none_typed_ahead_cancels(
    melee, monkeypatch, qtbot
):
    def type_ahead(dialog):
        for key in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            qtbot.keyClick(dialog.focusWidget() or dialog, key)

    monkeypatch.setattr(pacing, "PATIENCE", 0)
    with when_it_drags_on(monkeypatch, type_ahead):
        melee.key("N")
    melee.script("show => turn=Mage")
    qtbot.waitUntil(melee.window.map.hasFocus)
