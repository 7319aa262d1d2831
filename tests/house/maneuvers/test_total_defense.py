import pytest


@pytest.mark.parametrize(
    ("bab", "standard", "full", "expert"),
    [(1, 4, 4, 4), (6, 5, 7, 9), (11, 7, 11, 11), (16, 10, 16, 16)],
)
def test_the_bonus_is_two_an_attack_and_the_best_defensive_stance(
    play, duel, bab, standard, full, expert
):
    duel(tor=f"bab={bab} melee=longsword")
    play(f"""
        Tor totaldefense
        odds Gar Tor => ac={18 + standard}
        undo
        Tor totaldefense full
        odds Gar Tor => ac={18 + full}
        undo
        Tor set feats="Combat Expertise"
        Tor totaldefense full
        odds Gar Tor => ac={18 + expert}
    """)


@pytest.mark.parametrize(
    "attacks", ["2 claws +9 (1d4) and bite +4 (1d6)", "longsword +7/+2 (1d8) and dagger +7 (1d4)"]
)
def test_a_full_round_counts_every_melee_attack(play, duel, attacks):
    duel(tor=f'melee="{attacks}"', gar="at=A1")
    play("""
        Tor totaldefense full
        odds Gar Tor => breakdowns~'"value": 6, "source": "Total Defense, 3 attacks'
    """)


def test_haste_counts(play, duel):
    duel()
    play("""
        Tor has haste
        Tor totaldefense full
        odds Gar Tor => breakdowns~"3 attacks"
    """)


def test_a_bound_weapon_does_not(play, duel):
    duel()
    play("""
        next
        dice 20 1
        Gar bind Tor weapon
        next
        Tor totaldefense full
        odds Gar Tor => ac=21
    """)


def test_the_standard_form_leaves_a_move_and_both_last_until_the_next_turn(play, duel):
    duel()
    play("""
        Tor totaldefense
        Tor attack Gar => refused
        Tor move E4
        next
        odds Gar Tor => ac=23
        next
        odds Gar Tor => ac=18
    """)


def test_it_forbids_opportunities_and_protect_but_not_dodging_or_intervening(play, duel):
    duel("Mage at=E4 init=15 $mage")
    play("""
        Tor totaldefense
        next
        Mage move D4
        dice 1 1
        Gar opportunity => offers+="Tor intervene" offers-="Tor protect"
        next
        Gar attack Tor => offers+="Tor quickdodge"
        go
        Gar move G5 => offers-="Tor opportunity"
    """)


def test_five_ranks_of_tumble_add_two(play, duel):
    duel(tor='bab=1 ranks="tumble 5"')
    play("""
        Tor totaldefense
        odds Gar Tor => ac=24
    """)
