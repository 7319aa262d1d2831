"""Dropping a token on a foe: what it will do is shown first, and a swap costs its action."""

import pytest

from tests.support.gm import entries
from tracker.gm.kit.options import Option
from tracker.gm.kit.run_action import carry_out
from tracker.rules.attacks.make_attack import MakeAttack


@pytest.fixture
def rogue(gm):
    """Vex holds two blades and has a bow stowed. Near can be charged, and Far cannot."""

    def begin(keys=""):
        gm.script(f"""
            add Vex at=C5 init=20 side=party hp=30 bab=6 {keys} \
melee="rapier +7/+2 (1d6) and short sword +7 (1d6)" ranged="shortbow +9/+4 (1d6)"
            add Near at=H5 init=10 $grunt
            add Far at=W9 init=5 $grunt
            rolls all rolled
            react all never
            start alert
            dice 15 4 15 4
            show Vex => holding#=2
        """)
        return gm

    return begin


def test_a_foe_that_can_be_charged_is_charged_with_the_blades_in_hand(rogue):
    gm = rogue()
    with gm.dragging("Vex", "Near"):
        assert gm.notice.startswith("Charge · 20 ft") and "rapier" in gm.notice
    gm.script("show Vex => at=G5 holding+=rapier")


def test_a_swap_is_shown_first_costs_a_move_action_and_is_one_step(rogue):
    gm = rogue()
    with gm.dragging("Vex", "Far"):
        assert gm.notice.startswith("Drops rapier and short sword, draws shortbow (move action)")
    gm.script("""
        show Vex => holding=shortbow
        show Far => hp=26
        Vex attack Far => refused full-round
        Vex move C7 => refused
    """)
    gm.key("Ctrl+Z")
    gm.script("show Vex => holding+=rapier holding-=shortbow")


def test_with_no_move_action_left_it_is_objected_to(rogue):
    gm = rogue()
    gm.script("Vex sheathe rapier")
    gm.drag("Vex", "Far")
    assert "no move action to spare" in gm.notice
    gm.script("show Far => hp=30")


def test_quick_draw_makes_it_free_even_in_the_middle_of_a_full_attack(rogue):
    gm = rogue('feats="Quick Draw"')
    gm.script("Near place D5\nVex attack Near")
    with gm.dragging("Vex", "Far"):
        assert "(free action), then shortbow +2" in gm.notice  # +4, and −2 for the range
    assert "15 + 2 = 17" in "\n".join(each.text for each in gm.game.copy.log())


def test_the_attack_key_asks_before_it_changes_weapons(rogue):
    gm = rogue()
    gm.hover("B2")
    gm.hover("Far")
    gm.key("A")
    assert "draws shortbow (move action)" in gm.notice
    gm.script("show Far => hp=30")
    gm.key("F")
    gm.script("show Far => hp=26")


def test_the_menus_pay_for_the_swap_too(rogue):
    gm = rogue()
    assert "Draw and attack with shortbow" in entries(gm.right_click("Far"))
    gm.choose("Attack", "Draw shortbow")
    gm.script("show Far => hp=26\nVex move C7 => refused")


def test_a_command_that_names_the_weapon_swaps_to_it_for_nothing(rogue):
    rogue().script("Vex attack Far shortbow\nshow Far => hp=26\nVex move C7")


def test_an_attack_that_is_begun_from_the_panel_pays_as_well(rogue):
    gm = rogue()
    carry_out(gm.desk, Option(MakeAttack, {"actor": gm.desk.current, "weapon": "shortbow"}))
    gm.hover("B2")
    gm.hover("Far")
    assert gm.notice.startswith("Drops rapier and short sword")
    gm.click("Far")
    gm.script("show Far => hp=26\nVex move C7 => refused")


def test_players_are_not_shown_the_line_of_a_charge_at_a_hidden_foe(rogue):
    gm, shown = rogue(), []
    gm.script("Near hide")
    gm.window.sharing.consider = shown.append
    with gm.dragging("Vex", "Near"):
        assert gm.notice.startswith("Charge") and shown[-1] is None
        gm.key("Esc")
