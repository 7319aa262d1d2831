import os
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.storage.fights import (
    PICTURE,
    change,
    new_fight,
    set_portrait,
    undo,
    whole_story,
    wound,
)
from tracker.errors import Refused
from tracker.storage.failures import ChangedOnDisk
from tracker.storage.recovery import abandoned
from tracker.storage.working_copy import WorkingCopy


def test_a_fight_that_was_never_saved_comes_back_with_its_history(copy, folder):
    twin = new_fight()
    for each in (copy, twin):
        set_portrait(each, PICTURE)
        change(each, "Remove", remove=["c1", "c1.sheet"])
    copy.close(keep=True)
    [found] = abandoned(folder)
    assert (found.name, found.steps) == ("Untitled", 2)
    assert abs(datetime.now() - found.time) < timedelta(minutes=1)
    recovered = WorkingCopy.recover(found)
    assert (recovered.modified, recovered.path) == (True, None)
    assert whole_story(recovered) == whole_story(twin)
    recovered.close(keep=False)
    assert list(folder.iterdir()) == []


def test_a_recovered_copy_remembers_its_file_and_the_saved_step(saved, folder):
    copy = WorkingCopy.open(saved, folder)
    wound(copy), copy.save(saved), wound(copy), copy.close(keep=True)
    [found] = abandoned(folder)
    recovered = WorkingCopy.recover(found)
    assert (found.name, recovered.path, recovered.modified) == (saved.stem, saved, True)
    undo(recovered)
    assert not recovered.modified
    recovered.save(saved)
    new_fight().save(saved, overwrite=True)
    with pytest.raises(ChangedOnDisk):
        recovered.save(saved)


def test_unsaved_steps_are_offered_back_even_if_all_were_undone(copy, folder):
    wound(copy), undo(copy), copy.close(keep=True)
    assert WorkingCopy.recover(*abandoned(folder)).redo_title == "Wound to 9"


def test_a_copy_with_nothing_unsaved_is_cleared_away(copy, folder, path):
    wound(copy), copy.save(path), copy.close(keep=True)
    new_fight(folder).close(keep=True)
    assert (abandoned(folder), list(folder.iterdir())) == ([], [])


def test_only_one_tracker_gets_an_abandoned_copy(copy, folder):
    wound(copy)
    assert abandoned(folder) == []
    copy.close(keep=True)
    [found] = abandoned(folder)
    first = WorkingCopy.recover(found)
    for act in (WorkingCopy.recover, type(found).discard):
        with pytest.raises(Refused, match="another running tracker"):
            act(found)
    wound(first), first.close(keep=True)
    found.discard()
    assert list(folder.iterdir()) == []
    with pytest.raises(Refused, match="cannot be recovered"):
        WorkingCopy.recover(found)


def test_looking_for_abandoned_copies_does_not_unlock_our_own(copy, folder):
    wound(copy), abandoned(folder)
    look = "import sys, tracker.storage.recovery as r; print(r.abandoned(r.Path(sys.argv[1])))"
    seen = subprocess.check_output(
        [sys.executable, "-c", look, folder], cwd=Path(__file__).parents[2]
    )
    assert seen.strip() == b"[]"


def test_a_damaged_copy_is_kept_until_the_gm_discards_it(copy, folder):
    wound(copy), copy.close(keep=True)
    [file] = folder.iterdir()
    file.write_bytes(b"noise" * 2000)
    [found] = abandoned(folder)
    with pytest.raises(Refused, match="damaged"):
        WorkingCopy.recover(found)
    assert file.read_bytes() == b"noise" * 2000
    found.discard()
    assert not file.exists()


def test_a_copy_that_another_tracker_is_just_making_is_left_alone(folder):
    folder.mkdir()
    fresh, old = folder / "fresh.working", folder / "old.working"
    fresh.touch(), old.touch(), os.utime(old, (1, 1))
    assert (abandoned(folder), list(folder.iterdir())) == ([], [fresh])


def test_another_process_holds_its_copy_for_as_long_as_it_lives(folder):
    command, root = (
        [sys.executable, "-m", "tests.storage.fights", folder],
        Path(__file__).parents[2],
    )
    with subprocess.Popen(
        command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        assert child.stdout.readline().strip() == b"ready"
        assert abandoned(folder) == []
    assert len(abandoned(folder)) == 1


def rot(copy):
    copy._db.execute("UPDATE steps SET data = x'00' WHERE number = 1")


def test_a_copy_with_a_rotten_old_step_can_be_saved_without_its_history(copy, path):
    key = set_portrait(copy, PICTURE)
    wound(copy), copy.save(path), wound(copy), rot(copy)
    before = path.read_bytes()
    with pytest.raises(Refused, match=r"step 1 .* checksum.*snapshot"):
        copy.save(path)
    with pytest.raises(Refused, match="own file"):
        copy.snapshot(path)
    assert path.read_bytes() == before
    copy.snapshot(rescue := path.with_name("rescue.encounter"))
    rescued = WorkingCopy.open(rescue, None)
    assert (rescued.records(), rescued.position) == (copy.records(), 0)
    assert rescued.picture(key) == PICTURE


def test_a_crashed_copy_with_a_rotten_old_step_is_recovered_without_its_history(copy, folder):
    wound(copy), wound(copy), rot(copy), copy.close(keep=True)
    recovered = WorkingCopy.recover(*abandoned(folder))
    assert (recovered.records(), recovered.modified) == (copy.records(), True)
    assert "history was damaged" in recovered.log()[0].text
    recovered.close(keep=False)


@pytest.mark.parametrize("mishap", [Path.unlink, lambda path: path.write_bytes(b"other")])
@pytest.mark.parametrize("just_opened", [False, True])
def test_the_last_copy_of_a_file_that_is_gone_or_changed_is_offered(
    saved, folder, mishap, just_opened
):
    copy = WorkingCopy.open(saved, folder)
    if not just_opened:
        wound(copy), copy.save(saved)
    records = copy.records()
    copy.close(keep=True)
    mishap(saved)
    [found] = abandoned(folder)
    assert abs(datetime.now() - found.time) < timedelta(minutes=1)
    recovered = WorkingCopy.recover(found)
    assert (found.name, recovered.records()) == (saved.stem, records)
    assert recovered.is_only_here()
