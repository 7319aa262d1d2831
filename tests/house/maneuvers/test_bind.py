import pytest

BOUND = "start alert\ndice 15 5\nTor bind Gar weapon\ngo"


def test_damage_from_the_attack_of_opportunity_does_not_foil_it(play, duel):
    duel()
    play("""
        dice 15 4 15 5
        Tor bind Gar weapon
        Gar opportunity
        go
        show Tor => hp=34 bound=weapon
    """)


def test_improved_sunder_adds_nothing_to_the_roll_and_a_failure_has_no_counter(play, duel):
    duel(tor='feats="Improved Sunder"')
    play("""
        dice 5 11
        Tor bind Gar weapon => offers=
        show Gar => bound=
        show Tor => bound=
    """)


def test_it_replaces_one_attack_at_that_attacks_bonus(play, duel):
    duel()
    play("""
        dice 1 10 11
        Tor attack Gar
        go
        Tor bind Gar weapon
        go => log~"10 + 4 = 14"
        Tor attack Gar => refused
    """)


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        ("", 14),
        ('melee="dagger +4 (1d4)"', 10),
        ('melee="greataxe +4 (1d12)"', 18),
        ('melee=""', 10),
    ],
)
def test_a_light_weapon_takes_four_and_a_shield_is_defended_with_the_best_weapon(
    play, duel, keys, total
):
    duel(gar=keys, tor='feats="Improved Sunder"')
    play(f"""
        dice 1 10
        Tor bind Gar shield => log~"against 10" log~" {total}."
    """)


def test_a_bow_is_defended_with_a_melee_roll(play, duel):
    duel(gar='melee="" ranged="longbow +12 (1d8)"')
    play("""
        dice 10 10
        Tor bind Gar weapon
        go
        show Gar => bound=weapon
        next
        Gar attack Tor => refused bound
        dice 10 10
        Gar breakbind => log~"10 + 8 = 18"
    """)


def test_a_shield_can_bind_and_then_gives_no_bonus(play, duel):
    duel()
    play("""
        dice 15 5
        Tor bind Gar weapon withshield
        go
        show Tor => bound=shield threatens+=F5
        odds Gar Tor => ac=16
    """)


def test_it_can_end_a_charge(play, duel):
    duel(gar="at=H5")
    play("""
        dice 5 12
        Tor charge Gar bind weapon
        go
        show Gar => bound=weapon
    """)


def test_it_can_be_an_attack_of_opportunity(play, duel):
    duel()
    play("""
        next
        dice 15 5
        Gar move F4
        Tor opportunity bind shield
        go
        show Gar => bound=shield
    """)


def test_a_bind_made_as_the_foe_leaves_holds_it_where_it_is(play, duel):
    duel()
    play("""
        next
        dice 15 5
        Gar move G5 H5
        Tor opportunity bind weapon
        go
        show Gar => bound=weapon at=F5
    """)


def test_the_binders_weapon_neither_flanks_nor_engages(play, duel):
    duel("Tee at=G5 init=15 $fighter", start=BOUND)
    play("""
        odds Tee Gar => flanking=false
        Tor engage Gar => refused bound
    """)


def test_other_weapons_work_and_the_bind_holds(play, duel):
    duel(tor='melee="longsword +9/+4 (1d8+3) or dagger +9/+4 (1d4+3)"', start=BOUND)
    play("""
        dice 15 2
        Tor attack Gar dagger
        go
        show Gar => hp=25 bound=weapon
    """)


def test_neither_may_leave_reach_but_both_may_circle(play, duel):
    duel(start=BOUND)
    play("""
        Tor step D5 => refused reach
        Tor step E4
        next
        Gar step G5 => refused reach
        Gar step F4
        show Gar => bound=weapon
    """)


@pytest.mark.parametrize(
    "event", ["Gar place H5", "Tor dazed", "Gar -35", "Gar panicked", "wall F1 F9"]
)
def test_it_outlasts_turns_and_ends_when_either_is_parted_or_out_of_action(play, duel, event):
    duel(start=BOUND)
    play(f"""
        next
        next
        show Tor => bound=weapon
        {event}
        show Tor => bound=
    """)


def test_breaking_free_can_be_tried_with_each_attack_and_provokes_nothing(play, duel):
    duel("Tee at=F4 init=1 $fighter", gar='bab=6 melee="battleaxe +8/+3 (1d8)"', start=BOUND)
    play("""
        next
        dice 2 10 18 10
        Gar breakbind => offers=
        show Gar => bound=weapon
        Gar breakbind => log~"18 + 3 = 21"
        show Gar => bound=
        Gar attack Tor => refused
    """)


def test_only_the_binder_releases_and_only_on_its_turn(play, duel):
    duel(start=BOUND)
    play("""
        next
        Tor release => refused turn
        Gar release => refused
    """)


@pytest.mark.parametrize("attack", ["bite +4 (1d6)", ""])
def test_natural_weapons_and_fists_cannot_be_bound(play, duel, attack):
    duel(gar=f'melee="{attack}" shield=0')
    play("""
        Tor bind Gar weapon => refused no weapon
        Tor bind Gar shield => refused no shield
    """)
