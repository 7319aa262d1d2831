"""Wards, forms and spells on weapons, cast from the window."""

import pytest


@pytest.fixture
def table(gm):
    gm.script("""
        new 20x14
        react all never
        add Ran at=E5 side=party class="wizard 20" int=30
        add Tor at=E6 $fighter type=humanoid hd=8d10 melee="longsword or dagger"
        add Gar at=F6 $grunt alignment=CE
    """)
    gm.click("Ran")
    return gm


def cast(gm, name, choice=""):
    gm.key("V")
    gm.enter(name)
    gm.activate()
    if choice:
        gm.window.tools.tool.choice.setCurrentText(choice)


def test_a_magic_circle_goes_with_the_creature_that_is_clicked(table):
    cast(table, "magic circle against evil")
    table.click("Tor")
    table.script("Tor place M10\nGar place N10\nodds Gar Tor => ac=20")


@pytest.mark.parametrize(
    ("spell", "choice", "shown"),
    [
        ("polymorph", "troll", "size=large"),
        ("keen edge", "dagger", 'effects="keen edge (dagger)"'),
        ("align weapon", "good dagger", 'effects="align weapon (dagger)"'),
        ("spell immunity", "slow", 'effects="spell immunity (slow)"'),
    ],
)
def test_a_choice_is_typed_above_the_map(table, spell, choice, shown):
    cast(table, spell, choice)
    table.click("Tor")
    table.script(f"show Tor => {shown}")
