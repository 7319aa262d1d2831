"""No command loses a file or an entry of the library unasked."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import tracker
from tracker.commands.script import run_script
from tracker.errors import Refused
from tracker.game.library import own_bestiary, saved_party
from tracker.game.spellbook import own_shelf
from tracker.model.spell import Spell


def test_a_script_replaces_another_encounter_only_by_force(play):
    play("""
        add Tor
        save $tmp/a.encounter
        new 5x5
        add Zog
        save $tmp/a.encounter => refused already exists
        save $tmp/a => refused already exists
        snapshot $tmp/a => refused already exists
        force save $tmp/a.encounter
        open $tmp/a.encounter
        show Zog
    """)


def test_a_stopped_script_says_how_to_go_ahead(play, tmp_path):
    lines = [f"save {tmp_path}/a", "new", f"save {tmp_path}/a"]
    failure = run_script(play.shell, lines, io.StringIO(), as_json=False)
    assert failure.startswith("line 3")
    assert "“force”" in failure


@pytest.mark.parametrize("name", ["Session 3.5", "St. Cuthbert's temple", "crypt", "fight #1"])
def test_a_name_gets_its_ending_and_opens_with_or_without_it(play, tmp_path, name):
    play(f"add Tor\nsave $tmp/{name}\nTor -1\nsave $tmp/{name}\nnew\nopen $tmp/{name}")
    play(f"show Tor => hp=9\nnew\nopen $tmp/{name}.encounter\nshow Tor => hp=9")
    assert [each.name for each in tmp_path.iterdir()] == [f"{name}.encounter"]


def test_a_file_with_no_ending_stays_the_file_of_that_name(play, tmp_path):
    play("add Tor\nsave $tmp/old")
    (tmp_path / "old.encounter").rename(tmp_path / "old")
    play("open $tmp/old\nTor -1\nsave $tmp/old\nsave")
    assert [each.name for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("ending", ["txt", "html"])
@pytest.mark.parametrize(("reader", "other"), [("players", "gm"), ("gm", "players")])
def test_an_export_replaces_only_its_readers_unedited_log(play, tmp_path, ending, reader, other):
    log = tmp_path / f"log.{ending}"
    play(f"add Tor\nexport $tmp/{log.name} {reader}\nTor -3\nexport $tmp/{log.name} {reader}")
    written = log.read_text("utf-8")
    assert "takes 3" in written
    play(f"export $tmp/{log.name} {other} => refused")
    for edited in (written + "A note.\n", written.replace("takes 3", "takes three")):
        log.write_text(edited, "utf-8")
        play(f"export $tmp/{log.name} {reader} => refused already exists")
        assert log.read_text("utf-8") == edited
    play(f"force export $tmp/{log.name} {other}")


@pytest.mark.parametrize("notes", ["Combat log\nTor was brave.\n", "The GM’s log", "\n"])
def test_notes_that_begin_like_a_log_are_not_replaced(play, tmp_path, notes):
    (tmp_path / "notes.txt").write_text(notes, "utf-8")
    play("export $tmp/notes.txt players => refused\nexport $tmp/notes.txt gm => refused")


def test_keeping_a_namesake_says_what_changes_and_can_be_taken_back(play):
    play("""
        library => refused lost nothing
        add Kael side=party hp=52 str=18
        party keep
        Kael -9
        party keep
        new
        add Kael side=party hp=44 str=16
        party keep => refused hit points 52 → 44
        party keep => refused str 18 → 16
        force party keep
        library => lost=Kael
        library restore kael
    """)
    assert [each.sheet.hp for each in saved_party()] == [52]
    play("library restore")
    assert [each.sheet.hp for each in saved_party()] == [44]


def test_a_script_forgets_a_member_only_by_its_whole_name(play):
    play("""
        add Kael side=party
        add Mira side=party
        party keep
        party forget k => refused Kael
        party forget kael
        force party forget m
        library => lost=Kael,Mira
        library restore 2
        library => lost=Mira
    """)
    assert [each.name for each in saved_party()] == ["Kael"]


def test_the_bestiary_and_the_spells_give_back_what_they_lost(play):
    play("add Zog hp=5\nZog keep\nZog set hp=6\nZog keep => refused 5 → 6\nforce Zog keep")
    own_shelf().put([Spell(name="Zap", level="1")])
    own_shelf().remove("zap")
    play("library restore Zog\nlibrary restore Zap")
    assert [each.hp for each in own_bestiary()] == [5]
    assert [each.name for each in own_shelf().all()] == ["Zap"]


def test_nothing_is_replaced_if_the_old_entry_cannot_be_kept(play, data_folder):
    play("add Kael side=party hp=52\nparty keep\nKael set hp=1")
    (data_folder / "former party.shelf").write_text("damaged")
    with pytest.raises(Refused, match="former party"):
        play.shell.run("force party keep")
    assert [each.sheet.hp for each in saved_party()] == [52]


def test_a_scripts_picture_for_the_gm_does_not_replace_the_players(tmp_path):
    script = "add Spy hidden=yes\npicture a.png players\npicture a.png players\npicture a.png\n"
    run = subprocess.run(
        [sys.executable, "-m", "tracker", "run", "-"],
        input=script,
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(Path(tracker.__file__).parents[1])},
        check=False,
    )
    assert "line 4" in run.stderr
    assert "“force”" in run.stderr
