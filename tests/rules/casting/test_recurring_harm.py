def test_regeneration_and_fast_healing_go_on_as_time_is_passed(play):
    play("""
        add troll at=E5
        add Tor at=M5 $fighter fasthealing=2
        Troll -80 slashing
        Tor -30
        show Troll => conditions+=unconscious
        elapse 10 rounds
        show Troll => nonlethal=30 conditions-=unconscious
        show Tor => hp=30
    """)


def test_lava_burns_a_round_at_a_time_and_holds_up_a_longer_wait(play):
    play("""
        paint lava A1:D4
        add Tor at=B2 $fighter
        dice 10 2
        start alert
        elapse 1 minute => refused "every round"
        dice 5
        elapse 1 round
        show Tor => hp=33
    """)


def test_a_hero_who_has_gone_under_holds_up_a_wait_unless_it_breathes_water(play):
    play("""
        paint "deep water" A1:D4
        add Tor at=B2 init=5 $fighter caster="cleric 5" wis=16
        start alert
        dice 1
        next => log~"goes under"
        elapse 1 minute => refused "every round (under water)"
        Tor place M5
        force Tor cast "water breathing" Tor
        dice 1
        Tor place B2
        next => log~"goes under"
        elapse 1 minute
    """)


def test_a_foe_that_the_gm_has_called_dying_stabilises_once(play):
    play("""
        add Tor at=E5 $fighter
        add Gar at=F5 $grunt hp=900
        Gar dying
    """)
    assert play("camp")["log"].count("Gar is stable.") == 1
    play("show Gar => conditions-=dying")
