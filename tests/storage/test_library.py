import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.storage.fights import NAMES
from tracker.errors import Refused
from tracker.model.sheet import Sheet
from tracker.storage.folder import data_folder
from tracker.storage.library import Shelf

ORCS = [Sheet(name=f"Orc {n:03}", notes="Grr. " * 20) for n in range(60)]


@pytest.fixture
def shelf(tmp_path):
    return Shelf("bestiary", Sheet, tmp_path / "data")


def in_a_process(shelf, code):
    start = (
        "import os, sys; from tracker.storage.library import *; from tracker.model.sheet import *\n"
        "shelf = Shelf('bestiary', Sheet, Path(sys.argv[1]))\n"
    )
    command = [sys.executable, "-c", start + code, shelf.path.parent]
    return subprocess.Popen(command, cwd=Path(__file__).parents[2])


def test_shelves_are_in_the_folder_that_the_environment_names(tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKER_DATA", str(tmp_path / "stick"))
    Shelf("party", Sheet).put([Sheet(name="Tor")])
    assert data_folder() == tmp_path / "stick"
    assert Shelf("party", Sheet, tmp_path / "stick").all() == [Sheet(name="Tor")]


def test_reading_a_new_shelf_makes_no_file(shelf):
    assert shelf.all() == []
    assert not shelf.path.parent.exists()


def test_entries_are_replaced_and_removed_by_name_in_any_case(shelf):
    shelf.put(Sheet(name=name) for name in NAMES)
    shelf.put([Sheet(name="NEXT", hp=3)])
    shelf.remove("<B>GRU\u0308K</B>", "nobody")
    assert shelf.all() == [Sheet(name="NEXT", hp=3), Sheet(name=NAMES[1]), Sheet(name=NAMES[3])]


def test_one_bad_entry_keeps_all_of_its_batch_out(shelf):
    with pytest.raises(Refused, match="cannot be changed"):
        shelf.put([*ORCS, Sheet(name="Odd", hp="many")])
    assert shelf.all() == []


def test_a_full_disk_leaves_the_shelf_as_it_was(shelf, full_disk):
    shelf.put(ORCS[:1])
    with full_disk(shelf.path.stat().st_size + 2000), pytest.raises(Refused, match="has room"):
        shelf.put(ORCS)
    assert shelf.all() == ORCS[:1]


def test_two_trackers_writing_at_once_lose_nothing(shelf):
    code = "for n in range(25): shelf.put([Sheet(name=f'{os.getpid()} {n}')]); shelf.all()"
    writers = [in_a_process(shelf, code) for _ in range(2)]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(shelf.all()) == 50


@pytest.mark.parametrize("before", [[], ORCS])
def test_a_tracker_that_dies_in_mid_write_leaves_the_shelf_as_it_was(shelf, before):
    if before:
        shelf.put(before)
    big = "Sheet(name=str(n), notes='x' * 99999)"
    assert (
        in_a_process(
            shelf, f"shelf.put({big} if n < 60 else os._exit(9) for n in range(99))"
        ).wait()
        == 9
    )
    assert shelf.path.stat().st_size > 1_000_000
    assert shelf.all() == before


def execute(script):
    def damage(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(path.read_bytes()[:-1]),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(b"S"),
        lambda path: path.write_bytes(b"Not a shelf at all. " * 99),
        lambda path: path.write_bytes(path.read_bytes().replace(b"Grr", b"Brr")),
        execute("PRAGMA user_version = 3"),
        execute("CREATE TRIGGER t AFTER INSERT ON items BEGIN DELETE FROM items; END"),
    ],
)
def test_a_damaged_shelf_is_refused_and_left_untouched(shelf, damage):
    shelf.put(ORCS)
    damage(shelf.path)
    before = shelf.path.read_bytes()
    for act in (shelf.all, lambda: shelf.put(ORCS), lambda: shelf.remove("Orc 001")):
        with pytest.raises(Refused, match=r"Your bestiary .*bestiary\.shelf"):
            act()
    assert shelf.path.read_bytes() == before
    assert list(shelf.path.parent.iterdir()) == [shelf.path]


def test_a_shelf_with_a_flipped_bit_is_refused_or_reads_the_same(shelf):
    shelf.put(ORCS)
    sound, dice = shelf.path.read_bytes(), random.Random(1)
    refusals = 0
    for at in [*range(100), *dice.sample(range(len(sound)), 200)]:
        flipped = bytes([sound[at] ^ 1 << dice.randrange(8)])
        shelf.path.write_bytes(sound[:at] + flipped + sound[at + 1 :])
        try:
            assert shelf.all() == ORCS
        except Refused:
            refusals += 1
    assert refusals > 50
