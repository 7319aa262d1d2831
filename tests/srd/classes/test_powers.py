"""What the planner and the players are told of class features."""

import pytest

from tests.support.sharing import players_data
from tracker.importers.character import CLASSES
from tracker.rules.casting.usables import forecast_of, powers_of
from tracker.rules.creature.left_to_gm import not_applied
from tracker.rules.creature.profile import profile


def forecast(play, user, name, target):
    it, other = (profile(play.fight, play.id(each)) for each in (user, target))
    power = next(each for each in powers_of(it) if each.name == name)
    return forecast_of(play.fight, it, power, other)


def test_a_paladins_powers_have_forecasts(play):
    play("""
        add Pal side=party at=E5 class="paladin 7" cha=14
        add Tor side=party at=E6 hp=30
        add Wight at=F5
        Tor -5
    """)
    assert forecast(play, "Pal", "smite evil", "Wight").damage == 7
    assert forecast(play, "Pal", "smite evil", "Tor").damage == 0
    assert forecast(play, "Pal", "lay on hands", "Tor").healing == 5
    assert forecast(play, "Pal", "lay on hands", "Wight").damage == 14
    # As a cleric of 4th level it needs a check of 10 for 4 Hit Dice, so 8 on the die.
    assert forecast(play, "Pal", "turn undead", "Wight").harm == 13 / 20
    assert forecast(play, "Pal", "turn undead", "Tor").harm == 0


@pytest.mark.parametrize("name", sorted(CLASSES))
def test_every_power_of_every_level_can_be_listed_and_forecast(play, name):
    for level in range(1, 21):
        play(f'new 20x20\nadd Ann at=E5 class="{name} {level}" cha=14\nadd Wight side=party at=F5')
        it = profile(play.fight, play.id("Ann"))
        assert all(has.feature for has in it.features), not_applied(it)
        for power in powers_of(it):
            assert 0 <= forecast(play, "Ann", power.name, "Wight").harm <= 1


def test_players_are_not_told_of_a_foes_class_features(play):
    play("""
        add Tor at=A1 init=1 $fighter
        add Ann at=E5 init=20 class="cleric 5 / bard 2 / paladin 1" alignment=NE
        Ann set domains="luck, strength"
        add Bones at=F5 init=2 type=undead con=- hd=1d12
        add Cat at=E6 init=3 qualities="familiar of ann"
        Ann use "good fortune"
        Ann use "feat of strength"
        Ann use "declare smite evil"
        dice 15 6
        Ann use "bolster undead"
        Ann use "inspire courage"
        start alert
    """)
    shown = str(players_data(play.game)).lower()
    words = ("fortune", "strength", "smite", "bolster", "bardic", "courage", "familiar")
    assert [word for word in words if word in shown] == []
