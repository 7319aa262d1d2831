"""Typed damage that may have been one blow."""


def test_the_gm_is_told_and_calls_for_the_save(play):
    play("""
        add Gar hp=200
        Gar -60 => log~"massive damage"
        show Gar => hp=140 conditions-=dead
        dice 15
        Gar massive
        show Gar => conditions-=dead
        dice 14
        Gar massive
        show Gar => conditions+=dead
    """)


def test_nothing_is_said_where_no_save_could_follow(play):
    play("""
        add Gar hp=200
        add Bones hp=200 type=undead
        add Rat hp=5
        Gar -49 => log!~massive
        Bones -60 => log!~massive
        Rat -60 => log!~massive
        Bones massive => refused
    """)
