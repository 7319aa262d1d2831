import pytest

POLEARM = 'melee="glaive +9 (1d10+3) or 2 claws +8 (1d6+2)"'


@pytest.mark.parametrize("verb", ["attack", "engage", "driveback"])
def test_with_no_weapon_named_a_natural_one_serves_where_the_usual_cannot_reach(play, duel, verb):
    duel(tor=POLEARM)
    play(f"Tor {verb} Gar glaive => refused reach\nTor {verb} Gar\nshow Tor => holding=glaive")


def test_a_bearded_devil_claws_a_foe_beside_it_and_keeps_its_glaive_for_one_further_off(play):
    play(f"""
        add Tor at=E5 init=1 $fighter
        add Tee at=H5 init=2 $fighter
        add "Bearded devil" at=F5 init=20 {POLEARM}
        start alert
        odds Bearded Tor => weapon=claw
        odds Bearded Tee => weapon=glaive
        Bearded attack Tor
    """)


def test_the_second_attack_goes_on_with_the_routine_of_the_weapon_that_reached(play, duel):
    duel(tor=POLEARM)
    play("""
        react all never
        dice 15 1 15 1
        Tor attack Gar => "log~for 3"
        Tor attack Gar => "log~for 3"
        Tor attack Gar => refused no attack left
    """)


def test_a_stowed_weapon_is_drawn_only_when_it_is_named(play, duel):
    duel(tor='melee="glaive +9 (1d10+3) or longsword +9 (1d8+2)"')
    play("Tor attack Gar => refused glaive does not reach\nTor attack Gar longsword")


def test_a_charge_is_made_in_melee_with_a_weapon_that_could_be_thrown(play, duel):
    duel(tor='melee="spear +9 (1d8+3)" ranged="spear +8 (1d8+2)"')
    play("Gar place K5\nTor charge Gar attack spear\ngo\nshow Tor => at=J5")
