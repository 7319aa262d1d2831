import pytest

from tracker.projection.players import everything_players_get

PARTY = """
    add Tor side=party at=E5 init=20 class="fighter 4" con=10 melee=longsword
    add Wiz side=party at=C5 init=15 class="wizard 4" int=16 con=10 prepared="mage armor, shield"
    add Ogre at=M5 init=5
    react all never
"""


def test_the_end_gives_experience_and_loot_and_undoes(play):
    play(f"{PARTY}\nadd Lurker at=T9 init=1 cr=9 hidden=yes\nstart alert\nnext\nOgre damage 60")
    # 300 × 4 × 2 ^ (−1/2) / 2.
    ended = play("end")
    assert ended["xp"] == {"Tor": 424, "Wiz": 424} and "greatclub" in ended["loot"]
    play('players => "view~424 XP each" "view~fight is over" view~greatclub')
    assert "Lurker" not in str(play("players"))
    play('save $tmp/x\nopen $tmp/x\nplayers => "view~424 XP each"\nundo\nshow => turn=Wiz')
    play("redo\nend => refused\nsummary close")
    assert "XP each" not in str(play("players")["view"]).replace("Experience: 424 XP each", "")


def test_players_are_not_told_what_is_magic(play):
    play(f"""{PARTY}
        add Gar at=F5 cr=1 melee="+1 flaming longsword" wears="+2 chainmail" items="odd amulet"
        start alert
        Gar damage 60
    """)
    assert {"+2 chainmail", "odd amulet"} <= set(play("end")["loot"])
    seen = str(play("players"))
    assert "longsword" in seen and not any(each in seen for each in ("flaming", "amulet", "+2 ch"))


def test_the_formula_can_be_changed_and_a_foe_counts_once(play):
    play(f"""{PARTY}
        add "heavy warhorse" side=party at=A1
        start alert
        end Ogre
        experience 100 × cr / heroes => "log~150 XP each"
        add Kobold at=F5
        start alert
        Kobold damage 30
    """)
    assert play("end")["xp"] == {"Tor": 12, "Wiz": 12}
    assert play("time")["earned"] == {"Tor": 162, "Wiz": 162}


@pytest.mark.parametrize("formula", ["cr +", "gold * 2", "cr / 0", "9^9^9", "cr.real", "1 if 2"])
def test_a_bad_formula_is_refused(play, formula):
    play(f"experience {formula} => refused")


def test_timers_run_on_into_the_next_fight(play):
    play(f"""{PARTY}
        start alert
        Tor shaken 5
        next
        next
        next
        end
        time => rounds=2
        elapse 2 rounds
        show Tor => conditions+=shaken
        start alert
        show => round=1
        show Tor => conditions+=shaken
        next
        next
        next
        show Tor => conditions-=shaken
    """)


def test_a_night_heals_and_gives_spells_back(play):
    play(f"""{PARTY}
        Wiz cast "mage armor" Wiz
        Tor damage 20
        Tor damage 5 nonlethal
        Tor weaken str 3
        Tor fatigued
        start alert
        camp => refused
        Ogre damage 31
        camp
        show Tor => hp=10 str=8 nonlethal=0 conditions#=0
        show Wiz => ac=10 "spells_left+=Mage Armor"
        camp 2 => log~camps
        show Tor => hp=18 str=10
        undo
        camp bed tended
        show Tor => hp=26
        camp 0 => refused
    """)


def test_a_disease_runs_its_course_night_by_night(play):
    play(f"""{PARTY}
        Tor set fort=-30
        dice 2 1
        Tor disease "filth fever"
        dice 3 3
        camp
        show Tor => dex=8 con=8
    """)


def test_nobody_camps_while_a_hero_bleeds(play):
    play(f"{PARTY}\nstart alert\nTor damage 28\nend\ncamp => refused dying\nTor heal 1\ncamp")
    play("show Tor => hp=3")


@pytest.mark.parametrize(
    ("keys", "skill", "total"),
    [
        ('wears="full plate, heavy shield"', "climb", 2),
        ('wears="+1 chainmail"', "swim", 2),
        ('wears="mithral breastplate"', "hide", 9),
        ('wears="full plate" skills="climb 3"', "climb", 13),
        ('wears="full plate" dex=14', "open lock", 12),
        ("int=16", '"knowledge (arcana)"', 13),
        ("cha=8", "diplomacy", 9),
    ],
)
def test_a_skill_has_its_ability_and_armor_check_penalty(play, keys, skill, total):
    play(f"add Ann {keys}\ndice 10\nAnn check {skill} => total={total}")


def test_a_secret_check_asks_for_no_dice_and_shows_nothing(play):
    play(f"{PARTY}\nrolls party typed")
    before = play("players")
    play("dice 15 5\nparty check listen 12 secret => passed=Tor")
    assert play("players") == before


def test_a_new_level_adds_to_numbers_that_were_typed_over(play):
    play("""
        add Tor side=party class="fighter 5" con=14 hp=50 will=5
        Tor levelup
        show Tor => hp=57 bab=6 will=6
        Tor levelup rogue 6
        show Tor => hp=65 ref=4
        Tor levelup 11 => refused d10
    """)


def test_a_negative_level_calls_for_its_save_by_morning(play):
    play("""
        add Wight at=F5 init=20 melee="slam +40 (1d4 plus energy drain)"
        add Tor side=party at=E5 init=1 class="fighter 4" fort=-30
        react all never
        start alert
        dice 10 1
        Wight attack Tor
        go
        Wight damage 60
        dice 5
        camp => "log~loses a level"
    """)


def test_the_second_fights_summary_counts_only_that_fight(play):
    play(f"{PARTY}\nstart alert\nTor damage 7\nOgre damage 60\nend\nadd Orc at=F5\nstart alert")
    play("Tor damage 2\nOrc damage 20\nend")
    log = play.game.copy.log
    summary = everything_players_get(play.fight, log)[0].summary
    assert (summary.lines[0], summary.tallies[0].taken) == ("1 foe down", 2)
