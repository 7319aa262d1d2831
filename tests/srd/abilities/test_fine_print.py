import pytest

from tracker.importers.bestiary import shipped
from tracker.rules.creature.profile import profile
from tracker.rules.space.eyes import eyesight


def test_an_elder_earth_elemental_slams_twice():
    assert [len(each) for each in shipped()["elder earth elemental"].routines] == [2]


def test_a_unicorns_horn_is_a_magic_weapon(play):
    play("""
        add unicorn name=It at=E5 init=20
        add Tor at=G5 init=1 side=party hp=50 ac=1 dr=10/magic
        start alert
        odds It Tor => attack=11 damage=8
        dice 10 2
        It attack Tor horn
        go
        show Tor => hp=40
    """)


@pytest.mark.parametrize(
    ("name", "dark", "dim"),
    [("giant ant worker", 60, 1), ("owlbear", 60, 2), ("huge viper", 0, 2), ("troll", 90, 2)],
)
def test_a_creature_has_the_eyes_of_its_type(play, name, dark, dim):
    play(f'add "{name}" name=It at=E5')
    eyes = eyesight(profile(play.fight, play.id("It")))
    assert (eyes.dark, eyes.dim) == (dark, dim)


def test_a_belker_flies_at_50_feet_as_smoke(play):
    play('add belker name=It at=E5 init=20\nstart alert\nIt use "smoke form"')
    assert profile(play.fight, play.id("It")).fly_speed == 50


def test_a_chimeras_breath_follows_its_head(play):
    play("""
        add "blue-headed chimera" name=It at=E5 init=20
        add Tor init=1 resist="electricity 5" at=M5 side=party hp=200 ref=-30
        react all never
        start alert
        dice 12 5
        It use "breath weapon" Tor
        show Tor => hp=193
    """)
