import random
import re
import sqlite3
import sys
import zlib
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from tests.storage.fights import creature, undo, whole_story, wound
from tests.support.soak import FIRST, seeds
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.battlefield import Label, Trap, Wall
from tracker.model.codec import to_data
from tracker.model.effect import Effect, Link
from tracker.model.encounter import Board, Turn
from tracker.model.ongoing import Ongoing
from tracker.model.sheet import Sheet
from tracker.model.weapon import Swing
from tracker.storage import rows
from tracker.storage.working_copy import WorkingCopy


def edit(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def forge(path, records):
    """Write records with true checksums, as another program might."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM steps"), db.execute("DELETE FROM records")
        db.executemany(rows.PUT_RECORD, records.items())
        data = records.values()
        rows.write_head(db, rows.Head(digest=rows.digest(data), size=rows.size(data)))


def encoded(records):
    return {record.id: msgspec.json.encode(record) for record in records}


def assert_refused(path, folder, reason):
    before = path.read_bytes()
    with pytest.raises(Refused, match=f"{re.escape(path.name)}.*{reason}"):
        WorkingCopy.open(path, folder)
    assert path.read_bytes() == before
    assert (list(path.parent.iterdir()), list(folder.glob("*"))) == ([path], [])


@pytest.mark.skipif(sys.platform == "win32", reason="An open file cannot be replaced there.")
def test_a_file_that_is_replaced_while_it_opens_is_not_mixed_with_the_new_one(saved, folder):
    other, newer = WorkingCopy.open(saved, None), saved.with_name("newer")
    wound(other)
    other.save(newer)

    def replace_it(fraction):
        if fraction == 1 and newer.exists():
            newer.replace(saved)

    with pytest.raises(Refused, match="another program changed it"):
        WorkingCopy.open(saved, folder, replace_it)
    assert not list(folder.glob("*"))
    assert whole_story(WorkingCopy.open(saved, None)) == whole_story(other)


@pytest.mark.parametrize("size", [5, 99, 100, 4096, 10_000, -4096, -1])
def test_a_truncated_file_is_refused(saved, folder, size):
    saved.write_bytes(saved.read_bytes()[:size])
    assert_refused(saved, folder, "end is missing")


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"", "empty"), (b'{"round": 1}', "not an encounter"), (b"PK\3\4" * 999, "not an encounter")],
)
def test_a_foreign_file_is_refused(path, folder, data, reason):
    path.write_bytes(data)
    assert_refused(path, folder, reason)


def test_another_programs_database_is_refused_without_litter(path, folder):
    edit(path, "PRAGMA journal_mode = WAL; CREATE TABLE bookmarks (url)")
    assert_refused(path, folder, "not an encounter")


def test_a_missing_file_and_a_folder_are_refused(path):
    with pytest.raises(Refused, match="cannot be found"):
        WorkingCopy.open(path, None)
    with pytest.raises(Refused, match="folder"):
        WorkingCopy.open(path.parent, None)


ENDLESS = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x), 0 FROM n"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("PRAGMA user_version = 3; CREATE TABLE more (x)", "newer tracker"),
        ("PRAGMA user_version = 0", "tables"),
        (f"DROP TABLE head; CREATE VIEW head AS {ENDLESS}", "tables"),
        (f"CREATE TRIGGER t AFTER INSERT ON steps BEGIN {ENDLESS}; END", "tables"),
        ("ALTER TABLE records ADD COLUMN x AS (zeroblob(999999999))", "tables"),
        ("CREATE INDEX i ON steps (hex(data))", "tables"),
        ("DELETE FROM head", "checksum"),
        ("DELETE FROM records WHERE id = 'board'", "checksum"),
        ("UPDATE records SET data = CAST(replace(data, 'next', 'nest') AS BLOB)", "checksum"),
        ("UPDATE records SET id = 'c7' WHERE id = 'c1'", "another's id"),
        ("UPDATE records SET data = 7", "damaged"),
        ("UPDATE steps SET title = 'Hex' WHERE number = 2", "step 2 .* checksum"),
        ("UPDATE steps SET data = zeroblob(9) WHERE number = 5", "step 5 .* checksum"),
        ("DELETE FROM steps WHERE number = 1", "breaks off at step 1"),
        ("DELETE FROM steps WHERE number = 3", "breaks off at step 3"),
        ("DELETE FROM steps WHERE number = 5", "steps .* missing"),
        ("DELETE FROM pictures", "picture is missing"),
        ("UPDATE pictures SET data = zeroblob(9)", "picture fails"),
    ],
)
def test_an_altered_file_is_refused(saved, folder, script, reason):
    edit(saved, script)
    assert_refused(saved, folder, reason)


@pytest.mark.parametrize("script", ["VACUUM", "PRAGMA journal_mode = WAL"])
def test_a_file_that_a_database_browser_tidied_still_opens(saved, script):
    story = whole_story(WorkingCopy.open(saved, None))
    edit(saved, script)
    assert whole_story(WorkingCopy.open(saved, None)) == story
    assert list(saved.parent.iterdir()) == [saved]


def test_history_that_leads_elsewhere_is_refused(saved, folder):
    with closing(sqlite3.connect(saved)) as db, db:
        rows.write_head(db, replace(rows.read_head(db), position=2))
    assert_refused(saved, folder, "does not lead to its records")


def test_a_forged_step_is_refused_when_it_is_reached(saved):
    with closing(sqlite3.connect(saved)) as db, db:
        [step] = rows.read_steps(db, "WHERE number = 4")
        data = zlib.compress(zlib.decompress(step.data).replace(b'"hp":8', b'"hp":80'))
        db.execute("DELETE FROM steps WHERE number = 4")
        db.execute(rows.PUT_STEP, step._replace(data=data).sealed())
    copy = WorkingCopy.open(saved, None)
    with pytest.raises(Refused, match=r"step 4 .* does not fit"):
        undo(copy)
    assert (copy.position, copy.records()["c1"].hp) == (4, 7)


@pytest.mark.parametrize(
    ("records", "reason"),
    [
        (encoded(creature("c1")[:1]), "has no sheet"),
        (encoded([Trap(id="t1", name="Pit", squares=(Square(0, 0), Square(10**20, 1)))]), "no map"),
        (encoded([Label(id="l1", text="Well", square=Square(3, -(10**6)))]), "no map"),
        (encoded([Effect(id="e1", on="c1", name="Prone")]), "no creature"),
        (encoded([Sheet(id="s", portrait="0" * 64)]), "picture is missing"),
        (encoded([Sheet(id="s", reach=10**6)]), "reach"),
        (encoded([Sheet(id="s", space=1e9)]), "space"),
        (encoded([Sheet(id="s", routines=((Swing("axe", 1),),))]), "weapon that it lacks"),
        (encoded([*creature("c1"), Link(id="l", kind="x", source="c1", target="c1")]), "link"),
        (encoded([*creature("c1"), Effect(id="e", on="c1", name="", conditions=("x",))]), "“x”"),
        (encoded([Turn(of="c1")]), "no creature"),
        (encoded([Ongoing(images={"s": to_data(Sheet(id="s", reach=10**6))})]), "reach"),
        (encoded([Ongoing(command={"sheet": to_data(Sheet(reach=10**6))})]), "reach"),
        (encoded([Wall(id="w", points=((0, 0), (0, 1)) * 25_001)]), "50,000 wall segments"),
        (encoded([Board(height=0)]), "500 squares"),
        (encoded(r for n in range(5001) for r in creature(f"c{n}")), "5,000 creatures"),
        ({"x": b'{"record":"Spaceship","id":"x"}'}, "cannot read"),
        ({"x": b"null"}, "blank"),
        ({"x": b'{"record":"Sheet","id":"x","hit_dice":[{"count":1001,"sides":6}]}'}, "1,000 dice"),
        ({"ongoing": b'{"record":"Ongoing","command":{"a":' + b"[" * 100_000}, "cannot read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unsound_records_are_refused_even_with_true_checksums(saved, folder, records, reason):
    forge(saved, records)
    assert_refused(saved, folder, reason)


def test_too_many_records_are_refused_before_any_is_read(saved, folder):
    numbers = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n LIMIT 250000)"
    edit(saved, f"{numbers} INSERT INTO records SELECT x, '' FROM n")
    assert_refused(saved, folder, "250,000 records")


def mangled(data, dice):
    """Damage aimed at the bytes in use, since most of a small file is empty space."""
    data = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 8])):
        while not data[at := dice.randrange(len(data))]:
            pass
        span = dice.choice([1, 4, 60])
        elsewhere = dice.randrange(len(data))
        data[at : at + span] = dice.choice(
            [
                bytes([data[at] ^ 1 << dice.randrange(8)]) + data[at + 1 : at + span],
                dice.randbytes(span),
                data[elsewhere : elsewhere + span].ljust(span),
            ]
        )
    return bytes(data)


def test_a_file_with_random_damage_is_refused_or_tells_the_same_story(saved):
    sound, story = saved.read_bytes(), whole_story(WorkingCopy.open(saved, None))
    refusals = 0
    for seed in seeds(150):
        saved.write_bytes(mangled(sound, random.Random(seed)))
        try:
            copy = WorkingCopy.open(saved, None)
        except Refused:
            refusals += 1
        else:
            assert whole_story(copy) == story, seed
    assert refusals > (seed - FIRST) / 2
    assert list(saved.parent.iterdir()) == [saved]


def test_random_records_with_true_checksums_are_refused_or_save_again(saved):
    sound = encoded(WorkingCopy.open(saved, None).records().values())
    oddities = [None, True, -1, 10**30, 1e308, "", "c2", "board", [], [0, 0], [{}], {}, {"a": 1}]
    opened = 0
    for seed in seeds(150):
        dice = random.Random(seed)
        id = dice.choice(list(sound))
        record = rows.read_record(id, sound[id])
        data = msgspec.to_builtins(record)
        data[dice.choice(record.__struct_fields__)] = dice.choice(oddities)
        changed = dice.choice([msgspec.json.encode(data), mangled(sound[id], dice)])
        forge(saved, sound | {id: changed})
        try:
            copy = WorkingCopy.open(saved, None)
        except Refused:
            continue
        opened += 1
        copy.save(saved)
        assert WorkingCopy.open(saved, None).records() == copy.records(), seed
    assert 0 < opened < seed - FIRST
