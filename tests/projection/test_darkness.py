"""Players get what the party perceives."""

import pytest

from tests.support.sharing import Stream, players_data, players_items, players_log
from tracker.display import scene


def names(play):
    return sorted(token.label for token in players_items(play.game, scene.Token))


def markers(play):
    return [each.square for each in players_items(play.game, scene.Marker)]


@pytest.fixture(params=["fog off", "fog sight", "fog hand\nfog lift A1:Z20"])
def night(play, request):
    play("light dark\nreact all never\nadd Tor $fighter at=E5 init=1")
    play(f"add Gar $grunt at=T5 init=9 speed=90\n{request.param}")
    return play


def test_a_foe_shows_only_while_somebody_sees_it(night):
    stream = Stream(night.game)
    for line, seen in (
        ("Tor light torch", False),
        ("Gar light candle", True),
        ("Gar light off", False),
        ("Tor place L5", True),
        ("undo", False),
        ('Tor set senses="darkvision 90"', True),
        ("Tor blinded", False),
        ("undo", True),
        ("Tor set senses=scent", False),
        ("light bright S4:U6", True),
    ):
        night(line)
        assert names(night) == ["Gar", "Tor"][not seen :], line
        assert stream.data() == Stream(night.game).data(), line


def test_a_slide_begins_where_the_light_does(night):
    night("Gar set senses=darkvision\nTor light torch\nlight candle T5\nstart alert")
    stream = Stream(night.game)
    stream.show(True)
    night("Gar move H5")
    (slide,) = stream.beat.slides
    assert max(x for x, _ in slide.path) == 12


def test_players_are_not_told_how_far_a_foe_came_out_of_the_dark(night, tmp_path):
    night("Gar set senses=darkvision\nTor light torch\nstart alert\nGar move H5")
    assert "Gar moves to H5." in players_log(night.game, tmp_path)


def test_a_foe_that_is_located_is_only_a_marker(night):
    night('Tor set senses="blindsense 30"\nGar place H5')
    assert (names(night), markers(night)) == (["Tor"], [(7, 4)])
    assert "Gar" not in str(players_data(night.game))
    night("Tor place A20")
    assert markers(night) == []


def test_a_blow_from_the_dark_gives_a_square_and_no_name(night):
    night("Gar set senses=darkvision\nGar place F5\nstart alert\ndice 19 1\nGar attack Tor")
    assert markers(night) == [(5, 4)]
    assert "Gar" not in str(players_data(night.game))
    night("Gar move G5")
    assert markers(night) == []


def test_a_light_behind_a_wall_reaches_no_player(play):
    play("light dark\nroom J2:N6\nadd Tor $fighter at=E5\nTor light torch")
    before = players_data(play.game)
    play("light torch K3\nadd Gar $grunt at=L4\nGar light sunrod")
    assert players_data(play.game) == before


def test_a_cloud_hides_a_foe_on_a_bright_map(play):
    play('add Wiz side=party class="wizard 5" int=16 at=A5\nadd Gar $grunt at=P5')
    play('Wiz cast "fog cloud" P5')
    assert names(play) == ["Wiz"]
    play("Wiz place O5")
    assert names(play) == ["Gar", "Wiz"]


def test_an_invisible_foe_shows_while_a_hero_can_see_it(play):
    play('add Tor $fighter at=A5 senses="blindsight 30"\nadd Gar $grunt at=P5\nGar invisible')
    for line, seen in (("Tor place B5", 0), ("Tor place M5", 1), ("Tor place A5", 0)):
        play(line)
        assert len(names(play)) == 1 + seen, line
    play("Gar reveal\nTor place B5")
    assert names(play) == ["Gar", "Tor"]
