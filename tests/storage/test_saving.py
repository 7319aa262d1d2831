import os
import shutil

import pytest

from tests.storage.fights import new_fight, set_portrait, undo, wound
from tracker.errors import Refused
from tracker.storage.failures import ChangedOnDisk
from tracker.storage.working_copy import WorkingCopy

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_saved_file_stands_alone_and_tells_nothing_of_this_machine(copy, path):
    copy.save(path), wound(copy), copy.save(path)
    assert list(contents(path.parent)) == [path.name]
    assert b"origin" not in path.read_bytes()


@pytest.mark.parametrize("room", [0, 5_000, 60_000])
def test_a_full_disk_leaves_the_old_file_whole(saved, full_disk, room):
    copy, before = WorkingCopy.open(saved, None), contents(saved.parent)
    set_portrait(copy, bytes(100_000))
    with full_disk(room), pytest.raises(Refused, match=r"not saved.*has room.*somewhere else"):
        copy.save(saved)
    assert contents(saved.parent) == before
    assert copy.modified
    copy.save(saved)
    assert WorkingCopy.open(saved, None).undo_title == "Portrait"


def test_a_fight_is_saved_even_when_the_working_copy_cannot_grow(copy, path, full_disk):
    for _ in range(30):
        wound(copy)
    with full_disk(100_000):
        copy.save(path)
    assert (copy.modified, WorkingCopy.open(path, None).position) == (False, 30)


@pytest.mark.parametrize("locked", ["", "a.encounter"])
def test_a_read_only_folder_or_file_is_not_written(own_folder, locked):
    path = own_folder / "a.encounter"
    new_fight().save(path)
    before = contents(own_folder)
    (own_folder / locked).chmod(0o555)
    opened = WorkingCopy.open(path, None)
    wound(opened)
    with pytest.raises(Refused, match="read-only"):
        opened.save(path, overwrite=True)
    assert contents(own_folder) == before


def test_the_fight_goes_on_when_its_drive_vanishes(saved, tmp_path):
    copy = WorkingCopy.open(saved, None)
    shutil.rmtree(saved.parent)
    assert undo(copy)
    with pytest.raises(Refused, match="connect that again"):
        copy.save(saved)
    assert (copy.path, copy.modified) == (saved, True)
    copy.save(tmp_path / "elsewhere.encounter")
    assert WorkingCopy.open(copy.path, None).records() == copy.records()


def test_a_folder_is_not_replaced(copy, path):
    with pytest.raises(Refused, match="folder"):
        copy.save(path.parent, overwrite=True)


def test_a_file_changed_by_another_tracker_is_overwritten_only_when_asked(saved):
    mine, theirs = WorkingCopy.open(saved, None), WorkingCopy.open(saved, None)
    times = saved.stat()
    wound(theirs), theirs.save(saved)
    os.utime(saved, ns=(times.st_atime_ns, times.st_mtime_ns))
    before = contents(saved.parent)
    with pytest.raises(ChangedOnDisk, match="changed outside"):
        mine.save(saved)
    assert contents(saved.parent) == before
    mine.save(saved, overwrite=True)
    assert WorkingCopy.open(saved, None).position == mine.position


def test_another_file_is_overwritten_only_when_asked(copy, saved):
    with pytest.raises(ChangedOnDisk, match="already exists"):
        copy.save(saved)
    assert copy.path is None


@pytest.mark.parametrize("meddle", [lambda path: os.utime(path, (1, 1)), os.unlink])
def test_a_file_that_was_only_touched_or_deleted_is_saved_without_a_question(saved, meddle):
    copy = WorkingCopy.open(saved, None)
    meddle(saved), wound(copy), copy.save(saved)
    assert WorkingCopy.open(saved, None).position == 5


@posix
def test_saving_keeps_a_link_and_the_permissions_behind_it(saved, tmp_path):
    link = tmp_path / "link.encounter"
    link.symlink_to(saved)
    saved.chmod(0o640)
    copy = WorkingCopy.open(link, None)
    wound(copy), copy.save(link)
    assert link.is_symlink()
    assert saved.stat().st_mode & 0o777 == 0o640
    assert WorkingCopy.open(saved, None).position == 5


@posix
@pytest.mark.parametrize("name", ["a?mode=memory&b=%41", "x" * 245, ":memory:"])
def test_any_name_that_the_system_allows_will_do(copy, tmp_path, name):
    path = tmp_path / f"{name}.encounter"
    wound(copy), copy.save(path)
    opened = WorkingCopy.open(path, None)
    assert (opened.path, opened.position) == (path, 1)


def test_old_drafts_of_killed_saves_are_cleared_but_not_one_in_the_making(copy, path):
    old, fresh = (path.with_name(f".tracker-{n}.saving") for n in (1, 2))
    old.touch(), fresh.touch(), os.utime(old, (1, 1))
    copy.save(path)
    assert set(path.parent.iterdir()) == {path, fresh}


@pytest.mark.parametrize("more", ["door F1 G1", "door B1 C1 secret", "erase B1 C1", "low F1 G1"])
def test_nothing_takes_a_map_past_the_walls_that_its_file_may_hold(play, monkeypatch, more):
    monkeypatch.setattr("tracker.model.limits.WALL_SEGMENTS", 2)
    play(f"wall A1 D1 D5\n{more} => refused segments\nsave $tmp/full.encounter")
