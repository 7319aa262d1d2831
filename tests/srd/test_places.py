"""Each ground and prop, with the SRD's figure."""

import pytest

from tracker.grid.squares import Square, square_named
from tracker.model.creature import Creature
from tracker.model.places import Drawing, Paint, Prop
from tracker.rules.creature.profile import profile
from tracker.rules.movement.routes import Going
from tracker.rules.space.fog import explored
from tracker.rules.space.land import describe, land


@pytest.fixture
def on(play):
    """Tor at C5 acts first, on a map that these lines paint."""

    def begin(scenery, tor="", gar="at=T20"):
        play(f"{scenery}\nadd Tor $fighter at=C5 init=20 {tor}\nadd Gar $grunt init=1 {gar}")
        play("react all never\nstart alert")
        return play

    return begin


def route(play, *squares):
    going = Going(play.fight, profile(play.fight, play.id("Tor")))
    return going.through([square_named(each) for each in squares])


@pytest.mark.parametrize(
    ("line", "feet"),
    [
        *((f"paint {each} D5", 5) for each in ("grass", "road", "stone", "wood", "sand", "raised")),
        *((f"paint {each} D5", 10) for each in ("snow", "water", "rubble", "undergrowth", "ice")),
        ("paint deep water D5", 20),
        *((f"prop {each} D5", 10) for each in ("table", "crate", "altar", "brazier")),
        *((f"prop {each} D5", 5) for each in ("tree", "stairs")),
        ("paint deep water D5\nprop bridge D5", 5),
        ("paint rubble D5\npaint road D5", 5),
    ],
)
def test_the_cost_of_a_square_is_planned_and_paid(on, line, feet):
    play = on(line)
    assert route(play, "D5").feet == feet
    play(f'Tor move D5 => log~"moves {feet} ft"')


def test_a_flier_and_a_swimmer_pay_nothing(on):
    play = on("paint deep water D1:F30", "speed=30 fly=30")
    play("Tor set height=10")
    assert route(play, "G5").feet == 20
    play('add Shark at=E9 size=medium speeds="swim 60"')
    shark = profile(play.fight, play.id("Shark"))
    assert Going(play.fight, shark).through([Square(4, 12)]).feet == 20


def test_rough_ground_allows_no_step_or_charge(on):
    on("paint rubble D1:D30", gar="at=H5")(
        "Tor step D5 => refused hampered\nTor charge Gar => refused"
    )


@pytest.mark.parametrize(
    ("scenery", "fields"),
    [
        ("", "ac=15 miss_chance=0"),
        ("prop tree H5", "ac=17"),
        ("prop pillar G5", "cover=4"),
        ("prop boulder G5", "cover=4"),
        ("prop crate G5", "ac=19"),
        ("prop crate G5\nprop tree H5", "ac=19"),
        ("prop crate D5", "ac=15"),
        ("paint deep water H5", "ac=19"),
        ("paint undergrowth H5", "ac=15 miss_chance=20"),
    ],
)
def test_cover_and_concealment(on, scenery, fields):
    play = on(scenery, gar="at=H5")
    play(
        "add Bow $archer at=C4 init=30"
        if "pillar" in scenery or "boulder" in scenery
        else "Tor remove\nadd Bow $archer at=C5 init=30"
    )
    play(f"odds Bow Gar => {fields}")


def test_a_tree_helps_a_reflex_save(on):
    play = on("prop tree C5", "ref=0")
    play("dice 6 13\nblast burst 5 C5 damage=1d6 save=reflex dc=14\nshow Tor => hp=37")


def test_a_pillar_bars_the_way_and_is_seen_through_fog(on):
    play = on("prop pillar D5 J5\nwall J1 J30")
    assert square_named("D5") not in route(play, "E5").squares
    play("Tor move D5 => refused\nfog sight\nprop boulder C5 => refused in the way")
    assert explored(play.fight, 3, 4)
    assert not explored(play.fight, 9, 4)


