def test_it_is_a_critical_hit_and_then_a_save_against_death(play, duel):
    duel()
    play("""
        Tor coupdegrace Gar => refused not helpless
        Gar paralyzed
        dice 8 19
        Tor coupdegrace Gar => log~"DC 24"
        show Gar => hp=16 conditions+=dead
    """)


def test_it_provokes_takes_the_whole_turn_and_can_be_survived(play, duel):
    duel("Hob at=D5 init=5 $grunt", tor="sneak=1")
    play("""
        Gar paralyzed
        dice 2 3 20
        Tor coupdegrace Gar => offers+="Hob opportunity"
        go
        show Gar => hp=19 conditions-=dead
        Tor move E4 => refused
    """)


def test_it_does_not_work_on_the_undead(play, duel):
    duel(gar="type=undead")
    play("Gar helpless\nTor coupdegrace Gar => refused immune")


def test_a_blow_that_regenerates_cannot_kill(play, duel):
    duel(gar="regeneration=5 bypass=fire")
    play("Gar helpless\ndice 16\nTor coupdegrace Gar => log!~Fortitude\nshow Gar => nonlethal=22")
