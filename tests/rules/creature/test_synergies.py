def test_five_ranks_help_a_skill_that_has_no_printed_total(play):
    play("""
        add Pip at=E5 ranks="tumble 5, jump 5, bluff 5, sense motive 5, handle animal 4"
        dice 10 10 10 10
        Pip check tumble => log~"10 + 7 = 17"
        Pip check diplomacy => log~"10 + 4 = 14"
        Pip check ride => log!~+
        Pip set skills="tumble 7"
        Pip check tumble => log~"10 + 7 = 17"
    """)


def test_armor_counts_once_against_hiding(play):
    play("""
        add Tor side=party at=E5 wears="breastplate"
        add Gar at=K5
        dice 10 10 1 1
        Tor sneak => log~"Hide check 10 − 4 = 6"
    """)
