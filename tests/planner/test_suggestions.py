"""What is suggested, and that playing it keeps to the rules."""

import subprocess
import sys

import pytest

from tests.support.battle import Battle
from tracker.game.game import Game

KAEL = 'add Kael side=party class="fighter 6" str=16 ac=17 melee=longsword init=2'
MIRA = 'add Mira side=party class="rogue 6" dex=16 ac=17 melee=rapier init=1'
WIZARD = 'class="wizard 9" int=18 hp=30'


@pytest.fixture
def stage(tmp_path):
    """Starts a fight with the default standing answers. A line with no verb adds a creature."""

    def begin(*lines, start="start alert"):
        battle = Battle(tmp_path, Game(seed=1))
        battle("\n".join(["new 30x20", *lines, start]))
        battle.commands = lambda rank="": battle.shell.run(f"suggest {rank}").fields["commands"]
        battle.sentence = lambda: battle.shell.run("suggest").fields["sentence"]
        return battle

    return begin


def test_it_moves_to_flank_and_says_so(stage):
    battle = stage("add orc at=H4 init=20", "add Gar at=E7 init=3 $grunt", f"{MIRA} at=F7")
    battle("terrain difficult G5:G6")
    assert battle.commands() == ["Orc move G7", "Orc attack Mira weapon=falchion", "next"]
    assert battle.sentence() == "Move to G7 and hit Mira with the falchion, flanking with Gar"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["add troll at=F5 init=20", f"{KAEL} at=E5"], "Troll full attack Kael"),
        (["add bugbear at=N5 init=20", f"{KAEL} at=E5"], "Bugbear charge Kael"),
        (["add ogre at=F5 init=20", f"{KAEL} at=E5", "Ogre prone"], "Ogre stand"),
        (["add ogre at=F5 init=20", f"{KAEL} at=E5", "Kael paralyzed"], "Ogre coupdegrace Kael"),
        (['add "hell hound" at=H5 init=20', f"{KAEL} at=E5", f"{MIRA} at=E6"], "breath weapon"),
        (['add "large monstrous spider" at=K5 init=20', f"{KAEL} at=E5 ac=24"], "use web Kael"),
        (["add manticore at=T5 init=20", f"{KAEL} at=E5"], "use spikes Kael"),
        (['add "giant eagle" at=P5 init=20', f"{KAEL} at=E5"], "fly 0"),
        (['add "giant eagle" at=H5 init=20', f"{KAEL} at=E5 height=20"], "fly 20"),
        (['add Ug at=F5 init=20 class="barbarian 5" melee=greataxe', f"{KAEL} at=E5"], "use rage"),
        (
            ["add orc at=D4 init=20", f"{KAEL} at=K4", "room B2:F6", "door G4 G5"],
            "portal open F4 G4",
        ),
    ],
)
def test_what_it_would_do_can_be_typed_as_it_is_given(stage, lines, expected):
    battle = stage(*lines, "react all never")
    commands = battle.commands()
    assert any(expected in each for each in commands), commands
    for line in commands:
        battle.shell.run(line)


def test_a_pounce_is_played_to_its_last_claw(stage):
    battle = stage("add lion at=K5 init=20", f"{KAEL} at=E5 hp=200", "react all never")
    assert battle.sentence() == "Charge Kael with every attack"
    assert sum(" Kael" in each and "against AC" in each for each in battle("play")["log"]) == 5


def test_what_it_holds_it_swallows(stage):
    battle = stage('add "purple worm" name=Worm at=F5 init=20', f"{KAEL} at=E5 hp=200")
    battle("react party never\ndice 19 5 19 1\nWorm attack Kael bite\ngo\nnext\nnext")
    assert "swallow whole" in " ".join(battle.commands())


def test_a_lancer_keeps_its_distance_and_its_mount_goes_where_it_is_steered(stage):
    pair = "add worg at=L9 init=20", "add goblin at=K9 init=21 melee=lance", "Goblin mount Worg"
    battle = stage(*pair, f"{KAEL} at=F9", "react all never")
    assert battle.sentence() == "Charge Kael with the lance"
    battle("play")
    assert battle.commands() == ["Worg ready trigger=approaches", "next"]


def test_an_archer_steps_clear_before_it_shoots(stage):
    archer = 'add Bow at=F5 init=20 class="ranger 4" dex=18 ranged=longbow'
    assert stage(archer, f"{KAEL} at=E5").commands()[0].startswith("Bow step G")


def test_an_archer_moves_round_a_wall_for_a_shot(stage):
    archer = 'add Bow at=M5 init=20 class="ranger 4" dex=18 ranged=longbow'
    battle = stage(archer, f"{KAEL} at=E5", "wall L4 L8", "react all never")
    assert battle.sentence().endswith("looking for foes")
    assert any("Kael" in each and "against AC" in each for each in battle("play")["log"])


