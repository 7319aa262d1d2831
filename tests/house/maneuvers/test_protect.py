import pytest

MAGE = "Mage at=G5 init=25 $mage"
DECLARED = "start alert\nMage move G4 F4 E3\nGar opportunity"


def test_a_success_covers_the_movers_whole_round(play, duel):
    duel(MAGE, gar='feats="Combat Reflexes"', start=DECLARED)
    play("""
        dice 10 10
        Tor protect => offers=
        show Mage => at=E3
        Mage move F4 G4 H4 => offers=
        show Gar => opportunities=2
    """)


def test_the_foe_may_use_its_action_on_the_next_opportunity(play, duel):
    duel(MAGE, start=DECLARED)
    play("""
        dice 10 10
        Tor protect
        next
        Tor move D5 => offers="Gar opportunity"
    """)


def test_neither_size_nor_handedness_counts_and_nobody_is_hurt(play, duel):
    duel("Mage at=G4 init=25 $mage", gar="$giant")
    play("""
        Mage move G3 G2
        Gar opportunity
        dice 10 10
        Tor protect => log~"10 + 9 = 19 against 10 + 8 = 18"
        show Gar => hp=60
    """)


@pytest.mark.parametrize("hindrance", ["Tor blinded", "Tor place D5", "Tor set melee=''"])
def test_the_protector_must_threaten_and_see_the_foe(play, duel, hindrance):
    duel(MAGE)
    play(f"""
        {hindrance}
        Mage move H5
        Gar opportunity => offers-="Tor protect"
    """)


def test_nobody_protects_itself(play, duel):
    duel()
    play("""
        Tor move D5
        Gar opportunity => offers-="Tor protect"
    """)


def test_each_protector_may_try_and_none_can_be_protected_against(play, duel):
    duel(MAGE, "Tee at=F6 init=15 $fighter", "Hob at=D5 init=5 $grunt", start=DECLARED)
    play("""
        dice 1 20 20 1
        Tor protect => offers+="Tee protect" offers-="Tor protect" offers-="Hob protect"
        Tee protect
        show Gar => opportunities=1
        show Tor => opportunities=0 immediate=true
    """)


def test_it_costs_the_disabled_a_hit_point(play, duel):
    duel(MAGE, start=DECLARED)
    play("""
        Tor -40
        Tor protect
        show Tor => hp=-1
    """)
