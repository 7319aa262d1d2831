import pytest


@pytest.mark.parametrize(("bab", "most"), [(0, 4), (1, 4), (6, 6), (11, 10), (16, 16)])
def test_the_cap_is_the_base_attack_bonus_or_four(play, duel, bab, most):
    duel(tor=f"bab={bab}")
    play(f"""
        Tor defensively {most + 2} => refused at most
        Tor defensively {most - 1} => refused steps of 2
        Tor defensively {most}
        odds Gar Tor => ac={18 + most // 2}
    """)


def test_two_for_one_is_open_to_everyone(play, duel):
    duel(tor="bab=0")
    play("""
        Tor defensively 2
        odds Gar Tor => ac=19
    """)


def test_it_is_for_melee_but_the_penalty_reaches_later_shots(play, duel):
    duel("Bow at=A9 init=30 $archer", tor='ranged="longbow +8/+3 (1d8)"')
    play("""
        Bow defensively 2 => refused melee
        next
        Tor defensively 4
        Tor attack Gar longbow => refused melee
        odds Tor Gar longbow => attack=4
    """)


@pytest.mark.parametrize(("keys", "ac"), [("", 25), ('ranks="tumble 5"', 26)])
def test_it_stacks_with_combat_expertise(play, duel, keys, ac):
    duel(tor=f'feats="Combat Expertise" {keys}')
    play(f"""
        Tor defensively 4
        Tor expertise 5
        odds Tor Gar => attack=0
        odds Gar Tor => ac={ac}
    """)


@pytest.mark.parametrize(
    ("keys", "penalty", "ac"), [("tumble=7", 4, 21), ("tumble=7", 2, 19), ("tumble=6", 4, 20)]
)
def test_five_ranks_of_tumble_add_one_from_minus_four(play, duel, keys, penalty, ac):
    duel(tor=keys)
    play(f"""
        Tor defensively {penalty}
        odds Gar Tor => ac={ac}
    """)


def test_the_bonus_goes_with_the_dexterity_bonus(play, duel):
    duel()
    play("""
        Tor defensively 4
        Gar invisible
        odds Gar Tor => ac=16
    """)
