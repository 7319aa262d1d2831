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


def test_a_wand_is_in_the_menu_of_one_who_has_no_other_power(gm):
    gm.script("""
        add Ila side=party at=E5 init=9 int=14 class="wizard 1" items="wand of magic missile"
        add Gar at=H5 init=1 $grunt
        rolls all rolled
        start alert
        dice 3
    """)
    gm.right_click("Ila")
    gm.choose("Powers", "Items", "Wand of magic missile")
    gm.click("Gar")
    gm.script("show Gar => hp=26")


def test_only_a_flier_is_offered_flight_and_only_a_larger_neighbour_is_a_mount(gm):
    def moves():
        menu = gm.right_click("Tor")
        found = {path[1:3] for path, _ in walk(menu) if path[0] == "Move"}
        menu.close()
        return found

    gm.script("add Tor at=E5 init=9 $fighter\nadd Odo at=E6 init=1 $fighter\nstart alert")
    assert not {("Fly to a height",), ("Mount",)} & moves()
    gm.script('Tor set fly=30\nadd "heavy horse" name=Nag side=party at=F4 init=1')
    assert {("Fly to a height",), ("Mount", "Nag")} <= moves()
    assert ("Mount", "Odo") not in moves()
