"""The seams that spells hang on, tried with spells of the tests' own where none ships."""

import subprocess
import sys
from pathlib import Path

import pytest

from tracker.model.spell import Recipe
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.changing_form import NewForm
from tracker.rules.casting.summary import forecast
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.casting.zone_walls import WallZone
from tracker.rules.creature.profile import profile
from tracker.rules.vocabulary.entries import ENTRIES, Entry
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.steps import OnCaster
from tracker.rules.vocabulary.who import living
from tracker.rules.vocabulary.wounds import DrainLevels, Harm, Weaken
from tracker.srd.spells import shipped_spells


@pytest.fixture
def field(play):
    play("""
        react all never
        add Ran at=E5 init=20 $mage
        add Gar at=K5 init=10 $grunt hd=4d8
    """)
    return play


@pytest.fixture
def invent(field, request):
    """Declares a spell under the test's own name, and returns the words that cast it."""
    name = request.node.name.replace("_", " ")[:40].strip()

    def declare(figures, *steps, **more):
        Entry(name, *steps, **more)
        field(f'spell "{name}" level=1 time="1 standard action" range=medium {figures}')
        return f'Ran cast "{name}"'

    yield declare
    ENTRIES.pop(name, None)


def test_a_wall_blocks_until_it_ends(field, invent):
    cast = invent('duration="1 minute"', WallZone("5/level", blocks="window"))
    field(f"""
        room B5:T5
        {cast} H5 => refused Say where
        {cast} H5 H5 => refused two different corners
        {cast} H5 H6
        path Gar F5 => refused
        Ran cast "magic missile" Gar => refused line of effect
        sees Ran Gar => sees=true
        elapse 1 minute
        path Gar F5 => feet=25
    """)


def test_a_wall_can_burn_whoever_crosses_it(field, invent):
    cast = invent('duration="1 minute"', WallZone(20, enters=Harm("7 fire")))
    field(f"""
        room B5:T5
        {cast} H1 H9 => refused at most 20 ft
        start alert
        {cast} H5 H6
        next
        Gar move G5
        show Gar => hp=23 at=G5
    """)


def test_a_zone_bars_some_and_acts_on_turns_and_on_leaving(field, invent):
    zone = Zone(each_turn=Harm("2"), leaves=Harm("5"), bars=living)
    cast = invent('duration="1 minute" area="10-ft burst"', zone)
    field(f"""
        start alert
        {cast} K5
        path Ran J5 => refused
        next
        show Gar => hp=28
        Gar move O5
        show Gar => hp=23
    """)


def test_a_form_is_chosen_from_the_bestiary_and_dismissed(field, invent):
    cast = invent(
        'duration="1 minute (D)" targets="1 creature"', NewForm("any form", limits=lambda *_: ())
    )
    field(f"""
        {cast} Gar => refused Name the form
        {cast} Gar choice=zzyx => refused no bestiary
        {cast} Gar choice=troll
        show Gar => size=large str=23
        Ran dismiss test
        show Gar => size=medium str=14
    """)


def test_a_needed_choice_is_asked_for_and_names_the_effect(field, invent):
    gives = Gives("resist {choice} 10")
    cast = invent('duration="1 minute" targets="1 creature"', gives, choices=("cold", "fire"))
    field(f"""
        {cast} Ran => refused choice=cold, fire
        {cast} Ran choice=mud => refused
        Ran cast shield choice=fire => refused no choice
        {cast} Ran choice=fire
        {cast} Ran choice=cold
        Ran -12 fire
        Ran -12 cold
        show Ran => hp=21
    """)


def test_sapping_steps_and_one_on_the_caster(field, invent):
    steps = Weaken("str", "1d4"), DrainLevels(2), OnCaster(Gives("+2 luck AC"))
    cast = invent('duration="1 minute" targets="1 creature"', *steps)
    field(f"dice 4\n{cast} Gar\nshow Gar => str=10 hp=20\nshow Ran => ac=15")


@pytest.fixture
def concentrating(field):
    field("""
        spell lull level=1 time="1 action" range=medium duration=concentration effect=shaken
        start alert
        Ran cast lull Gar
        next
        next
    """)
    return field


def test_concentration_lasts_while_the_standard_action_is_unspent(concentrating):
    concentrating("""
        Ran move E7
        next
        show Gar => conditions=shaken
        next
        Ran cast shield
        next
        show Gar => conditions=
    """)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("dice 20\nRan -5", "shaken"),
        ("dice 1\nRan -5", ""),
        ("Ran stunned", ""),
        ("Ran remove", ""),
        ("Ran dismiss lull\nRan cast shield", ""),
    ],
)
def test_what_breaks_concentration(concentrating, lines, left):
    concentrating(f"{lines}\nshow Gar => conditions={left}")


def test_only_a_dismissible_spell_is_dismissed_and_it_takes_an_action(field):
    field("""
        Ran cast shield
        Ran cast haste Ran
        start alert
        Ran dismiss haste => refused cannot be dismissed
        Ran dismiss shield
        show Ran => effects=haste
        Ran cast shield => refused standard
    """)


def test_what_is_left_is_told_to_the_gm_alone(field):
    field("""
        spell fireball => applied=fully left=
        spell web => applied=partly left~wade
        Ran cast web R9 => log~"Left to the GM"
        players => view!~"Left to"
        spell zap level=1 time="1 action" => applied=no
        Ran cast zap => log~"no mechanics"
    """)


def test_changed_figures_keep_a_shipped_spells_behaviour_and_an_effect_replaces_it(field):
    field("""
        Ran cast shout on=Gar damage=3 save=none duration=instantaneous
        show Gar => hp=27 conditions=deafened
        spell shout effect=dazed => applied=fully
        Gar not deafened
        Ran cast shout on=Gar damage=3 save=none
        show Gar => hp=24 conditions=dazed
    """)


def test_a_planner_reads_what_a_spell_would_do(field):
    field("Gar set ref=5 will=5\nadd Bones at=A1 type=undead")
    ran, gar, bones = (profile(field.fight, field.id(name)) for name in ("Ran", "Gar", "Bones"))

    def expected(name, target):
        recipe = Recipe(shipped_spells()[name], dc=16)
        return forecast(field.fight, origin_of(field.fight, ran, recipe), target)

    assert expected("fireball", gar).damage == 35 * 0.75
    assert expected("hold person", gar)[2:5] == (0.5, 0, ("paralyzed",))
    assert expected("hold person", bones).harm == 0
    assert expected("haste", ran).help == 1
    assert expected("cure light wounds", ran).healing == 9.5
    assert expected("cure light wounds", bones).damage > 0


def test_spells_load_only_when_needed_even_from_a_file(field, tmp_path):
    field('dice 1\nRan cast "mirror image"\nsave $tmp/images.encounter')
    script = f"""
import sys
from pathlib import Path
from tests.support.battle import Battle
loaded = lambda: [name for name in sys.modules if name.startswith("tracker.srd.spells.")]
play = Battle(Path({str(tmp_path)!r}))
play("add Ogre at=A1\\nadd Tor class='wizard 5' at=A3\\nstart\\nnext")
assert loaded() == [], loaded()
play("force open $tmp/images.encounter\\nGar place F5\\nstart alert\\nnext\\ndice 2 20")
play("Gar attack Ran => log~image")
assert loaded() == ["tracker.srd.spells.mirror_image"], loaded()
"""
    root = Path(__file__).parents[3]
    subprocess.run([sys.executable, "-c", script], check=True, cwd=root)
