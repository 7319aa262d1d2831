def test_a_disarmed_weapon_lies_on_the_ground_until_it_is_picked_up(play, duel):
    duel()
    play("""
        dice 10 10
        Tor disarm Gar => offers+="Gar opportunity"
        go => log~"drops the battleaxe"
        show Gar => holding= threatens=
        next
        Gar attack Tor battleaxe => refused on the ground at F5
        Gar draw => refused
        odds Gar Tor => weapon="unarmed strike"
        Gar pickup => offers+="Tor opportunity"
        go
        odds Gar Tor => weapon=battleaxe
        Gar attack Tor
    """)


def test_damage_from_the_opportunity_spoils_it_but_not_damage_to_an_intervener(play, duel):
    duel("Tee at=D5 init=5 $fighter")
    play("""
        dice 18 4
        Tor disarm Gar
        Gar opportunity
        go => log~spoiled
        show Gar => holding=battleaxe
        dice 18 4 20 1
        Tor disarm Gar
        Gar opportunity
        Tee intervene
        go
        show Gar => holding=
    """)


def test_two_hands_and_size_count_and_a_loss_invites_a_counter(play, duel):
    duel(gar="$giant")
    play("""
        dice 10 10 10 10
        Tor disarm Gar
        pass => log~"10 + 9 = 19 against 10 + 16 = 26" offers=
        show Tor => holding=
    """)


def test_improved_disarm_adds_four_and_risks_nothing(play, duel):
    duel(tor='feats="Improved Disarm"')
    play("""
        dice 1 20
        Tor disarm Gar => offers= log~"1 + 13 = 14"
    """)


def test_a_bow_is_defended_at_minus_four(play, duel):
    duel("Bow at=D5 init=1 $archer side=foes")
    play("""
        dice 10 10
        Tor disarm Bow => log~"against 10." log~"drops the longbow"
    """)


def test_bare_hands_snatch_the_weapon_which_can_be_snatched_back(play, duel):
    duel()
    play("""
        dice 20 1
        Tor disarm Gar unarmed
        go => log~"20 + 5 = 25" log~snatches
        next
        Gar pickup => refused
        dice 20 1
        Gar disarm Tor captured
        go
        Gar draw battleaxe
        show Gar => holding=battleaxe
    """)


def test_a_snatched_weapon_falls_when_its_taker_is_removed(play, duel):
    duel()
    play("""
        dice 20 1
        Tor disarm Gar unarmed
        go
        Tor remove
        Gar pickup => log~"picks up"
    """)


def test_claws_cannot_be_disarmed(play, duel):
    duel(gar='melee="2 claws +4 (1d4+2)"')
    play("force Tor disarm Gar => refused holds nothing")


def test_players_do_not_learn_the_enchantment_of_a_dropped_weapon(play, duel):
    duel(gar='melee="+2 flaming longsword +6 (1d8+4)"')
    play("""
        dice 20 1
        Tor disarm Gar
        go
        players => view~longsword view!~flaming
    """)
