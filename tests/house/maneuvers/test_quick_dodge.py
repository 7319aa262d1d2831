def test_it_covers_the_confirmation(play, duel):
    duel(start="start alert\nnext")
    play("""
        dice 20 15 4
        Gar attack Tor
        Tor quickdodge
        go
        show Tor => hp=34
    """)


def test_it_counts_against_a_touch(play, duel):
    duel(gar='melee="touch +4 melee touch (1d6)"', start="start alert\nnext")
    play("""
        dice 9
        Gar attack Tor
        Tor quickdodge
        go => log~"against touch AC 14"
    """)


def test_it_can_be_used_on_ones_own_turn(play, duel):
    duel()
    play("""
        Tor move D5
        Gar opportunity => offers+="Tor quickdodge"
    """)


def test_combat_reflexes_dodges_several_attacks_but_each_only_once(play, duel):
    duel(tor="bab=11 melee=longsword", gar='dex=14 feats="Combat Reflexes"')
    play("""
        dice 1 1
        Tor attack Gar
        Gar quickdodge
        Gar quickdodge => refused
        go
        Tor attack Gar
        Gar quickdodge
        show Gar => opportunities=1 immediate=true
    """)


def test_it_needs_the_dexterity_bonus(play, duel):
    duel()
    play("""
        Tor invisible
        Tor attack Gar => offers=
    """)
