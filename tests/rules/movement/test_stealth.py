"""Hide and Move Silently against Spot and Listen."""

import pytest


@pytest.fixture
def dusk(play):
    play("light shadowy\nreact all never")
    play('add Gar $grunt at=K5 init=20 skills="hide 0, move silently 0"')
    for name, at in (("Tor", "E5"), ("Ann", "E6")):
        play(f'add {name} $fighter at={at} init=1 skills="spot 0, listen 0"')
    return play


def surprised(play):
    return [name for name in ("Tor", "Ann") if play.fight.creature(play.id(name)).surprised]


def test_one_step_settles_who_is_surprised(dusk):
    # At 30 feet, Spot 13 − 3 meets Hide 10 and 12 − 3 does not.
    dusk("dice 10 10 13 1 12 12\nGar sneak\nsees Tor Gar => sees=true\nsees Ann Gar => sees=false")
    assert surprised(dusk) == ["Ann"]
    dusk("undo\nsees Ann Gar => sees=true")
    assert surprised(dusk) == []


def test_hearing_puts_on_guard_but_shows_nobody(dusk):
    dusk("dice 10 10 1 13 1 1\nGar sneak")
    assert surprised(dusk) == ["Ann"]
    assert not dusk.fight.in_sight(dusk.fight.creature(dusk.id("Gar")))


def test_nobody_hides_in_plain_view_or_from_darkvision(dusk):
    dusk("Ann set senses=darkvision\ndice 20 20 1 1 1 1\nGar sneak")
    assert surprised(dusk) == ["Tor"]
    dusk("Tor light sunrod\nTor light off\nsees Tor Gar => sees=true")


def test_scent_and_a_foe_in_the_open_put_on_guard(dusk):
    dusk("Ann set senses=scent\ndice 20 20 1 1 1 1\nGar sneak")
    assert surprised(dusk) == ["Tor"]
    dusk("add Hob $grunt at=A1\ndice 20 20 1 1 1 1\nGar sneak")
    assert surprised(dusk) == []


def test_the_first_attack_is_unseen_and_ends_the_hiding(dusk):
    dusk('Gar set melee="axe +5 (1d8)"\nGar place F5\ndice 20 20 1 1 1 1\nGar sneak\nstart')
    dusk('odds Gar Tor => attack=7\ndice 15 90 1\nGar attack Tor => log~"15 + 7"')
    dusk("odds Gar Tor => attack=5")
    assert dusk.fight.in_sight(dusk.fight.creature(dusk.id("Gar")))


def test_size_and_noisy_ground_count(dusk):
    dusk("paint undergrowth B9\nadd Pip size=small dex=10 at=B9\ndice 10 10 1 1 1 1")
    dusk('Pip sneak => log~"Hide check 10 + 4 = 14, Move Silently check 10 − 2 = 8"')


def test_looking_again_is_a_move_action(dusk):
    dusk("start alert\ndice 10 10 1 1 1 1\nGar sneak\nTor init 5\nnext")
    dusk("dice 13 1\nTor look around\nsees Tor Gar => sees=true\nsees Ann Gar => sees=false")
