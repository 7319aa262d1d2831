import pytest


def test_a_retreat_spends_the_attack_with_no_roll(play, duel):
    duel()
    play("""
        Tor driveback Gar
        Gar retreat
        Tor follow
        odds Tor Gar => attack=4
        show Gar => hp=30
    """)


@pytest.mark.parametrize(
    ("tor", "gar", "to"),
    [
        ("", "at=F6", "G7"),
        ("$pikeman", "at=G6", "H7"),
        ("", "at=F4 size=large", "G4"),
        ("$giant side=party at=B4", "at=E5", "F5"),
    ],
)
def test_the_way_back_is_the_nearest_of_eight_directions(play, duel, tor, gar, to):
    duel(tor=tor, gar=gar)
    play(f"""
        Tor driveback Gar
        Gar retreat
        show Gar => at={to}
    """)


@pytest.mark.parametrize(
    "hindrance",
    [
        "wall G1 G9",
        "add Hob at=G5 init=1",
        "Gar grappling",
        "Gar checked",
        "Gar prone",
        "Gar dazed",
    ],
)
def test_with_no_way_back_the_foe_faces_the_attack_at_plus_two(play, duel, hindrance):
    duel()
    play(f"""
        react all dodge never
        react all quickdodge never
        react all intervene never
        {hindrance}
        dice 1
        Tor driveback Gar => offers= log~"1 + 11 = 12"
    """)


def test_nobody_retreats_past_a_corner_or_off_the_map(play, duel):
    duel(gar="at=F6")
    play("""
        wall G7 G9
        Tor driveback Gar => offers-="Gar retreat"
        go
        Gar place A1
        Tor place B1
        Tor driveback Gar => offers-="Gar retreat"
    """)


def test_a_bound_foe_cannot_retreat(play, duel):
    duel("Tee at=F4 init=25 $fighter")
    play("""
        dice 15 5
        Tee bind Gar shield
        next
        Tor driveback Gar => offers-="Gar retreat"
    """)


def test_a_full_attack_follows_once_with_its_step_and_the_retreats_go_on(play, duel):
    duel(tor="$master reach=10")
    play("""
        Tor driveback Gar
        Gar retreat
        Tor follow
        Tor driveback Gar
        Gar retreat => offers=
        show Gar => at=H5
        next
        Gar step I5
    """)


@pytest.mark.parametrize(("start", "offers"), [("B5", "Tor follow"), ("E11", "")])
def test_feet_left_from_a_move_pay_for_following(play, duel, start, offers):
    duel(tor=f"at={start}", gar="at=F4")
    play(f"""
        Tor place {start}
        Tor move E5
        Tor driveback Gar
        Gar retreat => offers="{offers}"
    """)


def test_difficult_terrain_allows_the_retreat_and_makes_following_cost_the_move_action(play, duel):
    duel()
    play("""
        terrain difficult F5:G5
        Tor driveback Gar
        Gar retreat
        Tor follow
        show Tor => at=F5
        Tor attack Gar => refused
    """)


@pytest.mark.parametrize(
    ("approach", "offers"), [("", ""), ("Tor place D5\nTor move E5\ngo", "Hob opportunity")]
)
def test_following_provokes_from_others_unless_the_step_pays(play, duel, approach, offers):
    duel()
    play(f"""
        {approach}
        add Hob at=E4 init=1 $grunt
        react all disregard never
        Tor driveback Gar
        Gar retreat
        Tor follow => offers="{offers}"
    """)


def test_a_retreat_triggers_a_third_partys_engage_but_not_the_drivers(play, duel):
    duel("Tee at=E4 init=25 $fighter")
    play("""
        Tee engage Gar
        next
        Tor engage Gar
        Tor driveback Gar
        Gar retreat => offers+="Tee strike" offers-="Tor strike"
    """)


def test_a_foe_that_is_stopped_where_it_stands_leaves_nothing_to_follow(play, duel):
    duel("Tee at=F4 init=15 $fighter", gar="hp=3")
    play("""
        Tor driveback Gar
        Gar retreat
        dice 15 5
        Tee opportunity
        pass => offers=
        show Gar => at=F5
    """)


def test_a_retreat_breaks_a_back_to_back_pair(play, duel):
    duel("Hob at=E6 init=25 $grunt")
    play("""
        Hob backtoback Gar
        next
        Tor driveback Gar
        Gar retreat
        show Hob => back_to_back=
    """)


def test_a_retreat_is_an_aimers_one_move(play, duel):
    duel(gar="init=25")
    play("""
        Gar aim Tor
        next
        Tor driveback Gar
        Gar retreat
        Tor follow
        odds Gar Tor => attack=8
        Tor driveback Gar
        Gar retreat
        odds Gar Tor => attack=4
    """)


def test_it_is_a_melee_attack(play, duel):
    duel("Bow at=F9 init=30 $archer")
    play("Bow driveback Gar => refused melee")
