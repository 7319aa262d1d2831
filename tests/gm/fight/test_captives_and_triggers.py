"""Rare deeds and edits, reached from a creature's menu."""

FIGHT = """
    rolls all rolled
    react all never
    add Tor at=E5 init=20 $fighter caster="wizard 17" int=20
    add Gar at=F5 init=10 hp=200 fort=-30
"""


def test_the_save_against_massive_damage(gm):
    gm.script(FIGHT + "Gar -60\ndice 5")
    gm.right_click("Gar")
    gm.choose("Health", "Save against massive damage")
    assert "dead" in gm.script("show Gar")["conditions"]


def test_tying_and_untying(gm):
    gm.script(FIGHT + "Gar paralyzed 11\nstart alert")
    gm.right_click("Gar")
    gm.choose("Other", "Tie up", "Tie up")
    gm.script("next\nnext\nnext\nnext")
    assert "tied up" in gm.script("show Gar")["effects"]
    gm.right_click("Gar")
    gm.choose("Other", "Untie")
    assert "tied up" not in gm.script("show Gar")["effects"]


def test_shaking_a_fascinated_neighbour(gm):
    gm.script(FIGHT + "Gar fascinated\nstart alert")
    gm.right_click("Gar")
    gm.choose("Other actions", "Wake or shake")
    assert "fascinated" not in gm.script("show Gar")["conditions"]


def test_setting_off_a_contingency(gm):
    gm.script(FIGHT + "Tor cast contingency choice=blur\nelapse")
    gm.right_click("Tor")
    gm.choose("Effect", "Set off contingency")
    assert "blur" in gm.script("show Tor")["effects"]


def test_a_contingent_dimension_door_is_pointed_at_a_square(gm):
    gm.script(FIGHT + 'Tor cast contingency choice="dimension door"\nelapse')
    gm.right_click("Tor")
    gm.choose("Effect", "Set off contingency to a square…")
    gm.click("K9")
    assert gm.script("show Tor")["at"] == "K9"
