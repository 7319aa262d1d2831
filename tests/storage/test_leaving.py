"""Every way to replace or close the open encounter, and a data folder that lets the GM down."""

import shutil
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QProgressBar

from tests.support.gm import Gm
from tracker import app
from tracker.errors import Refused
from tracker.locate import resource
from tracker.model import limits
from tracker.model.battlefield import Backdrop
from tracker.model.sheet import Sheet
from tracker.storage.recovery import abandoned
from tracker.storage.working_copy import WorkingCopy

WAYS_OUT = {
    "New": lambda gm, file: gm.key("Ctrl+N"),
    "Next encounter": lambda gm, file: gm.key("Ctrl+Shift+N"),
    "Duplicate": lambda gm, file: gm.menu("File", "Duplicate"),
    "a sample": lambda gm, file: gm.menu("File", "Open a sample", "Road ambush"),
    "a dropped file": lambda gm, file: gm.window.open_any(file),
    "new": lambda gm, file: gm.command("new 5x5"),
    "open": lambda gm, file: gm.command(f"open {file}"),
    "onward": lambda gm, file: gm.command(f"onward {file}"),
    "duplicate": lambda gm, file: gm.command("duplicate"),
    "Quit": lambda gm, file: gm.key("Ctrl+Q"),
}


@pytest.fixture
def other(play, tmp_path):
    play("add 3 Wolf\nsave $tmp/other.encounter")
    return tmp_path / "other.encounter"


@pytest.fixture
def hurt(gm):
    gm.script("add Tor at=E5 init=20 $fighter\nadd Gar at=F5 init=9 $grunt\nstart alert\nTor -7")
    return gm


def state(gm):
    return gm.game.copy, gm.game.fight.records(), sorted(gm.game.folder.glob("*.working"))


def test_cancel_keeps_the_fight_and_the_share_whatever_the_way_out(hurt, other):
    hurt.window.sharing.open()
    hurt.activate()
    before = state(hurt)
    for name, leave in WAYS_OUT.items():
        with hurt.answering("Cancel"):
            leave(hurt, other)
        assert state(hurt) == before, name
        assert hurt.window.sharing.is_open and not hurt.window.sharing.blank, name


@pytest.mark.parametrize("way", ["Next encounter", "Duplicate", "onward"])
def test_a_move_that_fails_half_way_leaves_the_fight_open(hurt, other, monkeypatch, way):
    def full(self, step):
        raise Refused("The disk is full.")

    before = state(hurt)
    monkeypatch.setattr(WorkingCopy, "commit", full)
    with hurt.answering("Don’t save"):
        WAYS_OUT[way](hurt, other)
    assert "full" in hurt.notice
    assert state(hurt) == before


@pytest.mark.parametrize("way", ["Next encounter", "Duplicate", "onward"])
def test_a_slow_move_can_be_cancelled_and_leaves_nothing_behind(hurt, other, monkeypatch, way):
    pressed, commit = threading.Event(), WorkingCopy.commit

    def slow(self, step):
        assert pressed.wait(10)
        commit(self, step)

    def cancel():
        dialog = QApplication.activeModalWidget()
        if dialog and dialog.findChild(QProgressBar):
            hurt.button("Cancel", dialog).click()
            pressed.set()

    before, timer = state(hurt), QTimer(interval=5)
    monkeypatch.setattr(WorkingCopy, "commit", slow)
    timer.timeout.connect(cancel)
    timer.start()
    with hurt.answering("Don’t save"):
        WAYS_OUT[way](hurt, other)
    timer.stop()
    assert "Cancelled" in hurt.notice
    assert state(hurt) == before


def test_the_party_stays_when_the_next_encounter_has_no_room(hurt, other, monkeypatch):
    monkeypatch.setattr(limits, "CREATURES", 3)
    with hurt.answering("Don’t save"):
        hurt.command(f"onward {other}")
    assert "3 creatures" in hurt.notice
    hurt.script("show Gar => at=F5")


@pytest.mark.parametrize("mishap", [lambda file: file.unlink(), lambda file: file.write_text("x")])
def test_quitting_asks_when_the_saved_file_no_longer_holds_the_fight(hurt, tmp_path, mishap):
    hurt.script("save $tmp/fight.encounter")
    mishap(tmp_path / "fight.encounter")
    with hurt.answering("Cancel"):
        hurt.key("Ctrl+Q")
    assert hurt.window.isVisible()


