HOB = "Hob at=C5 init=25 $grunt"
DISREGARDED = "start alert\nHob step D5\nTor disregard Gar\ngo"
EMPTY_POOL = "start alert\ndice 2\nforce Tor attack Gar\nGar quickdodge\ngo"


def test_either_or_both_may_be_disregarded_at_no_cost(play, duel):
    duel(HOB)
    play("""
        Hob step D5 => offers="Tor disregard Gar,Tor disregard Hob"
        Tor disregard Gar
        Tor disregard Hob => offers="Hob opportunity"
        go
        odds Gar Tor => ac=16
        odds Hob Tor => ac=16
        show Tor => opportunities=1 immediate=true
    """)


def test_a_flanker_with_an_empty_pool_gets_no_attack_but_dexterity_is_still_lost(play, duel):
    duel(HOB, start=EMPTY_POOL)
    play("""
        Hob step D5
        Tor disregard Gar => offers-="Gar opportunity"
        go
        odds Gar Tor => ac=16
    """)


def test_a_switch_keeps_dexterity_against_a_flanker_with_an_empty_pool(play, duel):
    duel(HOB, start=EMPTY_POOL)
    play("""
        switch disregard-keeps-dex on
        Hob step D5
        Tor disregard Gar
        Tor disregard Hob
        go
        odds Gar Tor => ac=18
        odds Hob Tor => ac=16
    """)


def test_it_provokes_once_for_each_decision(play, duel):
    duel(HOB, start=DISREGARDED)
    play("""
        next => offers=
        Tor not disregard Gar => offers=
        show Tor => flanked_by=Gar,Hob
        Tor disregard Gar => offers+="Gar opportunity"
    """)


def test_a_later_change_waits_for_ones_own_turn(play, duel):
    duel(HOB)
    play("""
        Hob step D5
        pass
        Tor disregard Gar => refused turn
        next
        Tor disregard Gar
        go
        Tor disregard Hob
    """)


def test_the_one_who_walks_into_a_flank_chooses_too(play, duel):
    duel("Hob at=D3 init=5 $grunt")
    play('Tor step E4 => offers+="Tor disregard Hob"')


def test_drawing_a_weapon_can_complete_a_flank(play, duel):
    duel('Hob at=D5 init=25 melee="glaive +4 (1d10) or battleaxe +4 (1d8)"')
    play("""
        show Tor => flanked_by=
        Hob attack Tor battleaxe => offers+="Tor disregard Hob"
    """)


def test_an_unseen_flanker_is_disregarded_and_gets_its_attack(play, duel):
    duel(HOB)
    play("""
        Gar invisible
        Hob step D5 => offers="Gar opportunity"
        go
        odds Hob Tor => flanking=false
        odds Gar Tor => flanking=false
    """)


def test_the_blind_are_never_flanked(play, duel):
    duel("Hob at=D5 init=5 $grunt")
    play("""
        Tor blinded
        show Tor => flanked_by=
    """)


def test_the_provoked_attack_meets_no_dodge_and_may_be_a_sneak_attack_despite_uncanny_dodge(
    play, duel
):
    duel(HOB, tor='dodge=1 qualities="uncanny dodge"', gar="sneak=1")
    play("""
        Hob step D5
        Tor disregard Gar
        dice 11 4 5
        Gar opportunity => offers-="Tor quickdodge"
        go
        show Tor => hp=29
    """)


def test_other_pairs_still_flank(play, duel):
    duel(HOB, "Vex at=E4 init=3 $grunt", "Zed at=E6 init=2 $grunt", start=DISREGARDED)
    play("show Tor => flanked_by=Vex,Zed")


def test_it_ends_when_that_foe_stops_threatening(play, duel):
    duel(HOB, start=DISREGARDED)
    play("""
        Gar place G5
        Gar place F5
        odds Gar Tor => ac=18 flanking=true
    """)


def test_a_foe_hidden_from_the_party_is_a_flanker_that_it_cannot_see(play, duel):
    duel(f"{HOB} at=D5", gar="at=G5 init=30 hidden=yes")
    play("""
        Gar step F5 => offers="Gar opportunity"
        go
        odds Hob Tor => flanking=false
        Gar reveal
        odds Hob Tor => flanking=true
    """)
