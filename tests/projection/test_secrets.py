import pytest

from tests.support.battle import Battle
from tests.support.sharing import Share, players_data, players_items, players_log
from tracker.display import scene
from tracker.display.overlays import Route
from tracker.editing.walls import Build
from tracker.projection.fog_filter import players_overlay

TRIO = "add Tor at=E5 init=20 $fighter\nadd Gar at=K5 init=5 $grunt\n"


@pytest.fixture
def twin(tmp_path):
    return Battle(tmp_path)


def names(play):
    return [row.name for row in players_data(play.game)[0].rows]


@pytest.mark.parametrize(("count", "turns"), [(10, 0), (1, 1), (30, 2)])
def test_the_window_stands_still_through_a_hidden_creatures_turn(qapp, play, count, turns):
    play(f"{TRIO}add Lurker at=H9 init={count} $grunt hidden=yes\nstart alert\nTor shaken 3")
    play("next\n" * turns)
    share = Share(play.game)
    before = share.everything()
    play("next\nshow => turn=Lurker\nLurker move H12\nLurker totaldefense")
    assert share.everything() == before
    play("next")
    assert share.everything() != before


def test_a_monster_under_fog_leaves_the_same_pixels(qapp, play):
    play(f"{TRIO}fog cover G1:P9\nstart alert")
    share = Share(play.game)
    before = share.everything()
    play("add Dragon at=G4 size=huge init=12\nDragon -5\nDragon shaken")
    assert share.everything() == before
    play("fog lift I6")
    assert share.everything()[1] != before[1]
    assert names(play) == ["Tor", "Dragon"]


@pytest.mark.parametrize(
    ("wall", "door"),
    [
        ("wall H2 H9", "door H4 H5 secret"),
        ("wall C2 K10", "door E4 F5 secret"),
        ("wall A1 S10", "door E3 G4 secret"),
        ("room B2:T7", "door P2 R2 secret"),
    ],
)
@pytest.mark.parametrize("fog", ["fog off", "fog sight 30"])
def test_a_secret_door_is_the_same_data_and_pixels_as_wall(qapp, play, wall, door, fog):
    play(f"{TRIO}{wall}\n{fog}")
    share = Share(play.game)
    before = share.everything()
    play(door)
    assert share.everything() == before


def test_a_secret_door_in_a_crooked_wall_keeps_its_bends(play):
    cave = (1.0, 3.2), (3.3, 3.05), (3.5, 2.93), (3.8, 3.1), (7.0, 2.9)
    play.game.act(Build(piece="wall", points=cave))
    before = players_data(play.game)
    play("add Tor at=D2 hidden=yes\ndoor D4 E4 secret")
    assert players_data(play.game) == before
    play("portal open D3\npath Tor D5 => feet=15")


def test_a_secret_door_in_a_gap_joins_the_wall_on_both_sides(play, twin):
    play("wall H2 H4\nwall H9 H5\ndoor H4 H5 secret")
    twin("wall H2 H9")
    assert players_data(play.game) == players_data(twin.game)
    play("portal open H4")
    assert players_items(play.game, scene.Door) == [scene.Door((7, 3), (7, 4), open=True)]


def test_nothing_under_unseen_fog_is_in_the_data(play, twin):
    for each in (play, twin):
        each(f"{TRIO}room C3:G7\nterrain difficult F6\nlabel D4 Hall\nfog sight")
    play("room K9:P12\nwall H5 T5\ndoor K10 K11\nterrain difficult H3:J9\nlabel L10 Vault")
    play("trap pit M11 found\nlow H8 M8\nwindow L9 M9")
    assert players_data(play.game) == players_data(twin.game)
    assert players_items(play.game, scene.Terrain) == [scene.Terrain(((5, 5),))]
    assert [each.text for each in players_items(play.game, scene.Label)] == ["Hall"]


def test_a_door_opened_out_of_sight_stays_as_the_party_left_it(play):
    play(f"{TRIO}wall H1 H31\ndoor H5 H6\nfog sight 20\nTor place A20")
    before = players_data(play.game)
    play("portal open H5")
    assert players_data(play.game) == before
    play("Tor place E5")
    assert [door.open for door in players_items(play.game, scene.Door)] == [True]


def test_a_move_that_waits_only_for_an_unseen_foe_does_not_show_its_pause(qapp, play):
    play(f"{TRIO}add Lurker at=G6 init=1 $grunt hidden=yes\nstart alert")
    share = Share(play.game)
    before = share.everything()
    play('Tor move I5 => offers+="Lurker opportunity"\nshow Tor => at=F5')
    assert share.everything() == before
    assert Share(play.game).everything() == before
    play("go")
    assert share.everything() == Share(play.game).everything() != before


def test_revealing_the_foe_in_the_stop_shows_the_pause(qapp, play):
    play(f"{TRIO}add Lurker at=G6 init=1 $grunt hidden=yes\nstart alert")
    share = Share(play.game)
    play("Tor move I5\nLurker reveal")
    assert share.everything() == Share(play.game).everything()
    assert (5, 4) in [token.square for token in players_items(play.game, scene.Token)]


@pytest.mark.parametrize("secret", ["Lurker hide", "fog cover F4:H6"])
def test_a_party_route_neither_bends_round_an_unseen_foe_nor_warns_of_it(play, secret):
    play(f"{TRIO}add Lurker at=G5 init=1 $grunt\nstart alert\npath Tor I5 => squares-=G5")
    play(f"{secret}\npath Tor I5 => feet=20 provokes#=0 squares+=G5")