@pytest.mark.parametrize(
    ("scenery", "attack"),
    [("", 9), ("paint raised C5", 10), ("prop stairs C5", 10), ("prop table C5", 10)],
)
def test_higher_ground(on, scenery, attack):
    on(scenery, gar="at=D5")(f"odds Tor Gar => attack={attack}\nodds Gar Tor => attack=4")


def test_a_high_ledge_is_out_of_reach(on):
    on("paint raised C5 feet=15", gar="at=D5")("Tor attack Gar => refused reach")


def test_being_pushed_over_an_edge(on):
    play = on("paint chasm E1:G30 feet=30", gar="at=D5")
    play('dice 20 1 9\nTor bullrush Gar => log~"Gar falls 30 ft"\ngo')
    play("show Gar => at=E5 hp=21\nshow Tor => hp=40")
    assert play.fight.creature(play.id("Gar")).floor == -30
    play("undo\nundo")


def test_nobody_is_pushed_up_a_cliff(on):
    play = on("paint raised E1:G30 feet=10", gar="at=D5")
    play("dice 20 1\nTor bullrush Gar\nshow Gar => at=D5")


def test_routes_take_the_bridge_and_the_stairs_and_keep_off_lava(on):
    play = on("paint chasm E1:E30\nprop bridge E8\npaint raised H1:K30 feet=10\nprop stairs G3")
    assert {"E8", "G3"} <= set(map(str, route(play, "I5").squares))
    play("paint lava B7:C7")
    assert not {"B7", "C7"} & set(map(str, route(play, "C9").squares))


def test_walking_off_an_edge_needs_the_gms_word(on):
    play = on("paint raised A1:C30 feet=20")
    play("Tor move D5 => refused fall 20 ft\ndice 7\nforce Tor move D5\nshow Tor => hp=33")


def test_climbing_goes_a_quarter_of_its_speed_at_a_time(on):
    play = on("paint raised D1:F30 feet=10")
    play("dice 12\nTor move D5\nshow Tor => at=C5\ndice 12\nTor move D5\nshow Tor => at=D5")


def test_a_failed_climb_gets_nowhere(on):
    play = on("paint raised D1:F30 feet=10")
    play("dice 11\nTor move D5\ndice 12\nTor move D5\nshow Tor => at=C5")


def test_a_flier_that_is_brought_down_over_a_chasm_falls_to_its_bottom(on):
    play = on("paint chasm H5 feet=20", gar="at=H5 fly=30 height=10")
    play('Gar paralyzed => log~"falls 30 ft"')


def test_deep_water_breaks_a_fall(on):
    play = on("paint raised A1:C30 feet=50\npaint deep water D1:H30")
    play("dice 6 6\nforce Tor move D5\nshow Tor => hp=34 nonlethal=6")


@pytest.mark.parametrize(
    ("die", "at", "under"), [(7, "D5", False), (6, "C5", False), (2, "C5", True)]
)
def test_swimming(on, die, at, under):
    play = on("paint deep water")
    log = play(f"dice {die}\nTor move D5")["log"]
    play(f"show Tor => at={at}")
    assert ("Tor goes under." in log) == under
    assert not any("Swim" in line for line in play("next")["log"])


def test_the_helpless_drown(on):
    play = on("paint deep water C5", "con=1")
    play("Tor paralyzed")
    log = [line for _ in range(14) for line in play("dice 1\nnext")["log"]]
    assert [line for line in log if "drown" in line] == ["Tor begins to drown.", "Tor drowns."]


@pytest.mark.parametrize(("die", "at", "prone"), [(8, "G5", "-"), (7, "D5", "-"), (3, "D5", "+")])
def test_running_on_ice_takes_a_balance_check(on, die, at, prone):
    play = on("paint ice E1:F30")
    play(f"dice {die}\nTor run G5\nshow Tor => at={at} conditions{prone}=prone")


def test_a_charge_crosses_ice(on):
    play = on("paint ice E1:E30", gar="at=H5")
    play("dice 15 1\nTor charge Gar\nshow Tor => at=G5")


def test_rubble_makes_tumbling_harder(on):
    play = on("paint rubble C5", "tumble=5", "at=D5")
    play('dice 14\nTor tumble B5 => log~"against DC 20"')


