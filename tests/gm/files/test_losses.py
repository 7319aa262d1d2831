"""The window asks before anything kept is lost, and brings back what is."""

import pytest
from PySide6.QtWidgets import QMessageBox

from tracker.errors import Refused
from tracker.game.library import saved_party
from tracker.game.spellbook import own_shelf
from tracker.gm.files.documents import Files
from tracker.gm.files.recovery import recoverable
from tracker.gm.magic.spell_list import import_spells
from tracker.model.spell import Spell
from tracker.storage.working_copy import WorkingCopy


@pytest.fixture
def asked(monkeypatch):
    """The text of every question."""
    texts, set_text = [], QMessageBox.setText
    monkeypatch.setattr(
        QMessageBox, "setText", lambda box, text: (texts.append(text), set_text(box, text))
    )
    return texts


@pytest.fixture
def other_kael(gm, play):
    play("add Kael side=party hp=52\nparty keep")
    gm.script("add Kael side=party hp=44")
    return gm


def kept_hit_points():
    return [each.sheet.hp for each in saved_party()]


@pytest.mark.parametrize("name", ["Session 3.5", "St. Cuthbert's temple"])
def test_a_name_with_a_dot_gets_its_ending_and_a_question_if_that_is_taken(gm, tmp_path, name):
    gm.script("add Tor")
    with gm.answering(tmp_path / name):
        gm.key("Ctrl+S")
    file = tmp_path / f"{name}.encounter"
    first = file.read_bytes()
    gm.key("Ctrl+N")
    with gm.answering(tmp_path / name, "Cancel"):
        gm.key("Ctrl+S")
    assert file.read_bytes() == first
    with gm.answering(tmp_path / name):
        gm.menu("File", "Export the log", "For players, as text…")
    assert (tmp_path / f"{name}.txt").exists()


def test_trying_again_does_not_replace_what_came_meanwhile(gm, tmp_path, monkeypatch, asked):
    file, save = tmp_path / "a.encounter", WorkingCopy.save

    def busy_once(*_, **__):
        monkeypatch.setattr(WorkingCopy, "save", save)
        file.write_text("theirs")
        raise Refused("It is in use.")

    monkeypatch.setattr(WorkingCopy, "save", busy_once)
    with gm.answering("Try again", "Cancel"):
        gm.command(f"save {file}")
    assert "already exists" in asked[-1]
    assert file.read_text() == "theirs"


@pytest.mark.parametrize("typed", [False, True])
def test_saving_the_party_shows_what_changes_and_can_be_taken_back(other_kael, asked, typed):
    gm = other_kael
    for answer, hit_points in (("Cancel", 52), ("Replace", 44)):
        with gm.answering(answer):
            gm.command("party keep") if typed else gm.menu("Party", "Save this party")
        assert "hit points 52 → 44" in asked[-1]
        assert kept_hit_points() == [hit_points]
        gm.key("Escape")
    gm.menu("File", "Restore to your library…")
    assert gm.dialog().effect.text() == "Hit points 44 → 52."
    gm.click(gm.button("Restore", gm.dialog()))
    assert kept_hit_points() == [52]


@pytest.mark.parametrize("name", ["k", "Kael"])
def test_forgetting_a_member_asks(other_kael, name):
    for answer, left in (("Cancel", [52]), ("Remove", [])):
        with other_kael.answering(answer):
            other_kael.command(f"party forget {name}")
        assert kept_hit_points() == left
        other_kael.key("Escape")


def test_the_gms_log_goes_into_the_players_file_only_after_a_warning(gm, tmp_path, monkeypatch):
    log = tmp_path / "log.txt"
    gm.script("add Spy hidden=yes\nexport $tmp/log.txt players")
    monkeypatch.setattr(Files, "ask_path", lambda *_, **__: log)
    for answer, leaked in (("Cancel", False), ("Write it anyway", True)):
        with gm.answering(answer):
            gm.menu("File", "Export the log", "For the GM, as text…")
        assert ("Spy" in log.read_text("utf-8")) == leaked


def test_the_gms_picture_does_not_replace_the_players(gm, tmp_path):
    picture = tmp_path / "map.png"
    gm.script("add Spy at=B2 hidden=yes")
    for _ in range(2):
        gm.command(f"picture {picture} players")
        assert "already exists" not in gm.notice
    theirs = picture.read_bytes()
    gm.command(f"picture {picture}")
    assert "already exists" in gm.notice
    assert picture.read_bytes() == theirs


def test_a_fight_whose_file_is_gone_is_recovered_with_a_word_to_save_it(gm, play, tmp_path):
    play("add Tor\nsave $tmp/a")
    WorkingCopy.open(tmp_path / "a.encounter", gm.game.folder).close(keep=True)
    (tmp_path / "a.encounter").unlink()
    gm.desk.part(Files).recover(*recoverable(gm.desk))
    assert "Save it again" in gm.notice
    gm.key("Ctrl+S")
    play("open $tmp/a\nshow Tor")


def test_the_party_is_a_group_in_the_command_bar(gm):
    gm.script("add Tor side=party\nadd Tee side=party\nadd Gar")
    gm.command("party -3")
    gm.script("show Tor => hp=7\nshow Tee => hp=7\nshow Gar => hp=10")


def test_an_imported_list_asks_before_it_replaces_the_gms_own_spell(gm, tmp_path, asked):
    own_shelf().put([Spell(name="Zap", level="1")])
    file = tmp_path / "spells.csv"
    file.write_text("name,level\nZap,3\n")
    for answer, level in (("Cancel", "1"), ("Replace", "3")):
        with gm.answering(answer):
            import_spells(gm.desk, file, everywhere=True)
        assert "level 1 → 3" in asked[-1]
        assert [each.level for each in own_shelf().all()] == [level]
