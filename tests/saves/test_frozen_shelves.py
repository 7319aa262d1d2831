"""A library that an earlier tracker kept is whole, and can be added to."""

import shutil
import sqlite3
from contextlib import closing

from tests.saves.build import HERE


def test_the_party_bestiary_and_spells_of_version_1_are_whole(data_folder, gm):
    shutil.copytree(HERE / "shelves" / "1", data_folder, dirs_exist_ok=True)
    gm.script("""
        rolls all rolled
        party
    """)
    gm.command('add "Bog Thing" at=M10')
    gm.script("""
        show Kael => ac=21 max_hp=44
        show Brenna => slots_left#=4
        show Bog => hp=31
        odds Bog Kael => attack=7
        dice 7
        force Brenna cast frost Bog
        show Bog => hp=24
        add Newt at=A1
        Newt keep
    """)
    with closing(sqlite3.connect(data_folder / "bestiary.shelf")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
        assert db.execute("SELECT count(*) FROM items").fetchone() == (2,)
