from tests.support.gm import walk

FIGHT = """
    rolls all rolled
    add Imp at=E5 init=20 side=party powers="hex 1/day"
    add Tor at=H5 init=10 $fighter side=foes feats="Power Attack"
    start alert
"""


def test_a_power_is_pointed_at_a_creature_from_its_owners_menu(gm):
    gm.script(FIGHT)
    gm.right_click("Imp")
    gm.choose("Powers", "Hex…")
    gm.click("Tor")
    assert "hex: 0 of 1 left" in gm.script("show Imp")["powers"]


def test_a_creature_is_offered_only_the_feats_that_it_has(gm):
    def offered(name):
        titles = {title for path, _ in walk(gm.right_click(name)) for title in path}
        gm.key("Escape")
        return {feat for feat in ("Power Attack", "Rapid Shot") if feat in titles}

    gm.script(FIGHT)
    assert offered("Imp") == set()
    assert offered("Tor") == {"Power Attack"}