def test_a_fireball_spares_a_friend_in_the_melee(stage):
    caster = f"add Zed at=T5 init=20 {WIZARD} prepared=fireball"
    battle = stage(caster, "add Gar at=G5 init=3 $grunt", f"{KAEL} at=F5", f"{MIRA} at=E6")
    assert battle.sentence() == "Cast fireball on Kael and Mira"
    before = battle("show Gar")["hp"]
    battle(f"{battle.commands()[0]}\ngo\nshow Gar => hp={before}")


def test_a_spell_that_the_gm_has_just_defined_is_weighed_like_any_other(stage):
    spell = 'spell zap level="Wizard 1" time=standard range=close targets=one damage="9d6 acid"'
    battle = stage(
        spell, f'add Zed at=J5 init=20 {WIZARD} prepared="zap, ray of frost"', f"{KAEL} at=E5"
    )
    assert battle.sentence() == "Cast zap on Kael"


def test_no_spell_is_wasted_on_the_immune(stage):
    caster = f'add Zed at=J5 init=20 {WIZARD} prepared="scorching ray, magic missile"'
    assert "scorching ray" in stage(caster, f"{KAEL} at=E5 ac=10").sentence()
    assert "magic missile" in stage(caster, f"{KAEL} at=E5 ac=10 immune=fire").sentence()


def test_a_cleric_raises_a_fallen_friend(stage):
    cleric = 'add Zed at=M5 init=20 class="cleric 3" wis=14 prepared="cure moderate wounds"'
    battle = stage(cleric, "add ogre at=P5 init=3", f"{KAEL} at=B15", "Ogre -31")
    assert battle.sentence().endswith("cast cure moderate wounds on Ogre")


def test_the_mindless_go_for_the_nearest_and_others_for_the_weakest(stage):
    heroes = f"{KAEL} at=E5", f"{MIRA} at=I5", "Mira -20"
    assert "Kael" in stage("add Bones $grunt int=- at=F5 init=20", *heroes).sentence()
    assert "Mira" in stage("add Gar $grunt at=F5 init=20", *heroes).sentence()


def test_it_does_not_strike_at_what_it_cannot_perceive(stage):
    battle = stage("add ogre at=F5 init=20", f"{KAEL} at=E5", "Kael invisible")
    assert battle.commands() == ["Ogre totaldefense full", "next"]


def test_the_frightened_flee(stage):
    battle = stage("add ogre at=F5 init=20", f"{KAEL} at=E5", "Ogre frightened")
    assert battle.commands()[0].startswith("Ogre withdraw")


def test_manners_and_targets(stage):
    battle = stage("add ogre at=F5 init=20", f"{KAEL} at=E5", f"{MIRA} at=K9 hp=90")
    assert "Kael" in battle.sentence()
    battle("Ogre target Mira\nshow Ogre => target=Mira")
    assert "Mira" in battle.sentence()
    battle("Ogre target\nOgre manner flee")
    assert "Kael" in battle.sentence()
    battle("Ogre -15")
    assert battle.sentence().startswith("Withdraw")
    battle("Ogre target Ogre => refused other than")


def test_only_the_reckless_provoke_for_a_flank(stage):
    others = "add Gar at=D5 init=3 $grunt", f"{KAEL} at=E5 str=22 feats='Combat Reflexes'"
    battle = stage("add bugbear at=D6 init=20", *others)
    assert "flanking" not in battle.sentence()
    battle("Bugbear manner reckless")
    assert "flanking" in battle.sentence()


def test_a_guard_keeps_to_its_post(stage):
    battle = stage("add troll at=P5 init=20", f"{KAEL} at=E5")
    assert "charge" in battle.commands()[0]
    battle("Troll manner guard\nplay")
    assert battle("show Troll")["at"][0] in "LMNOP"


def test_the_flanked_stand_back_to_back(stage):
    gnolls = "add Gnoll at=F5 init=20", "add Gar at=F6 init=3 $grunt"
    battle = stage(*gnolls, f"{KAEL} at=E5", f"{MIRA} at=G5")
    assert battle.commands()[0] == "Gnoll backtoback Gar"


RITUAL = "Zed ritual fireball empower"


def test_a_ritual_is_guarded_by_engaging(stage):
    caster = f'add Zed at=J5 init=30 {WIZARD} feats="Empower Spell"'
    battle = stage(caster, "add bugbear at=F5 init=20", f"{KAEL} at=E5")
    battle(RITUAL)
    battle("next")
    assert battle.sentence().endswith("Kael, to keep it from Zed")


