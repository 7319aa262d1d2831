"""What lasts goes on, or ends, when its maker has left the map. It never holds up the fight."""

from contextlib import suppress
from random import Random

import pytest

from tests.support.cast import scenes
from tests.support.soak import seeds
from tracker.commands.shell import Shell
from tracker.errors import OffTheMap, Refused
from tracker.game.game import Game
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.zone import SpellArea

TURNS = 12


def attempt(shell, *lines):
    for line in lines:
        try:
            shell.run(line)
        except OffTheMap as refusal:
            pytest.fail(f"{line}: {refusal}")
        except Refused:
            pass


def maker_in(fight):
    lasting = (*fight.all(SpellArea), *fight.all(Effect))
    makers = (each.origin.caster for each in lasting if each.origin)
    return next((fight.creature(id) for id in makers if id and fight.exists(id)), None)


def play_without_its_maker(lines):
    """Whoever's turn it is walks through the first zone."""
    shell = Shell(game := Game(seed=1))
    for line in ("new 30x30", *lines):
        with suppress(Refused):
            shell.run(line)
        if maker := maker_in(game.fight):
            break
    if maker:
        game.queued.clear()
        attempt(shell, "go", "react all never", f'force "{maker.name}" holdback', "start alert")
    for _ in range(TURNS if maker else 0):
        turn = shell.run("show").fields["turn"]
        here = [each for each in game.fight.all(Creature) if each.name == turn and each.at]
        for area in game.fight.all(SpellArea)[:1] if here else ():
            attempt(shell, *(f'force "{turn}" move {square}' for square in area.squares[:1]))
        attempt(shell, "next", "go")
    attempt(shell, "force end", "force elapse 2 hours", "players")
    game.close()
    return bool(maker)


def test_no_battle_is_held_up_by_the_absence_of_a_maker():
    battles = Random(1).sample(scenes(), len(scenes()))
    assert sum(play_without_its_maker(battles[seed % len(battles)]) for seed in seeds(120))


@pytest.mark.parametrize("stored", ["fire", "sound burst", "blade barrier", "flame strike"])
def test_a_glyph_goes_off_without_its_caster(play, stored):
    play(f"""
        add Clr at=E5 wis=20 caster="cleric 13"
        add Tor at=E9 init=5 $fighter hp=200 alignment=CE
        Clr cast "greater glyph of warding" choice="{stored}"
        elapse
        Clr finish E6
        Clr holdback
        start alert
        Tor move E6 => log~"springs a trap"
    """)