def test_a_data_folder_deleted_in_mid_fight_is_made_again(hurt, data_folder):
    hurt.script(f'map "{resource("icons", "tracker.png")}"')
    try:
        shutil.rmtree(data_folder)
    except PermissionError:
        pytest.skip("this system deletes no open file")
    hurt.script("Gar -1")
    records, key = hurt.game.fight.records(), hurt.game.fight.one(Backdrop).picture
    hurt.game.close(keep=True)
    (found,) = abandoned(hurt.game.folder)
    hurt.game.adopt(WorkingCopy.recover(found))
    assert hurt.game.fight.records() == records
    assert hurt.game.copy.picture(key).startswith(b"\x89PNG")
    assert hurt.game.copy.position == 6


def test_with_no_usable_data_folder_the_gm_is_told_and_can_play_and_save(
    qtbot, tmp_path, monkeypatch
):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TRACKER_DATA", str(tmp_path / "file" / "data"))
    gm = Gm(tmp_path)
    app.start(gm.window, None, sample=True)
    assert "a crash would lose" in gm.dialog().findChild(QPlainTextEdit).toPlainText()
    gm.dialog().reject()
    gm.activate()
    gm.command("add Troll")
    gm.script("save $tmp/a.encounter\nnew\nopen $tmp/a.encounter\nshow Troll => hp=63")
    gm.close()


def test_damaged_shelves_and_settings_are_named_and_stop_nothing_that_ships(
    qtbot, tmp_path, data_folder
):
    data_folder.mkdir()
    for name in ("bestiary.shelf", "party.shelf", "spells.shelf", "settings.ini"):
        (data_folder / name).write_bytes(bytes(range(256)) * 40)
    gm = Gm(tmp_path)
    app.start(gm.window, None, sample=False)
    qtbot.waitUntil(lambda: ".shelf" in gm.notice)
    gm.command("add 2 orc at=K9")
    gm.command('add Ran side=party caster="wizard 9" at=B2')
    gm.script("force Ran cast fireball T15 => log~fireball\nshow Orc 2 => hp=5")
    gm.key("Ctrl+Shift+A")
    gm.enter("troll")
    assert "Troll" in [sheet.name for sheet in gm.game.fight.all(Sheet)]
    assert (data_folder / "bestiary.shelf").read_bytes() == bytes(range(256)) * 40
    gm.close()


@pytest.mark.parametrize("line", ["picture {}.png", "export {}.txt gm", "export {}.html players"])
def test_an_export_replaces_an_earlier_one_but_no_other_file_unasked(hurt, tmp_path, line):
    line = line.format(tmp_path / "crypt")
    file = tmp_path / line.split()[1]
    theirs = resource("icons", "tracker.png").read_bytes()
    file.write_bytes(theirs)
    hurt.command(line)
    assert file.read_bytes() == theirs
    hurt.click(hurt.window.notices.buttons[0])
    first = file.read_bytes()
    hurt.script("Gar -9")
    hurt.window.command_bar.shell.run(line)
    assert len({theirs, first, file.read_bytes()}) == 3


def test_a_snapshot_never_takes_the_history_out_of_the_open_file(play):
    play("""
        add Orc
        save $tmp/a.encounter
        force snapshot $tmp/a.encounter => refused history
        open $tmp/a.encounter
        undo
    """)


@pytest.mark.parametrize(
    "stop",
    [
        "Tor attack Gar\npass",
        'Tor set caster="wizard 9"\nforce Tor ritual fireball enlarge\ngo\nTor -3',
        "cliche Tor Brawler 3\ncliche Gar Sneak 2\nduel Tor Gar\nduel say Hit\nduel nocounter",
    ],
    ids=["roll", "ritual", "duel"],
)
def test_recovery_comes_back_at_a_roll_that_was_awaited(hurt, tmp_path, stop):
    hurt.script(f"react all offer\n{stop}")
    records, duel = hurt.game.fight.records(), "duel" in stop
    assert duel or hurt.game.question.rolls[0].typed
    hurt.game.close(keep=True)
    again = Gm(tmp_path)
    again.window.files.recover(*abandoned(again.game.folder))
    assert again.game.fight.records() == records
    again.script("duel roll 6 1 1 => log~success" if duel else "roll 1 => log~1")
    again.close()
