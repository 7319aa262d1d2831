"""However a power or a spell is aimed, and whoever is there, it is done or refused."""

from random import Random

from tests.srd.abilities.test_every_power import one_holder_of_each_power
from tests.srd.items.test_every_power import things
from tests.support.battle import Battle
from tests.support.cast import CLASSES
from tests.support.soak import seeds
from tracker.commands.words import quoted
from tracker.errors import Refused
from tracker.game.faults import Fault
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.usables import powers_of
from tracker.rules.creature.profile import profile
from tracker.srd.spells import shipped_spells

OTHERS = """
    add Tor at=A1 init=10 $victim
    add Late init=5 $grunt held=yes
    add Body at=C1 init=4 $grunt
    Body -99
    react all never
    start alert
"""
AIMS = ["", "It", "Tor", "Late", "Body", "Tor It Late", "A1", "B2", "AD30", "B2 Tor"]
PLIGHTS = ["", "It holdback"]


def users():
    """Who is added, and the spell that it casts or else the power that it uses: all, if none."""
    for monster, power in one_holder_of_each_power():
        yield f"{quoted(monster)} name=It", None, power
    for thing in things():
        yield f"It hp=90 {thing}", None, ""
    for kind in CLASSES:
        yield f'It hp=90 class="{kind} 20" wis=18 cha=18', None, ""
    for spell in shipped_spells().values():
        yield 'It hp=90 caster="wizard 17"', spell, ""


def deeds(it, spell, power, dice):
    if spell:
        named = {f"cast {quoted(spell.name)}": behaviour_of(spell).choices}
    else:
        powers = (each for each in powers_of(it) if power in ("", each.name))
        named = {f"use {quoted(each.name)}": each.choices for each in powers}
    for deed, choices in named.items():
        for aim in [*AIMS, *(["on=Tor"] if spell else ["origin=B2", "Tor origin=B2"])]:
            choice = f"choice={quoted(dice.choice(list(choices)))}" if choices else ""
            yield f"force It {deed} {aim} {choice}"


def test_a_power_or_spell_with_any_aim_is_done_or_refused(tmp_path):
    everyone, faults, done = list(users()), [], 0
    Random(1).shuffle(everyone)
    for seed in seeds(30):
        who, spell, power = everyone[seed % len(everyone)]
        play = Battle(tmp_path)
        play(f"add {who} at=B2 init=20\n{OTHERS}")
        lines = list(deeds(profile(play.fight, play.id("It")), spell, power, Random(seed)))
        for plight in PLIGHTS:
            play(plight)
            start = play.game.copy.position
            for line in lines:
                try:
                    play.shell.run(line)
                except Refused as refusal:
                    faults += [(who, plight, line)] * isinstance(refusal, Fault)
                while play.game.copy.position > start:
                    done += 1
                    play.game.undo()
        play.game.close()
    assert done and not faults
