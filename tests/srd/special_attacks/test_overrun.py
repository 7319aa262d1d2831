def test_a_winner_floors_the_foe_and_goes_on_with_both_actions(play, duel):
    duel(tor="at=C5")
    play("""
        dice 15 5
        Tor overrun Gar I5 => offers="Gar opportunity,Gar yield"
        go
        show Tor => at=I5
        show Gar => at=F5 conditions+=prone
        Tor move J5 => refused
    """)


def test_a_foe_that_stands_aside_costs_the_attacker_only_its_move(play, duel):
    duel()
    play("""
        Tor overrun Gar
        Gar yield
        show Tor => at=G5
        Tor attack Gar
    """)


def test_a_loser_stops_short_and_may_be_floored(play, duel):
    duel(tor="at=C5")
    play("""
        dice 2 15 2 15
        Tor overrun Gar
        go
        show Tor => at=E5 conditions+=prone
    """)


def test_improved_overrun_allows_no_standing_aside_but_still_provokes(play, duel):
    duel(tor='feats="Improved Overrun"')
    play('dice 5 5\nTor overrun Gar => offers="Gar opportunity"\ngo => log~"5 + 7 = 12"')


def test_it_uses_what_is_left_of_a_move(play, duel):
    duel(tor="at=A5")
    play("""
        Tor move E5
        Tor overrun Gar H5 => refused 10 ft of movement
        Tor overrun Gar
    """)


def test_it_swerves_when_the_square_beyond_is_taken(play, duel):
    duel("Hob at=G5 init=5")
    play("""
        Tor overrun Gar G5 => refused no way
        Tor overrun Gar
        Gar yield
        show Tor => at=G4
    """)


def test_a_foe_with_its_back_to_a_wall_leaves_no_way_through(play, duel):
    duel()
    play("wall G1 G20\nTor overrun Gar => refused no way through")
