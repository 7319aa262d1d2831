def test_two_attacks_given_up_can_go_to_one_attack_each(play, duel):
    duel(tor="$master")
    play("""
        Tor quickaim 1
        odds Tor Gar => attack=22
        dice 1 1
        Tor attack Gar
        go
        Tor quickaim 1
        odds Tor Gar => attack=17
        Tor attack Gar
        go
        Tor attack Gar => refused no attack left
    """)


def test_two_declarations_before_one_roll_add_up(play, duel):
    duel(tor="$master")
    play("""
        Tor quickaim 1
        Tor quickaim 1
        odds Tor Gar => attack=24
    """)


def test_it_commits_to_the_full_attack_and_leaves_the_guard_up(play, duel):
    duel()
    play("""
        Tor quickaim 1
        Tor move E4 => refused
        odds Gar Tor => ac=18
    """)


def test_it_needs_a_full_attack_with_one_to_spare(play, duel):
    duel()
    play("""
        Tor quickaim 0 => refused
        Tor quickaim 2 => refused keep one
        Tor move E4
        Tor quickaim 1 => refused full attack
    """)


def test_nothing_carries_over(play, duel):
    duel()
    play("""
        Tor quickaim 1
        next
        odds Tor Gar => attack=9
    """)
