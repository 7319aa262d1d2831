"""Light against a brute-force oracle, and what sets it."""

import json
from itertools import pairwise, product
from random import Random

import pytest

from tests.support.battle import Battle, real_data
from tracker.grid.chunks import bit_of, chunk_of, squares_in
from tracker.grid.discs import disc
from tracker.grid.squares import Space, Square, feet_between
from tracker.grid.standing import inner_corners, middle
from tracker.model.battlefield import Door, Wall
from tracker.model.light import Light
from tracker.rules.creature.profile import profile
from tracker.rules.space.ground import ground
from tracker.rules.space.light import light_in_words, lighting
from tracker.rules.space.perception import explained
from tracker.rules.space.sightlines import view_at

RADII = {"torch": (20, 40), "sunrod": (30, 60), "lamp": (15, 30), "candle": (0, 5)}
SIDE = 20


def crosses(a, b, c, d):
    def turn(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


def oracle(fight, ambient, lights, square, times):
    """0 dark, 1 shadowy, 2 bright: every ray from every light is tried against every wall."""
    walls = [leg for it in fight.all(Wall) if it.kind == "wall" for leg in pairwise(it.points)]
    walls += [door.ends for door in fight.all(Door) if not door.open]
    best = ambient.get(square, 0)
    for kind, at in lights.values():
        across, down = sorted((abs(at.x - square.x), abs(at.y - square.y)))
        feet, (bright, shadowy) = 5 * (down + across // 2), RADII[kind]
        level = 2 if bright and feet <= bright * times else int(feet <= shadowy * times)
        flames = [middle(*at), *inner_corners(at, ground(fight).walls_at(at))]
        rays = ((flame, middle(*square)) for flame in flames)
        if level > best and any(not any(crosses(*ray, *wall) for wall in walls) for ray in rays):
            best = level
    return best


@pytest.mark.parametrize("seed", range(8))
def test_light_agrees_with_brute_force_as_a_random_map_changes(tmp_path, seed):
    play, dice, ambient, lights = Battle(tmp_path), Random(seed), {}, {}
    everywhere = [Square(*at) for at in product(range(SIDE), repeat=2)]
    play(f"new {SIDE}x{SIDE}\nlight dark\nadd Tor $fighter at=A1")
    for _ in range(4):
        for _ in range(3):
            one, other = dice.sample(everywhere, 2)
            play(f"{dice.choice(['wall', 'wall', 'window'])} {one} {other}")
        x, y = dice.randrange(1, SIDE), dice.randrange(SIDE - 4)
        play(f"door {Square(x, y)} {Square(x, y + 4)} {dice.choice(['open', '', ''])}")
        at, kind = dice.choice(everywhere), dice.choice(list(RADII))
        play(f"light {kind} {at}")
        lights[at] = kind, at
        at, kind = dice.choice(everywhere), dice.choice(list(RADII))
        play(f"Tor light {kind}\nTor place {at}")
        lights["Tor"] = kind, play.fight.creature(play.id("Tor")).at
        (x, y), level = dice.choice(everywhere), dice.randrange(3)
        corner = Square(max(0, x - 4), max(0, y - 3))
        play(f"light {['dark', 'shadowy', 'bright'][level]} {corner}:{Square(x, y)}")
        ambient |= dict.fromkeys(product(range(corner.x, x + 1), range(corner.y, y + 1)), level)
        for square, times in product(everywhere, (1, 2)):
            levels, bit = lighting(play.fight).levels(chunk_of(*square), times), bit_of(*square)
            found = bool(levels.lit & bit) + bool(levels.bright & bit)
            assert found == oracle(play.fight, ambient, lights, square, times), (square, times)


@pytest.mark.parametrize(("side", "feet"), [*product((1, 2, 4), (5, 20, 35, 60))])
def test_a_disc_is_the_squares_within_its_range(side, feet):
    space = Space(14, 3, side)
    found = {square for each in disc(space, feet).items() for square in squares_in(*each)}
    everywhere = product(range(40), repeat=2)
    assert found == {at for at in everywhere if feet_between(space, Space(*at)) <= feet}


def test_a_bullseye_lights_only_the_way_it_points(play):
    play("light dark\nadd Tor $fighter at=J10\nadd East $grunt at=T10\nadd North $grunt at=J2")
    play("Tor light bullseye\nsees Tor East => miss_chance=0\nsees Tor North => sees=false")
    play("Tor light bullseye J1\nsees Tor East => sees=false\nsees Tor North => miss_chance=0")


def test_a_brazier_lights_a_room_and_an_open_door_lets_it_out(play):
    play("room B2:E5\ndoor F3 F4\nprop brazier D3\nlight dark")
    play("add Tor $fighter at=K3\nadd Gar $grunt at=G3\nsees Tor Gar => sees=false")
    play("door F3 F4 open\nsees Tor Gar => miss_chance=0\nundo\nsees Tor Gar => sees=false")


def test_a_dropped_torch_stays_and_can_be_put_out(play):
    play("light dark\nadd Tor $fighter at=E5\nadd Gar $grunt at=F5\nTor light torch")
    play("Tor light drop\nTor place Z5\nsees Tor Gar => sees=true")
    play("light off E5\nsees Tor Gar => sees=false\nTor light off => refused carries no light")


@pytest.mark.parametrize(
    "line",
    ["light torch", "light torch A1:C3", "light torch ZZ99", "light dark A1:ZZ99", "light x"],
)
def test_a_bad_light_is_refused(play, line):
    play(f"{line} => refused")


def test_setting_the_whole_map_replaces_its_parts_unless_they_are_kept(play):
    play("add Tor $fighter at=A1\nadd Gar $grunt at=E5\nlight dark D4:F6")
    play("light moonlit keep\nsees Tor Gar => sees=false\nlight bright\nsees Tor Gar => sees=true")


def test_an_unseen_square_costs_double(play):
    play("light dark\nadd Tor $fighter at=A1 speed=30 init=9\nadd Gar $grunt at=Z9 init=1")
    play("start alert\nTor move H1 => refused\nTor light torch\nTor move H1\nshow Tor => at=H1")


def test_light_and_sight_explain_themselves(play):
    play("light dark\nlight torch A1\nadd Tor $fighter at=Z1\nadd Wolf at=Y1")
    assert light_in_words(play.fight, 6, 0) == "Shadowy light, from the torch at A1."
    wolf, tor = (profile(play.fight, play.id(name)) for name in ("Wolf", "Tor"))
    told = "Wolf cannot see Tor (darkness), but knows its square by scent."
    assert explained(play.fight, wolf, tor) == told


def test_a_universal_vtt_files_lights_come_with_it(play):
    path = real_data("maps/alchemist-rooms.dd2vtt")
    play(f"light torch A1\nmap {path.as_posix()}")
    lights = play.fight.all(Light)
    assert len(lights) == len(json.loads(path.read_bytes())["lights"])
    assert (lights[0].square, lights[0].bright, lights[0].shadowy) == ((7, 2), 10, 20)
    assert lighting(play.fight).plain


def test_a_vampire_has_one_round_to_get_out_of_the_sun(play):
    play('add "vampire spawn" name=Vlad at=A1 init=9\nadd Tor $fighter at=J1 init=1\nstart alert')
    play("light sunlight\nVlad move A7\nVlad move A13 => refused\nnext\nnext")
    play('next => log~"The sun destroys Vlad"\nshow Vlad => conditions~dead')


def test_an_ooze_has_nothing_but_its_blindsight(play):
    play('add "gray ooze" name=Goo at=A1\nadd Tor $fighter at=M1\nsees Goo Tor => sees=true')
    play("Tor place N1\nsees Goo Tor => sees=false")


def test_a_spell_needs_a_target_that_is_seen_or_touched(play):
    play('light dark\nadd Wiz class="wizard 3" int=14 at=A1\nadd Tor $fighter at=E1')
    play('Wiz cast "magic missile" Tor => refused cannot see')
    play('Tor light candle\nWiz cast "magic missile" Tor')


def test_a_near_wall_blocks_a_short_view_that_outlived_a_long_one(play):
    def sees(feet):
        return view_at(play.fight, Space(4, 4), feet)[chunk_of(8, 4)] & bit_of(8, 4)

    assert sees(80) and sees(40)
    play("wall R1 R9")
    play("wall H1 H9")
    assert not sees(40)
