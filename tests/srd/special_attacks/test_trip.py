FLAIL = 'melee="flail +9/+4 (1d8+3)"'


def test_the_touch_ignores_armor_and_a_miss_ends_the_trip(play, duel):
    duel()
    play("""
        dice 1
        Tor trip Gar
        go => log~misses log~"touch AC 11"
        dice 7 20 1
        Tor trip Gar
        go => log~"7 + 4 = 11"
        show Gar => conditions+=prone
        Tor trip Gar => refused no attack left
    """)


def test_the_defender_uses_the_better_of_strength_and_dexterity_with_size_and_stability(play, duel):
    duel(gar="size=large dex=18 qualities=stability")
    play("""
        dice 15 10 10
        Tor trip Gar
        go => log~"10 + 3 = 13 against 10 + 12 = 22"
    """)


def test_a_foe_two_sizes_larger_cannot_be_tripped(play, duel):
    duel(gar="size=huge")
    play("Tor trip Gar => refused too big")


def test_a_lost_trip_is_countered_unasked_with_the_trippers_die_still_first(play, duel):
    duel()
    play("""
        dice 15 2 18 3 15
        Tor trip Gar
        go
        show Tor => conditions+=prone
    """)


def test_a_tripping_weapon_does_not_provoke_and_can_be_dropped_to_stay_up(play, duel):
    duel(tor=FLAIL)
    play("""
        dice 15 2 18 3 15
        Tor trip Gar => offers-="Gar opportunity"
        pass => offers="Tor letgo"
        Tor letgo
        show Tor => conditions= holding= threatens=
    """)


def test_improved_trip_adds_four_and_follows_with_the_attack_that_it_used(play, duel):
    duel(tor='feats="Improved Trip"')
    play("""
        dice 10 7 11 2 5 # 14 against 13, then 11 against a prone AC of 11
        Tor trip Gar => offers-="Gar opportunity"
        go
        show Gar => conditions+=prone hp=22
        odds Tor Gar => attack=4
    """)


def test_a_longspear_does_not_lend_its_reach_to_a_bare_handed_trip(play):
    play("""
        add Pike at=E5 init=20 $pikeman
        add Gar at=G5 init=10 $grunt
        start alert
        Pike trip Gar => refused does not reach
        Gar place F5
        Pike trip Gar
    """)


def test_a_mover_tripped_by_an_opportunity_falls_where_it_stood(play, duel):
    duel(tor=FLAIL)
    play("""
        next
        dice 15 18 2
        Gar move G5 H5
        Tor opportunity trip
        go
        show Gar => at=F5 conditions+=prone
    """)


def test_a_foe_tripped_as_it_stands_gets_up_anyway(play, duel):
    duel(tor=FLAIL)
    play("""
        Gar prone
        next
        dice 15 18 2
        Gar stand
        Tor opportunity trip
        go
        show Gar => conditions=
    """)


def test_a_wolf_trips_by_itself_after_a_hit_and_risks_no_counter(play):
    play("""
        new 20x20
        add Wolf at=F5 init=20
        add Tor at=E5 init=10 $fighter
        react Tor never
        start alert
        dice 19 3 18 2
        Wolf attack Tor => offers=
        show Tor => conditions+=prone
    """)
