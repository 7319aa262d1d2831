def test_a_readied_attack_comes_first_and_moves_the_initiative(play, duel):
    duel("Hob at=A1 init=15", gar="at=J5")
    play("""
        Tor ready approaches
        Tor attack Gar => refused
        next
        next
        dice 15 8
        Gar move F5 => offers="Tor readied"
        Tor readied
        go
        show Gar => hp=19
        show => order=Hob,Tor,Gar turn=Gar
        Tor attack Gar => refused not Tor’s turn
        next
        show => round=2 turn=Hob
    """)


def test_any_action_can_be_taken_in_the_middle_of_a_stop_and_survives_a_save(play, duel):
    duel("Mage at=G5 init=5 $mage")
    play("""
        Tor ready other note="if it goes for the mage"
        next
        Gar attack Mage => offers+="Mage quickdodge"
        Tor attack Gar => offers+="Gar quickdodge"
        save $tmp/ready.encounter
        open $tmp/ready.encounter
        dice 20 20 16
        Gar -15
        go
        show Gar => conditions+=dying
        show Mage => hp=25
    """)


def test_a_creature_that_cannot_attack_is_still_given_its_moment(play, duel):
    duel(gar="at=M5")
    play("""
        Tor ready moves Gar
        next
        Gar move L5 K5 => offers="Tor wait"
        Tor move E12 => refused
        Tor run E12 => refused cannot be a readied action
        Tor move E8 => offers=
        show Tor => at=E8 effects=
        show Gar => at=K5
    """)


def test_it_includes_a_step_only_if_unmoved(play, duel):
    duel(gar="at=G5")
    play("""
        Tor ready
        next
        Tor step F5
        Tor step E5 => refused
        Tor attack Gar
        next
        Tor move F4
        go
        Tor ready
        next
        Tor step F5 => refused already moved
    """)


def test_it_lapses_at_the_next_turn_and_used_next_round_replaces_that_turn(play, duel):
    duel()
    play("""
        next
        Gar ready attacks
        next
        next
        show Gar => effects=
        Gar ready attacks
        next
        dice 2 2
        Tor attack Gar => offers+="Gar readied"
        Gar readied
        go
        next
        show => round=4 turn=Gar order=Gar,Tor
    """)


def test_a_set_spear_deals_double_and_a_felled_charger_does_not_attack(play, duel):
    duel(tor="$pikeman", gar="at=L5 hp=10")
    play("""
        Tor ready approaches
        next
        dice 15 8
        Gar charge Tor
        Tor readied
        go => log!~"Gar misses" log!~"Gar hits"
        show Gar => hp=-4 at=G5
    """)


def test_an_action_that_is_interrupted_by_a_killing_blow_does_not_happen(play, duel):
    duel(gar="hp=3")
    play("""
        Tor ready acts
        next
        dice 15 8
        Gar totaldefense
        Tor readied
        go => log!~"total defense"
    """)


def test_players_are_not_told_what_a_foe_waits_for_nor_offered_a_hidden_trigger(play, duel):
    duel("Spy at=A1 init=5 hidden=yes")
    play("""
        Tor ready moves
        next
        Gar ready other note="smash the orb"
        players => view!~orb
        next
        Spy move B2 => offers=
    """)


def test_another_action_spends_what_it_says_and_may_provoke(play, duel):
    duel()
    play("""
        Tor other move provokes "digs out a potion" => offers="Gar opportunity"
        Tor other full-round => refused
        Tor other swift
        Tor other swift => refused
        Tor other standard
        Tor other free
        Tor attack Gar => refused
        Gar other immediate
        show Gar => immediate=false
        Gar other immediate => refused
    """)


def test_another_action_can_take_the_place_of_one_attack(play, duel):
    duel()
    play('Tor other attack "cuts the rope"\nodds Tor Gar => attack=4')


def test_a_readied_blow_can_spoil_a_spell_that_is_cast_defensively(play, duel):
    duel("Mage at=D5 init=15 $mage side=foes")
    play("""
        Tor ready casts
        next
        dice 15 8 2
        Mage cast "magic missile" Tor defensively => offers="Tor readied"
        Tor readied
        go => log~"DC 22"
        show Tor => hp=40
    """)
