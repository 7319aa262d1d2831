import pytest

FIGHT = """
    rolls all rolled
    add Wiz side=party at=E5 init=20 class="wizard 9" int=18 hp=30
    Wiz set items="2 potions of cure light wounds, wand of magic missile, staff of fire, 2 acid"
    add Gar at=H5 init=1 ac=1 hp=200
    add Hob at=P9 init=1 hp=200
    Wiz set possessions="ring of the ram"
    react all never
    start alert
"""


def carried(gm):
    return gm.script("show Wiz")["carries"]


def test_a_potion_takes_two_inputs_and_undoes(gm):
    gm.script(FIGHT + "Wiz -20")
    with gm.budget(2):
        gm.key("Shift+I")
        gm.choose("Potion of cure light wounds")
    assert gm.script("show Wiz")["hp"] > 10
    assert "1 potion of cure light wounds" in carried(gm)
    gm.key("Ctrl+Z")
    assert "2 potions of cure light wounds" in carried(gm)


@pytest.mark.parametrize(
    ("title", "target", "left"),
    [
        ("Wand of magic missile", "Gar", "wand of magic missile (49 charges)"),
        ("Fireball (staff of fire)", "Hob", "staff of fire (49 charges)"),
        ("Ring of the ram: 2", "Gar", "ring of the ram (48 charges)"),
        ("Acid flask", "Gar", "1 acid"),
    ],
)
def test_what_is_aimed_takes_three_inputs(gm, title, target, left):
    gm.script(FIGHT)
    with gm.budget(3):
        gm.key("Shift+I")
        gm.choose(title)
        gm.click(target)
    assert left in carried(gm)
