import pytest
from msgspec.structs import replace

from tracker.editing.roster import Add
from tracker.editing.sheets import Edit
from tracker.grid.squares import Square
from tracker.importers.bestiary import shipped
from tracker.model.dice import Dice
from tracker.model.encounter import Turn
from tracker.model.sheet import Power
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.casting.powers import UsePower
from tracker.rules.casting.usables import powers_of
from tracker.rules.creature.profile import profile

VENOM = 'melee="bite +9 (1d4 plus poison (Fort DC 14, 1d6 Str, then 2d6 Str))" init=30'


def test_poison_strikes_again_a_minute_later_even_after_a_made_save(play, duel):
    duel(gar=VENOM)
    play("dice 15 2 14\nGar attack Tor\ngo\nodds Tor Gar => attack=9\nplayers => view!~poison")
    play("next\n" * 19 + "dice 13 8\nnext\nodds Tor Gar => attack=5 damage=-1")


def test_a_poison_that_the_gm_ends_does_no_more(play, duel):
    duel(gar=VENOM)
    play("dice 15 2 2 4\nGar attack Tor\ngo\nTor not effect poison\n" + "next\n" * 22)
    play("odds Tor Gar => attack=7")


@pytest.mark.parametrize("keys", ["dr=5/-", "immune=poison", "type=undead"])
def test_poison_needs_a_wound_and_a_body(play, duel, keys):
    duel(tor=keys, gar=VENOM)
    play("dice 15 2\nGar attack Tor\ngo => log!~Fortitude\nshow Tor => effects=")


def test_paralysis_lasts_its_rolled_rounds(play, duel):
    duel(gar='melee="bite +9 (1d6 plus paralysis (Fort DC 12, 1d4+1 rounds))" init=30')
    play("dice 15 2 11 1\nGar attack Tor\ngo\nnext\nnext\nnext\nshow Tor => conditions+=paralyzed")
    play("next\nshow Tor => conditions=")


def test_energy_damage_is_not_multiplied(play, duel):
    duel(tor='melee="longsword +9 (1d8+3/19-20 plus 1d6 fire)"')
    play("dice 19 15 8 6\nTor attack Gar\ngo\nshow Gar => hp=10")


def test_energy_drain_feeds_the_attacker(play, duel):
    duel(gar='melee="slam +9 (1d4 plus energy drain)" init=30')
    play("dice 15 2\nGar attack Tor\ngo\nshow Tor => hp=33\nshow Gar => temporary=5")


def test_a_rider_that_the_tracker_cannot_run_is_left_to_the_gm_in_secret(play, duel):
    duel(gar='melee="bite +9 (1d4 plus mummy rot)" init=30')
    play('dice 15 2\nGar attack Tor\ngo => log~"mummy rot"\nplayers => view!~mummy')


def test_a_natural_routine_goes_claw_claw_bite(play, duel):
    duel("Troll at=D3 init=30")
    for weapon, attack, damage in [("claw", 9, 6), ("claw", 9, 6), ("bite", 4, 3)]:
        play(f"odds Troll Tor => weapon={weapon} attack={attack} damage={damage}")
        play("dice 1\nTroll attack Tor\ngo")
    play("Troll attack Tor => refused")


def test_an_untrained_fist_provokes_and_a_touch_ignores_armor(play, duel):
    duel()
    play("""
        dice 1 7 5
        Tor attack Gar unarmed => offers+="Gar opportunity"
        go
        Tor touch Gar 2d6 fire => offers-="Gar opportunity"
        go => log~"7 + 4 = 11 against touch AC 11"
        show Gar => hp=25
    """)


def test_a_swarm_wounds_what_it_covers_and_threatens_nothing(play, duel):
    duel(gar="at=A20")
    play.game.act(_swarm(play))
    play("""
        next
        next
        Swarm move E5
        go
        show Swarm => threatens=
        dice 4
        next
        show Tor => hp=36
        dice 15 7
        Tor attack Swarm
        go
        show Swarm => hp=5
        Tor trip Swarm => refused swarm
    """)


def _swarm(play):
    play('add Swarm at=H5 init=5 size=tiny melee="swarm (1d6)"')
    sheet = replace(play.fight.sheet(play.id("Swarm")), subtypes=("swarm",), space=10.0)
    return Edit(actor=play.id("Swarm"), sheet=sheet)


def give(play, name, *powers):
    sheet = replace(play.fight.sheet(play.id(name)), powers=powers)
    play.game.act(Edit(actor=play.id(name), sheet=sheet))


def test_a_breath_weapon_rolls_once_and_recharges_in_secret(play, duel):
    duel("Tee at=E6 init=5 $fighter", "Bow at=A20 init=1 $archer", gar="init=30")
    give(play, "Gar", Power("breath", None, Dice(1, 4), Dice(6, 6), "fire", "ref", 15, "cone", 30))
    play("""
        Gar use breath Bow => refused beyond its 30 ft
        dice 20 13 12 2
        Gar use breath Tor Tee => offers=
        show Tor => hp=30
        show Tee => hp=20
        players => view!~recharg
    """)
    play("next\n" * 4 + "Gar use breath Tor => refused ready in 1 round")
    play("next\n" * 4 + 'show Gar => powers="breath: ready"')


def test_daily_uses_run_out_and_rage_is_free(play, duel):
    duel()
    give(play, "Tor", Power("rage", 1))
    play("""
        Tor use rage
        show Tor => powers="rage: 0 of 1 left" hp=52
        Tor totaldefense full
        Tor use rage => refused no use
        Tor recharge
        Tor use rage
    """)


def test_every_shipped_monster_can_land_each_attack_and_use_each_power(play):
    for sheet in shipped().values():
        play("new 12x12\nreact party never\nadd Tor at=A1 side=party hp=900 ac=1 init=1")
        play.game.act(Add(sheet=sheet, at=Square(1, 0), initiative=9))
        play("start alert")
        monster, tor = play.fight.one(Turn).of, play.id("Tor")
        for weapon in sheet.weapons:
            play.game.act(MakeAttack(actor=monster, target=tor, weapon=weapon.name), force=True)
        for power in powers_of(profile(play.fight, monster)):
            if power.printed and not power.choices:
                targets = () if power.aimed == "self" else (tor,)
                play.game.act(
                    UsePower(actor=monster, power=power.name, targets=targets), force=True
                )
        play("next\nnext => offers=")


def test_a_zombie_moves_or_attacks_but_can_charge_at_its_speed(play):
    play("""
        add Zombie at=A1 init=20
        add Tor at=D1 init=10 $fighter
        start alert
        Zombie move C1
        Zombie attack Tor => refused
        undo
        Zombie charge Tor
    """)


def test_a_good_spell_overcomes_a_pit_fiends_regeneration_and_a_good_mace_does_not(play):
    play("""
        add "pit fiend" name=It at=E5 init=1 sr=0 will=-30 ac=1
        add "astral deva" name=Ann at=G5 init=20 side=party
        react all never
        start alert
        dice 10 8
        Ann attack It
        go
        show It => nonlethal=5 hp=225
        next
        next
        dice 20 2
        Ann cast "holy smite" C4
        show It => hp=205
    """)
