def test_several_roll_a_check_against_a_dc(play):
    play("""
        add Tor side=party skills="listen 4" str=16
        add Bob side=party skills="move silently 2"
        dice 11 11
        Tor,Bob check listen 15 => total=15 passed=Tor
        dice 10
        Bob check move silently => total=12 passed=
        dice 10
        Tor check strength 14 => total=13 passed=
        Tor check zzz => refused
    """)
