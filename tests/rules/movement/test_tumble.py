def test_tumbling_past_three_foes_is_dc_15_17_and_19(play, duel):
    duel("Hob at=D5 init=5 $grunt", "Vex at=E4 init=1 $grunt", tor="tumble=9")
    play("""
        dice 6 8 9
        Tor tumble E6 E7 => log~"DC 15" log~"DC 17" log~"DC 19" offers="Vex opportunity"
    """)


def test_tumbling_is_at_half_speed_or_ten_harder(play, duel):
    duel(tor="tumble=9")
    play("""
        Tor tumble E12 => refused 30 ft
        dice 15
        Tor tumble E12 fast surface=2 => log~"= 14 against DC 17"
    """)


def test_it_needs_training_and_light_armor(play, duel):
    duel(tor="armor=heavy")
    play("Tor tumble E7 => refused not trained\nTor tumble E7 => refused armor")


def test_going_through_is_dc_25_and_failure_stops_outside_and_provokes(play, duel):
    duel(tor="tumble=9")
    play("""
        dice 15
        Tor tumble F5 G5 => offers="Gar opportunity" log~"DC 25"
        go
        show Tor => at=E5
        dice 16
        Tor tumble F5 G5 => offers=
        show Tor => at=G5
    """)


def test_an_evaded_foe_keeps_its_opportunity_against_a_second_move(play, duel):
    duel(tor="tumble=9")
    play('dice 15\nTor tumble F4\nTor move H2 => offers+="Gar opportunity"')


def test_a_minimum_move_crosses_any_ground_and_provokes(play, duel):
    duel(tor="speed=0")
    play("""
        terrain difficult D5
        Tor move D5 => refused
        Tor minimummove D5 => offers+="Gar opportunity"
        go
        show Tor => at=D5
    """)


def test_dropping_prone_is_free(play, duel):
    duel()
    play("Tor drop prone => offers=\nshow Tor => conditions=prone\nTor totaldefense full")


def test_climbing_costs_double_and_height_counts_in_reach(play, duel):
    duel(tor="fly=40")
    play("""
        Tor fly 45 => refused 90 ft
        Tor fly 20 => offers="Gar opportunity"
        go
        distance Tor Gar => feet=20
        Tor attack Gar => refused does not reach
        Tor fly 0 K5 => offers=
        show Tor => at=K5 height=0
        Gar fly 10 => refused no fly speed
    """)


def test_a_helpless_flier_falls(play, duel):
    duel(gar="fly=40 height=30")
    reply = play('Gar paralyzed => log~"falls 30 ft"\nshow Gar => height=0')
    assert 12 <= reply["hp"] <= 27


def test_running_outlasts_constitution_only_with_checks(play):
    play("""
        add Tor at=A1 init=20 con=2
        start alert
        Tor run D1 => log!~Constitution
        next
        dice 14
        Tor sprint F1
        Tor sprint H1 => log~"DC 10"
        next
        dice 14
        Tor run K1 => log~"DC 11"
        next
        Tor run N1 => refused out of breath
    """)


def test_a_tiny_creature_provokes_by_stepping_into_a_foes_square(play, duel):
    duel(gar='size=tiny init=30 melee="bite +4 (1d3)"')
    play("""
        Gar attack Tor => refused does not reach
        Gar step E5 => offers="Tor opportunity"
        Gar attack Tor
    """)
