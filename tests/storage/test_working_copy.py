import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from tests.storage.fights import (
    NAMES,
    PICTURE,
    change,
    creature,
    new_fight,
    redo,
    set_portrait,
    undo,
    whole_story,
    wound,
)
from tracker.errors import Refused
from tracker.model import limits
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Board
from tracker.model.history import Entry
from tracker.model.sheet import Sheet
from tracker.storage.working_copy import WorkingCopy


def test_a_new_copy_has_nothing_to_undo_redo_or_save(copy):
    assert (undo(copy), redo(copy), copy.undo_title, copy.redo_title) == (None,) * 4
    assert (copy.position, copy.modified, copy.path, copy.log()) == (0, False, None, [])


def test_undo_and_redo_return_the_step_and_restore_its_records(copy):
    start = copy.records()
    step = change(copy, "Swap", creature("c9"), remove=["c1", "c1.sheet"], log=["Swapped"])
    end = copy.records()
    assert (copy.undo_title, copy.redo_title) == ("Swap", None)
    assert (undo(copy), copy.records()) == (step, start)
    assert (copy.undo_title, copy.redo_title) == (None, "Swap")
    assert (redo(copy), copy.records()) == (step, end)


def test_a_new_step_drops_the_steps_that_were_undone(copy):
    wound(copy), wound(copy), undo(copy), undo(copy)
    change(copy, "Resize", [Board(width=9)])
    assert (copy.position, redo(copy), copy.log()) == (1, None, [])


@pytest.mark.parametrize(("last", "texts"), [(None, "abc"), (0, ""), (2, "bc"), (9, "abc")])
def test_the_log_ends_at_the_position(copy, last, texts):
    for log in ("ab", "", "c", "d"):
        change(copy, "Note", log=log)
    undo(copy)
    assert copy.log(last) == list(map(Entry, texts))


def test_it_is_unmodified_exactly_at_the_saved_step(copy, path):
    wound(copy)
    assert copy.modified
    copy.save(path)
    assert (copy.modified, copy.path) == (False, path)
    wound(copy)
    assert copy.modified
    undo(copy)
    assert not copy.modified
    undo(copy)
    assert copy.modified
    change(copy, "Another first step", [Board(width=9)])
    assert copy.modified


def test_names_come_back_from_a_file_as_they_were(saved):
    records = WorkingCopy.open(saved, None).records().values()
    assert [record.name for record in records if isinstance(record, Creature)] == NAMES


@pytest.mark.parametrize("seed", range(3))
def test_a_copy_reopened_after_every_act_equals_one_that_stays_open(seed, path, folder):
    dice = random.Random(seed)
    steady, reopened = new_fight(), new_fight()
    acts = [wound, wound, undo, redo, lambda c: set_portrait(c, picture)]
    for _ in range(25):
        act, picture = dice.choice(acts), dice.randbytes(dice.choice([0, 50]))
        assert act(steady) == act(reopened)
        reopened.save(path)
        reopened.close(keep=False)
        reopened = WorkingCopy.open(path, dice.choice([folder, None]))
    assert whole_story(reopened) == whole_story(steady)


@pytest.mark.parametrize(
    ("put", "remove", "reason"),
    [
        ([Creature(id="c9", name="Zog")], [], "“Zog” has no sheet"),
        ([], ["c3.sheet"], "“next” has no sheet"),
        ([Sheet(id="c3.sheet", of="c1")], [], "“next” has no sheet"),
        ([], ["c1"], "no creature"),
        ([Effect(id="e1", on="board", name="Prone")], [], "no creature"),
        ([Effect(id="board", on="c1", name="Prone")], [], "wrong kind"),
        ([Sheet(id="c1.sheet", of="c1", portrait="lost")], [], "picture is missing"),
        ([Board(width=limits.MAP_SIDE + 1)], [], "500 squares"),
        ([Creature(id="c1", name="Zog", hp=1.5)], [], "cannot read"),
        ([Creature(id="c1", name="Zog", tie=float("nan"))], [], "cannot read"),
        ([Creature(id="c1", name="\ud800")], [], "not valid Unicode"),
    ],
)
def test_a_step_that_could_not_be_opened_again_is_refused(copy, put, remove, reason):
    wound(copy), undo(copy)
    with pytest.raises(Refused, match=reason):
        change(copy, "Slip", put, remove)
    twin = new_fight()
    wound(twin), undo(twin)
    assert whole_story(copy) == whole_story(twin)


def test_the_creature_past_the_limit_is_refused():
    army = [record for n in range(limits.CREATURES) for record in creature(f"c{n}")]
    copy = WorkingCopy.new(army, None)
    with pytest.raises(Refused, match="5,000 creatures"):
        change(copy, "Add", creature("extra"))


def test_a_step_on_a_full_disk_is_refused_and_the_fight_goes_on(copy, full_disk, path):
    twin = new_fight()
    wound(copy), wound(twin)
    for act in (wound, undo, lambda copy: copy.put_picture(PICTURE)):
        with full_disk(100), pytest.raises(Refused, match="has room"):
            act(copy)
    wound(copy), wound(twin)
    copy.save(path)
    assert whole_story(WorkingCopy.open(path, None)) == whole_story(twin)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "blocked").touch()
    with pytest.raises(Refused, match="blocked"):
        new_fight(tmp_path / "blocked" / "working")


def test_pictures_are_read_on_a_worker_while_steps_are_taken(copy):
    picture = random.Random(1).randbytes(3_000_000)
    key = copy.put_picture(picture)
    assert copy.put_picture(picture) == key
    with ThreadPoolExecutor(2) as workers:
        reads = [workers.submit(copy.picture, key) for _ in range(4)]
        for _ in range(20):
            wound(copy)
    assert all(read.result() == picture for read in reads)


def test_a_worker_opens_and_saves(saved, folder):
    with ThreadPoolExecutor(1) as worker:
        copy = worker.submit(WorkingCopy.open, saved, folder).result()
        wound(copy)
        worker.submit(copy.save, saved).result()
    assert WorkingCopy.open(saved, None).position == 5


def test_a_file_keeps_the_pictures_of_its_history_and_no_others(copy, path):
    replaced = set_portrait(copy, b"replaced")
    dropped = set_portrait(copy, b"dropped")
    undo(copy)
    change(copy, "Clear", [replace(copy.records()["c2.sheet"], portrait="")])
    copy.save(path)
    opened = WorkingCopy.open(path, None)
    assert opened.picture(replaced) == b"replaced"
    with pytest.raises(Refused, match="picture is missing"):
        opened.picture(dropped)
