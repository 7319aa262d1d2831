"""Spells with choices, orders and afflictions, from the GM's window."""

import pytest

from tracker.rules.creature.sides import side_of


@pytest.fixture
def table(gm):
    gm.script("""
        new 20x14
        add Ran at=C5 init=20 side=party hp=30 int=20 cha=50 caster="wizard 17"
        add Tor at=C6 init=15 $fighter
        add Gar at=H5 init=10 $grunt will=-30 ref=-30
        react all never
        start alert
    """)
    return gm


def cast(gm, name):
    gm.key("V")
    gm.enter(name)
    gm.activate()


def test_a_charmed_foe_is_ordered_to_fight_from_its_menu(table):
    gm = table
    with gm.budget(5):
        cast(gm, "charm person")
        gm.click("Gar")
    gm.script('show Gar => effects="charm person"')
    gm.right_click("Gar")
    gm.choose("Other actions", "Give an order", "Give an order")
    gm.enter("10")
    assert side_of(gm.game.fight, gm.game.fight.creature(gm.script.id("Gar"))) == "party"


def test_a_flaming_sphere_is_put_on_a_foe(table):
    gm = table
    with gm.budget(5):
        cast(gm, "flaming sphere")
        gm.click("Gar")
        gm.enter("7")
    gm.script("show Gar => hp=23")


def test_a_disease_is_two_clicks_away(table):
    gm = table
    gm.script("Gar set fort=-30\ndice 1")
    gm.right_click("Gar")
    gm.choose("Health", "Disease", "Mindfire")
    gm.script("show Gar => effects=mindfire")