def test_lava_burns_once_a_round_and_then_clings(on):
    play = on("paint lava D1:E30")
    play("dice 12 1\nTor move D5 E5 F5\nshow Tor => hp=28")
    play("next\ndice 5\nnext\nshow Tor => hp=23\nnext\nnext\nshow Tor => hp=23")


def test_a_fall_into_lava_is_immersion_and_resistance_is_immunity(on):
    play = on("paint raised A1:C30 feet=10\npaint lava D1:E30", "hp=100")
    play("dice 1 20\nforce Tor move D5\nshow Tor => hp=79")
    play('undo\nTor set resist="fire 5"\ndice 1\nforce Tor move D5\nshow Tor => hp=99')


def floors(play):
    return sum(each.dots().count("s") for each in play.fight.all(Paint)) / 16


def test_rooms_get_floors_as_soon_as_walls_close_them(play):
    play("room B2:D3")
    assert floors(play) == 6
    play("wall H2 L2 L6 H6")
    assert floors(play) == 6
    play("wall H6 H2")
    assert floors(play) == 22
    play("wall P2 T2 P6 P2")
    assert 30 <= floors(play) <= 31
    play("paint wood I3 room\nwall J2 J6\npaint wood Z20 room => refused not in a room")
    assert 14 <= floors(play) <= 15


def test_a_band_runs_through_its_squares_and_off_the_map(play):
    play("paint deep water J1 L15 J30 width=2")
    wet = {y for (x, y), _ in land(play.fight).within(0, 0, 29, 29)}
    assert wet == set(range(30))
    assert describe(play.fight, square_named("L15")).startswith("Deep water: Swim DC 10")


def test_woods_keep_off_the_road_and_are_the_same_each_time(play):
    play("paint road A5:AD6\nprop woods A1:J10")
    trees = play.fight.all(Prop)
    assert len(trees) > 8
    assert not any(tree.square.y in (4, 5) for tree in trees)
    play("undo\nprop woods A1:J10")
    assert set(play.fight.all(Prop)) == set(trees)


def test_the_eraser_takes_lines_and_props_before_paint(play):
    play("paint grass C3\nprop tree C3\npen A3 F3 colour=red\nrub C3")
    assert [play.fight.count(kind) for kind in (Drawing, Prop, Paint)] == [0, 0, 1]
    play("rub C3\nrub C3 => refused no line")
    assert not play.fight.count(Paint)


def test_a_smaller_map_loses_what_falls_off(play):
    play("paint stone\npaint raised Z20\nprop table E5:F5\nresize 5x5\nresize 30x30")
    assert floors(play) == 25
    assert [each.joins for each in play.fight.all(Prop)] == [()]
    assert not land(play.fight).uneven


def test_bad_painting_is_refused_with_its_cause(play):
    play("""
        paint custard A1 => refused custard
        paint grass ZZ99 => refused off the map
        paint grass A1 feet=5 => refused only raised
        paint raised A1 feet=7 => refused steps of 5
        paint road A1 B2 width=0 => refused squares wide
        paint road width=2 => refused name the squares
        pen A1 => refused two different
        prop none A1 => refused no prop
        furnish A1:C3 => refused no empty room
    """)


def test_newcomers_are_put_on_safe_ground_unless_told_otherwise(play):
    play("paint lava\npaint stone A1:C3\nprop pillar C3\nadd 2 orc\nadd Imp at=C3\nadd 2 Eel at=H8")
    grounds = {each.name: describe(play.fight, each.at)[:4] for each in play.fight.all(Creature)}
    assert grounds == {"Orc 1": "", "Orc 2": "", "Imp": "", "Eel 1": "Lava", "Eel 2": "Lava"}


def test_a_climber_in_a_chasm_falls_only_as_far_as_it_has_climbed(play):
    play("""
        add Gar at=C3 hp=90
        paint chasm B2:D4
        force Gar climb 15
        Gar paralyzed => "log~Gar falls 15 ft."
    """)