def test_a_route_shown_to_players_ends_where_their_map_does(play):
    play("fog cover D1:Z9")
    route = Route(((0, 0), (1, 0), (2, 0), (3, 0), (3, 1)), text="20 ft")
    assert players_overlay(play.fight, route) == Route(((0, 0), (1, 0), (2, 0)))


def test_foes_offers_and_numbers_stay_off_the_screen(play):
    play("add Tor at=E5 init=20 $fighter\nadd Gar at=F5 init=5 $grunt hp=731 ac=87")
    play("add Pal at=G5 init=4 $grunt\nstart alert")
    play('Tor attack Gar => offers+="Pal intervene"')
    play("players => view~attacks view!~intervene view!~dodge\ndice 20 2 4\ngo")
    play('players => view~"for 7" view!~731 view!~724 view!~87')


@pytest.mark.parametrize("start", ["", "start alert"])
def test_hiding_one_of_a_new_group_leaves_no_gap_in_its_numbers(play, start):
    play(f'add Tor at=A1 init=20 $fighter\n{start}\nadd 3 Orc at=K5 init=3\n"Orc 2" hide')
    assert names(play) == ["Tor", "Orc 1", "Orc 2"]


def test_creatures_are_numbered_as_the_party_meets_them(play):
    play("add Orc at=T5\nadd Orc at=T15\nadd Orc at=D15\nadd Tor at=A1 $fighter\nfog sight 30")
    play("start alert\nTor place C14")
    assert set(names(play)) == {"Tor", "Orc"}


def test_a_foe_that_turns_invisible_leaves_the_players_map(play):
    play(f"{TRIO}Gar invisible\nTor invisible")
    assert names(play) == ["Tor"]
    play("Gar reveal")
    assert names(play) == ["Tor", "Gar"]


def test_a_hidden_member_of_the_party_lifts_no_fog(play, twin):
    for each in (play, twin):
        each(f"{TRIO}fog sight 10")
    play("add Spy at=T20 $fighter hidden=yes")
    assert players_data(play.game) == players_data(twin.game)


@pytest.mark.parametrize(
    "secret", ["Gar hide", "Gar invisible", "fog cover K5", "fog sight 10", "Gar set alias=Man"]
)
def test_what_was_logged_while_setting_a_creature_up_goes_when_it_becomes_a_secret(play, secret):
    play(f"{TRIO}Gar prone\nGar -3\nplayers => view~gar\n{secret}\nstart alert")
    play("players => view!~gar")


def test_a_disguise_does_not_count_among_its_kind(play):
    play("add Orc at=C3 alias=Stranger\nadd Orc at=D3")
    assert names(play) == ["Stranger", "Orc"]


def test_hiding_a_creature_that_has_acted_takes_it_out_of_the_last_result(play):
    play("""
        add Gar at=F5 init=20 $grunt
        add Tor at=E5 init=10 $fighter
        start alert
        dice 2
        Gar attack Tor
        next
        players => view~"gar misses"
        Gar hide
        players => view!~gar
    """)


@pytest.mark.parametrize(
    "late",
    [
        "room K7:P12\n{}\nfog sight 60",
        "fog sight 60\n{}\nroom K7:P12",
        "{}\nfog hand\nfog lift E5",
        "{}\nfog cover K7:P12",
        "fog cover Z1\n{}\nfog cover K7:P12",
        "fog cover Z1\n{}\nPriest place Z1",
    ],
)
def test_fog_that_comes_after_a_ritual_has_begun_acts_as_hiding_does(play, twin, tmp_path, late):
    for each, script in ((play, late), (twin, "{}\nPriest hide")):
        each('add Tor at=E5 init=20 $fighter\nadd Priest at=M9 init=3 caster="wizard 9"')
        each("start alert\n" + script.format("force Priest ritual fireball enlarge"))
    assert players_data(play.game)[0] == players_data(twin.game)[0]
    assert players_log(play.game, tmp_path) == players_log(twin.game, tmp_path)
    assert "ritual" not in players_log(play.game, tmp_path) + str(players_data(play.game)[0])


@pytest.mark.parametrize("act", ["portal closed H5", "Tor move A5"])
def test_a_foe_that_is_lost_from_sight_in_play_stays_in_their_log(play, tmp_path, act):
    play(f"{TRIO}wall H1 H31\ndoor H5 H6 open\nfog sight 35\nstart alert\nGar -3\n{act}")
    assert names(play) == ["Tor"]
    assert "Gar takes 3" in players_log(play.game, tmp_path)


def test_a_bridge_does_not_tell_whether_it_goes_on_under_the_fog(qapp, play, twin):
    for each, squares in ((play, "O3:R3"), (twin, "N3:P3")):
        each(f"new 30x9\nfog hand\nprop bridge {squares}\nfog lift O1:P9")
    assert players_data(play.game) == players_data(twin.game)
    share = Share(play.game)
    play("fog lift Q1:Q9")
    props = {it.square: it.joins for it in players_items(play.game, scene.Prop)}
    assert set(props[15, 2]) == {"east", "west"}
    assert share.window.picture() == Share(play.game).window.picture()
