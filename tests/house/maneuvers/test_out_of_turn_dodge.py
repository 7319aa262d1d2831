DODGED = "start alert\ndice 1\nTor attack Gar\nGar dodge\ngo"


def test_it_counts_against_everyone(play, duel):
    duel("Tee at=F4 init=1 $fighter", start=DODGED)
    play("odds Tee Gar => ac=19")


def test_the_skipped_turn_still_ticks_timers_and_refills_the_pool(play, duel):
    duel("Tee at=F4 init=1 $fighter", start=DODGED)
    play("""
        dice 1
        Tor attack Gar
        Gar quickdodge
        go
        show Gar => opportunities=0 immediate=false
        next
        show => turn=Tee order=Tor,Gar,Tee
        show Gar => opportunities=1 immediate=true
        Tee move F3 => offers="Gar opportunity"
    """)


def test_the_dying_still_roll_on_a_skipped_turn(play, duel):
    duel(start=DODGED)
    play("""
        Gar -33
        dice 50
        next
        show Gar => hp=-4
    """)


def test_a_second_dodge_extends_the_bonus_and_does_not_double_it(play, duel):
    duel(start=DODGED)
    play("""
        next
        dice 1
        Tor attack Gar
        Gar dodge
        go
        odds Tor Gar => ac=19
        next
        show => turn=Tor round=3
        odds Tor Gar => ac=19
        next
        odds Tor Gar => ac=15
    """)


def test_on_ones_own_turn_it_skips_the_next_turn_and_cannot_be_repeated_meanwhile(play, duel):
    duel("Hob at=D5 init=5 $grunt")
    play("""
        dice 1 1
        Tor move E4 E3
        Gar opportunity
        Tor dodge
        go
        show Tor => at=E3 immediate=false
        next
        show Tor => immediate=true
        force Gar attack Tor => offers="Tor quickdodge"
        next
        next
        show => turn=Gar round=2
    """)


def test_a_delay_is_lost(play, duel):
    duel()
    play("""
        Tor delay
        Gar attack Tor
        Tor dodge
        go
        Tor act => refused not delaying
    """)


def test_a_readied_action_is_lost(play, duel):
    duel()
    play("""
        Tor ready casts
        next
        dice 1
        Gar attack Tor
        Tor dodge
        go
        show Tor => effects!~read
    """)


def test_with_a_quick_dodge_from_the_pool_it_makes_six(play, duel):
    duel()
    play("""
        dice 11
        Tor attack Gar
        Gar dodge
        Gar quickdodge => log~"against AC 21"
    """)
