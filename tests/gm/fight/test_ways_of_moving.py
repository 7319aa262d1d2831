import pytest

from tracker.model.creature import Creature

PREY = "add Tor at=H7 init=1 side=party hp=200 ac=1"


def begin(gm, monster, *lines):
    for line in (f"add {monster} name=It at=E5 init=20", PREY, "react all never", "start alert"):
        gm.command(line)
    for line in lines:
        gm.command(line)


def it(gm):
    return next(each for each in gm.game.fight.all(Creature) if each.name == "It")


@pytest.mark.parametrize(
    ("monster", "lines", "to"),
    [
        ('"medium earth elemental"', ["wall F1 F31"], "H5"),
        ("shadow", ["wall F1 F31"], "H5"),
        ('"dire badger"', ["wall F1 F31", "It burrow"], "H5"),
        ("crocodile size=medium", ["paint deep water A1:Z6"], "P5"),
        ('"medium monstrous spider"', ["wall A5 Z5", "It climb 10"], "I5"),
    ],
)
def test_each_way_of_moving_is_a_drag(gm, monster, lines, to):
    begin(gm, monster, *lines)
    gm.drag("E5", to)
    assert str(it(gm).at) == to


def test_a_flyby_attack_is_a_drag_an_attack_and_a_drag(gm):
    begin(gm, 'eagle feats="Flyby Attack" height=5 size=medium reach=5 space=5')
    gm.drag("E5", "H6")
    gm.command("It attack Tor")
    gm.drag("H6", "I6")
    assert str(it(gm).at) == "I6"
