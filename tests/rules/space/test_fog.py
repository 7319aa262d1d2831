from random import Random

from tests.support.sight import seen_by
from tests.support.soak import seeds
from tracker.grid.squares import Space, Square, square_named
from tracker.model.battlefield import FogChunk
from tracker.rules.space.fog import explored, shown
from tracker.rules.space.ground import ground


def state(play, name):
    square = square_named(name)
    return "shown" if shown(play.fight, *square) else explored(play.fight, *square) and "explored"


def test_ground_passed_on_the_way_is_remembered_and_undo_forgets_it(play):
    play("add Tor at=A5 $fighter\nadd Gar at=F3 $grunt\nroom F2:F4\nerase F5 G5\nwall A5 F5")
    play("wall G5 Z5\nfog sight 10\nreact all never\nstart alert\nforce Tor move M5")
    assert [state(play, each) for each in ("F3", "M6", "H3")] == ["explored", "shown", False]
    play("players => view!~gar\nundo")
    assert not state(play, "F3")


def test_opening_a_door_shows_who_is_behind_it(play):
    play("add Tor at=E5 $fighter\nadd Gar at=H5 $grunt\nroom F3:K8\ndoor F5 F6\nfog sight")
    play("players => view!~gar\nportal open F5\nplayers => view~gar\nportal closed F5")
    play("players => view!~gar")
    assert state(play, "H5") == "explored"


def test_a_blind_member_sees_only_its_own_square(play):
    play("add Tor at=E5 $fighter\nTor blinded\nfog sight")
    assert (state(play, "E5"), state(play, "F5")) == ("shown", False)


def test_a_room_is_lifted_as_far_as_its_doors_even_when_they_are_open(play):
    play("room C3:F6\ndoor G4 G5 open\nfog hand\nfog lift D4 room\nfog chart K9")
    assert [state(play, each) for each in ("C3", "F6", "G4", "K9")] == [
        "shown",
        "shown",
        False,
        "explored",
    ]


def test_covering_a_map_without_fog_covers_only_what_is_painted(play):
    play('fog lift A1 => refused "no fog"\nfog cover P15:R18')
    assert [state(play, each) for each in ("O15", "P15", "R18", "S18")] == [
        "shown",
        False,
        False,
        "shown",
    ]


def test_what_was_painted_open_hides_its_creatures_once_sight_takes_over(play):
    play("add Tor at=A1 $fighter\nadd Gar at=T20 $grunt\nfog cover Z1\nfog off\nfog sight 30")
    play("players => view!~gar")


def test_the_view_kept_step_by_step_is_the_view_worked_out_afresh(play):
    play("add Tor at=O15 $fighter\nadd Ugg at=R18 $giant side=party\nfog sight 40")
    for seed in seeds(40):
        dice = Random(seed)
        a, b = (Square(dice.randrange(8, 24), dice.randrange(n, n + 8)) for n in (8, 16))
        play(dice.choice([f"wall {a} {b}", f"door {a} {b}", f"Tor place {a}", f"Ugg place {b}"]))
        if dice.random() < 0.3:
            play("undo")
        spaces = [
            Space(*play.fight.creature(play.id(n)).at, s) for n, s in (("Tor", 1), ("Ugg", 2))
        ]
        kept = {at for at in Space(0, 0, 30).squares() if shown(play.fight, *at)}
        assert kept == seen_by(ground(play.fight), *spaces, feet=40)


def test_a_step_writes_only_the_chunks_whose_fog_changed(play):
    play("resize 90x90\nadd Tor at=E5 $fighter\nadd Tee at=BZ70 $fighter\nfog sight 20")
    written = []
    play.game.listeners.append(lambda update: written.extend(update.changes.values()))
    play("Tor place F5\nTee -3")
    assert [after.chunk for _, after in written if isinstance(after, FogChunk)] == [(0, 0)]
