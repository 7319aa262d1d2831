import pytest


@pytest.fixture
def mounted(play):
    play("""
        add Steed side=party at=E5 size=large speed=50 init=10
        add Kay at=D5 init=20 $fighter
        add Gar at=Z20 init=1 $grunt
        Kay mount Steed
        start alert
    """)
    return play


def test_a_rider_moves_at_the_mounts_speed_and_takes_it_along(mounted):
    mounted("""
        Kay move O5
        show Steed => at=O5
        Kay move Y5
        show Steed => at=Y5
        undo
        show Steed => at=O5
    """)


def test_a_mount_takes_its_rider_along_and_a_slowed_one_slows_it(mounted):
    mounted("""
        next
        Steed move J5
        show Kay => at=J5
        Steed entangled
        next
        next
        Kay move U5 => refused
        Kay move T5
    """)


def test_a_rider_reaches_from_the_whole_of_the_mounts_space(mounted):
    mounted("Gar place G6\ndistance Kay Gar => feet=5")


@pytest.mark.parametrize("end", ["Kay dismount", "Steed remove", "Steed holdback", "Steed -99"])
def test_a_rider_that_is_set_down_goes_on_alone(mounted, end):
    mounted(f"{end}\nshow Kay => effects-=mounted")
    (kay,) = (it for it in mounted.game.fight.records().values() if str(it) == "Kay")
    assert not kay.carried_by


def test_only_a_larger_creature_beside_it_is_mounted(play):
    play("""
        add Kay at=D5 $fighter
        add Tor at=E5 $fighter
        add Steed side=party at=M5 size=large
        Kay mount Tor => refused
        Kay mount Steed => refused
    """)
