import json

import pytest

from tests.support.battle import real_data
from tracker.model.creature import Creature


def test_import_lists_each_creature_with_the_published_keys_and_add_finds_it(play, tmp_path):
    rows = map(json.loads, real_data("statblocks.jsonl").read_text("utf-8").splitlines())
    ogre = next(row for row in rows if row["id"] == "d20srd/ogre")
    (tmp_path / "ogre.txt").write_text(ogre["text"], "utf-8")
    creatures = play("import $tmp/ogre.txt")["creatures"]
    assert creatures[0].keys() >= ogre["expect"][0].keys()
    play("add ogre\nshow Ogre => hp=29")


def test_a_backslash_in_a_file_name_is_an_ordinary_character(play, tmp_path):
    (tmp_path / "a").mkdir()
    play(r"save $tmp/a\next.encounter")
    assert (tmp_path / r"a\next.encounter").is_file()


def test_a_script_does_not_replace_what_someone_else_has_changed(play, tmp_path):
    play("save $tmp/other.encounter\nadd Zog\nsave $tmp/a.encounter")
    (tmp_path / "other.encounter").replace(tmp_path / "a.encounter")
    play("save $tmp/a.encounter => refused changed outside\nforce save $tmp/a.encounter")


def test_new_gives_columns_by_rows(play):
    play("""
        new 3x2
        add Tor at=C2
        add Gar at=B3 => refused map
        new 0x5 => refused
        new five => refused
    """)


def test_a_bare_name_is_a_medium_foe_with_the_defaults(play):
    play("""
        add Zog at=A1 init=20
        add Tor at=B1 init=10 side=party melee=club
        start alert
        odds Tor Zog => ac=10
        path Zog A7 => feet=30 provokes=Tor
        Zog move A14 => refused
    """)


def test_a_bestiary_name_must_be_exact_and_keys_override_it(play):
    play("""
        add Ogre
        add Ogr
        add 2 ogre hp=5
        show Ogre => hp=29
        show Ogr => hp=10
        show Ogre 2 => hp=5
    """)


def test_a_number_that_falls_free_is_given_again(play):
    play("add 3 Orc\nadd 2 Orc\nOrc 2 remove\nadd 2 Orc\nundo\nadd 3 Orc")
    names = {each.name for each in play.game.fight.all(Creature)}
    assert names == {f"Orc {number}" for number in range(1, 8)}


def test_several_are_numbered_and_placed_in_free_squares_near_the_spot(play):
    play("""
        add Tor at=E5
        add 3 Orc at=E5
        distance Tor Orc 1 => feet=5
        distance Tor Orc 3 => feet=5
        add 0 Orc => refused
        new 2x2
        add 5 Orc => refused no room
    """)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("hitpoints=3", "hitpoints"),
        ("hp=lots", "hp"),
        ("size=vast", "size"),
        ("at=5", "square"),
        ("hp=3 Bob", "follows the keys"),
        ("hidden=maybe", "yes or no"),
    ],
)
def test_a_bad_key_or_value_is_refused_by_name(play, keys, reason):
    play(f"add Zog {keys} => refused {reason}")


def test_different_sides_are_hostile(play):
    play("""
        add Ann at=A1 init=20 side=cult
        add Bob at=B1 init=10 side=guards melee=club
        add Cyd at=B2 init=5 side=cult melee=club
        start alert
        path Ann A5 => provokes=Bob
    """)


def test_ac_is_the_total_with_dexterity_and_shield_inside_it(play):
    play("""
        add Tor at=A1 ac=18 shield=2 dex=14 init=1
        add Ray at=A3 init=20 ranged="ray +0 ranged touch (1d6)" melee="club +0 (1d6)"
        odds Ray Tor club => ac=18
        odds Ray Tor ray => ac=12
    """)


def test_naming_another_weapon_swaps_to_it_for_nothing(play):
    play("""
        add Tor at=E5 init=20 $fighter ranged="longbow +8/+3 (1d8/x3)"
        add Gar at=K5 init=10 $grunt
        start alert
        show Tor => threatens#=8
        dice 1
        Tor attack Gar longbow
        go
        show Tor => threatens=
        Tor move E9
    """)


def test_start_rolls_initiative_with_queued_dice_in_order(play):
    play("""
        add Ann
        add Bob dex=14
        dice 11 10
        start
        show => order=Bob,Ann turn=Bob round=1
        start => refused already
    """)


@pytest.mark.parametrize("start", ["start", "start alert"])
def test_flanks_at_the_start_prompt_nobody(play, start):
    play(f"""
        add Ann at=A1 init=30
        add Tor at=E5 init=20 $fighter
        add Gar at=F5 init=10 $grunt
        add Hob at=D5 init=5 $grunt
        {start} => offers=
        next => offers=
        next => offers=
        next => offers=
    """)


@pytest.mark.parametrize("command", ["new 9x9\nadd Zog hp=50", "open $tmp/a.encounter"])
def test_new_and_open_drop_queued_dice(play, command):
    play(f"""
        add Zog hp=50
        save $tmp/a.encounter
        dice 7
        {command}
        dice 3
        Zog -1d8
        show Zog => hp=47
    """)


def test_a_failed_open_changes_nothing(play):
    play("""
        add Zog
        dice 7
        open $tmp/missing.encounter => refused cannot be found
        show Zog
    """)