def test_a_ritual_is_broken_first(stage):
    caster = f'add Zed side=party at=J9 init=30 {WIZARD} hp=90 ac=18 feats="Empower Spell"'
    battle = stage(caster, "add bugbear at=J5 init=20", f"{MIRA} at=J2 hp=15")
    battle("next")
    assert "Mira" in battle.sentence()
    battle(f"undo\n{RITUAL}\nnext")
    assert "Zed" in battle.sentence()


def test_a_friend_protects_one_who_provokes_unless_told_never_to(stage):
    lines = "add orc at=F5 init=20", "add Gar at=D5 init=3 $grunt", f"{KAEL} at=E5"
    lines += f"{MIRA} at=K5", "Orc target Mira", "Orc manner reckless", "react party always"
    assert any("Protect" in each for each in stage(*lines)("play")["log"])
    assert not any("Protect" in each for each in stage(*lines, "react foes never")("play")["log"])


def test_the_prize_is_fetched_and_delivered(stage):
    stakes = 'prize "the Idol" at=N5 visible', "endgame deliver foes at=X5:X6"
    battle = stage("add goblin at=K5 init=20", f"{KAEL} at=B15", *stakes)
    assert battle.sentence().endswith("pick up the Idol")
    battle("play\nnext")
    assert any("delivered" in each for each in battle("play")["log"])


def test_a_group_plays_and_undoes_as_one_step(stage):
    battle = stage("add 4 orc at=J5 init=20", f"{KAEL} at=E5 hp=200", "react all never")
    before = battle.fight.records()
    battle("suggest\nsuggest 2")
    assert battle.fight.records() == before
    log = battle("play group")["log"]
    assert log[-1] == "Kael’s turn." and sum("against AC" in each for each in log) == 4
    battle("undo")
    assert battle.fight.records() == before


def test_a_played_turn_stops_for_the_party_and_can_be_saved_there(stage):
    battle = stage("add 2 orc at=J5 init=20", f"{KAEL} at=E5 hp=200")
    battle("Orc* manner guard\nOrc* manner reckless\nplay group => offers+='Kael dodge'")
    battle("suggest => refused waiting\nplay => refused waiting")
    battle("save $tmp/stop.encounter\nopen $tmp/stop.encounter\nKael dodge")
    assert "Orc 2’s turn." in battle("go")["log"]


def test_a_turn_that_stopped_on_the_way_still_undoes_and_redoes_as_one(stage):
    battle = stage("add 2 orc at=J5 init=20", f"{KAEL} at=E5 hp=200")
    before = battle.fight.records()
    battle("play group\npass\nundo => offers+='Kael dodge'\npass\ngo")
    after = battle.fight.records()
    battle("undo")
    assert battle.fight.records() == before
    battle("redo")
    assert battle.fight.records() == after


def test_a_step_that_a_reaction_has_spoiled_is_left_out(stage):
    lines = "add orc at=F5 init=20", f"{KAEL} at=E5", f"{MIRA} at=K5", "react party always"
    battle = stage(*lines, "Orc target Mira", "Orc manner reckless", "dice 18 8")
    log = battle("play")["log"]
    assert log[-1] == "Kael’s turn." and not any("Mira" in each for each in log)


def test_the_next_best_differs_and_can_be_played(stage):
    battle = stage("add orc at=J5 init=20", f"{KAEL} at=E5", "react all never")
    assert battle.commands(2) != battle.commands()
    battle("play 2\nsuggest 20 => refused only\nplay all => refused group")


def test_it_needs_a_turn(stage):
    stage("add orc at=J5", start="")("suggest => refused start\nplay => refused start")


def test_the_planner_is_loaded_only_when_needed():
    script = """
import sys
from tracker.commands.shell import Game, Shell
shell = Shell(Game())
for line in ("add 2 orc", "start", "next", "suggest"):
    print("tracker.planner" in sys.modules)
    shell.run(line)
print("tracker.planner" in sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert printed.split() == ["False"] * 4 + ["True"]


@pytest.mark.parametrize(("mount", "flees"), [("light horse", True), ("light warhorse", False)])
def test_a_mount_with_no_rider_gets_away_unless_it_is_trained_for_war(stage, mount, flees):
    battle = stage(f'add "{mount}" name=Steed side=party at=K9 init=9', "add Orc at=O9 init=1")
    assert ("Flee" in battle.sentence()) == flees


def test_a_warhorse_avoids_combat_once_its_rider_is_down(stage):
    battle = stage(
        'add "light warhorse" name=Steed side=party at=K9 init=9',
        "add Kay side=party at=J9 init=9 hp=10",
        "add Orc at=O9 init=1",
        "Kay mount Steed",
    )
    battle("Kay -12\nnext")
    assert "Flee" in battle.sentence()
