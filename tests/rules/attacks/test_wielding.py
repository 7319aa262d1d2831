ARMS = 'melee="longsword +9/+4 (1d8+3) or dagger +9/+4 (1d4+3) or greataxe +9/+4 (1d12+4)"'


def test_drawing_is_a_move_action_that_needs_a_free_hand(play, duel):
    duel(tor=ARMS)
    play("""
        Tor draw greataxe => refused hands are full
        Tor draw dagger => offers=
        show Tor => holding=longsword,dagger
        Tor totaldefense full => refused
    """)


def test_drawing_is_free_on_the_move(play, duel):
    duel(tor=f"{ARMS} at=B5")
    play("Tor move E5\nTor draw dagger\nTor attack Gar")


def test_a_sheathed_weapon_comes_back_when_named_but_a_dropped_one_does_not(play, duel):
    duel(tor=ARMS)
    play("""
        Tor sheathe => offers="Gar opportunity"
        dice 1
        Tor attack Gar longsword
        Tor drop longsword
        next
        next
        Tor attack Gar longsword => refused on the ground
        Tor place A1
        Tor pickup longsword => refused out of Tor’s reach
        force Tor attack Gar longsword
        odds Tor Gar => weapon=longsword
        Tor pickup => refused no such weapon
    """)


def test_the_stunned_drop_what_they_hold_and_a_foe_can_take_it(play, duel):
    duel()
    play("""
        Gar stunned 1
        Tor pickup
        Gar not stunned
        next
        Gar attack Tor battleaxe => refused another’s hands
    """)


def test_swapping_weapons_does_not_slip_a_bind(play, duel):
    duel(gar='melee="battleaxe +4 (1d8+2) or dagger +4 (1d4+2)"')
    play("""
        dice 20 1
        Tor bind Gar weapon
        next
        Gar attack Tor dagger
        go
        show Gar => bound=weapon
    """)


def test_a_shot_is_lost_with_the_bow_that_an_opportunity_knocks_away(play, duel):
    duel("Bow at=F4 init=30 $archer", gar='feats="Improved Disarm"')
    play("""
        dice 20 1
        Bow attack Gar
        Gar opportunity disarm
        pass => offers= log~"drops the longbow" log!~misses log!~hits
    """)


def test_a_weapon_listed_for_both_uses_is_thrown_at_a_target_out_of_reach(play, duel):
    duel("Hob at=J5 init=1 $grunt", tor='melee="dagger +9 (1d4+3)" ranged="dagger +8 (1d4+3)"')
    play("""
        odds Tor Gar dagger => attack=9
        odds Tor Hob dagger => attack=4
        Tor attack Hob dagger => offers+="Gar opportunity"
    """)


def test_a_whip_reaches_fifteen_feet_provokes_and_threatens_nothing(play, duel):
    duel("Hob at=E8 init=2 $grunt", "Vex at=A5 init=1 $grunt", tor='melee="whip +9/+4 (1d3+3)"')
    play("""
        show Tor => threatens=
        Tor attack Vex => refused reach
        Tor attack Hob => offers+="Gar opportunity"
        Tor trip Hob => offers+="Gar opportunity"
    """)
