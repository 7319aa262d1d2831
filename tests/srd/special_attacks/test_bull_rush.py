def test_a_narrow_win_pushes_five_feet_and_takes_the_square(play, duel):
    duel()
    play("""
        dice 12 10
        Tor bullrush Gar => offers+="Gar opportunity"
        pass => offers=
        show Gar => at=G5
        show Tor => at=F5
        Tor attack Gar => refused
    """)


def test_22_against_11_pushes_15_feet_if_the_attacker_follows(play, duel):
    duel()
    play("""
        dice 19 9
        Tor bullrush Gar
        Tor follow
        show Gar => at=I5
        show Tor => at=H5
    """)


def test_a_loser_stays_where_it_was_and_dexterity_is_no_defence(play, duel):
    duel(gar="dex=20")
    play("""
        dice 2 10
        Tor bullrush Gar
        go => log~"10 + 2 = 12"
        show Tor => at=E5 conditions=
        show Gar => at=F5
    """)


def test_a_wall_or_a_body_stops_the_push(play, duel):
    duel("Hob at=H5 init=5")
    play("""
        dice 20 1
        Tor bullrush Gar
        pass => offers=
        show Gar => at=G5
        undo
        undo
        wall G1 G9
        dice 20 1
        Tor bullrush Gar
        go => log~nowhere
        show Tor => at=E5
    """)


def test_on_a_charge_it_is_at_two_more_and_the_feat_spares_only_the_defender(play, duel):
    duel("Hob at=F6 init=5 $grunt", tor='at=A5 feats="Improved Bull Rush"')
    play("""
        dice 3 9
        Tor charge Gar bullrush => offers="Hob opportunity"
        go => log~"3 + 9 = 12"
        show Gar => at=G5
        odds Gar Tor => ac=16
    """)


def test_a_bystander_can_hit_the_wrong_one(play, duel):
    duel("Hob at=E4 init=5 $grunt")
    play("""
        dice 25 18 4 1 20
        Tor bullrush Gar
        Hob opportunity
        go
        show Gar => hp=24
        show Tor => hp=40 effects=
    """)


def test_being_pushed_provokes_from_others(play, duel):
    duel("Tee at=F4 init=5 $fighter")
    play('dice 12 10\nTor bullrush Gar\npass => offers="Tee opportunity"')


def test_it_cannot_replace_an_opportunity(play, duel):
    duel()
    play("next\nGar move H5\nTor opportunity bullrush => refused cannot replace")


def test_a_charger_with_long_reach_closes_first(play, duel):
    duel("Ugg at=J5 init=30 $giant side=party")
    play("""
        react all never
        Tor place A1
        dice 2 10
        Ugg charge Gar bullrush
        show Gar => at=E5
        show Ugg => at=F5
    """)
