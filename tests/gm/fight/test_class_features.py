PARTY = """
    rolls all rolled
    add Pal side=party at=E5 init=20 class="paladin 10" cha=16 melee=longsword
    add Dru side=party at=C5 init=15 class="druid 9"
    add Wolf at=C7 init=5
    add Wight at=F5 init=1 ac=1 hp=200
    react all never
    start alert
"""


def test_a_smite_takes_three_inputs(gm):
    gm.script(PARTY)
    with gm.budget(3):
        gm.key("Shift+V")
        gm.choose("Smite evil…")
        gm.click("Wight")
    assert "smite evil: 2 of 3 left" in gm.script("show Pal")["powers"]


def test_hands_are_laid_on_for_what_is_needed(gm):
    gm.script(PARTY + "Pal -7")
    with gm.budget(3):
        gm.key("Shift+V")
        gm.choose("Lay on hands…")
        gm.click("Pal")
    assert "lay on hands: 23 of 30 left" in gm.script("show Pal")["powers"]


def test_an_animal_is_given_its_master_by_mouse(gm):
    gm.script(PARTY)
    gm.right_click("Wolf")
    gm.choose("GM", "Make a companion of", "Companion…")
    gm.click("Dru")
    assert gm.script("show Wolf")["max_hp"] == 52
