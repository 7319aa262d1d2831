"""The two samples for heroes of level 10, and what a GM needs in order to run them."""

import pytest
from PySide6.QtTest import QTest

from tests.support.sharing import Stream, players_data
from tracker.commands.samples import samples
from tracker.gm.fight.creature_facts import facts_about
from tracker.projection.prospects import shading_of
from tracker.rules.creature.profile import profile

HEROES = ("Dor", "Pip", "Ansa", "Ila", "Fen", "Kay")


def load(game, name):
    game.new(records=next(each for each in samples() if each.name == name).records())


def bar(gm):
    return [each.look.words for each in gm.window.strip.bar]


@pytest.mark.parametrize("name", ["night-ambush", "lich"])
def test_a_sample_leaves_nothing_of_a_hero_to_the_gm_and_plays_three_rounds(play, name):
    load(play.game, name)
    for hero in HEROES:
        play(f"show {hero} => not_applied#=0")
    play("difficulty => 'verdict=very difficult'\nreact all never\nstart")
    while play("show")["round"] <= 3:
        play("play\ngo")
    assert any(text.endswith(" is dead.") for text in (e.text for e in play.game.copy.log()))


def test_the_undead_of_a_template_are_ready_to_use(play):
    play("""
        bestiary lich => creatures+=Lich
        add Lich
        show Lich => ac=17 int=20 spells_left+=disintegrate not_applied#=0
        add Vampire
        show Vampire => str=19
        add Ghost
        show Ghost => conditions+=incorporeal
    """)


def test_a_monster_that_is_given_armor_has_its_armor_class(play):
    play("""
        add hobgoblin name=Captain wears="+1 breastplate, heavy shield"
        show Captain => ac=19
        add hobgoblin name=Chief wears=breastplate ac=21
        show Chief => ac=21
    """)


def test_one_who_is_off_the_map_stays_off_the_next(play):
    play("""
        add Kay side=party at=E5
        add Steed side=party at=E7
        Steed holdback
        force onward
    """)
    assert play("show Steed")["at"] is None
    assert play("show Kay")["at"]


def test_the_log_has_one_line_for_who_notices_each_that_sneaks(play):
    play("add Tor side=party at=E5\nadd Mira side=party at=E6\nadd Orc at=H5")
    assert "Orc is seen by Tor and Mira." in play("Orc sneak")["log"]


def test_a_paralyzed_hero_is_shown_nowhere_to_go(duel, play):
    duel()
    play("Tor paralyzed")
    assert shading_of(play.game.fight, play.id("Tor"))["move"] is None


def test_a_blast_on_the_whole_party_is_told_briefly(play):
    for row, name in enumerate(HEROES[:4], 4):
        play(f"add {name} side=party at=E{row} hp=50")
    stream = Stream(play.game)
    stream.show(True)
    play("dice 18 3 4 16\nparty save will 15 condition=shaken")
    card = stream.view.result
    assert card.headline == "Ansa and Pip are shaken."
    assert card.roll == "Made: Dor 18, Ila 16 · Failed: Pip 3, Ansa 4"


def test_the_partys_saves_are_asked_in_one_short_line(gm):
    for row, name in enumerate(HEROES[:3], 4):
        gm.script(f"add {name} side=party at=E{row} will={row} init={row}")
    gm.script('add Mage at=K5 class="wizard 9" int=18 init=30\nstart alert')
    gm.command("Mage cast slow Dor Pip Ansa")
    stop = players_data(gm.game)[0].stop
    assert stop.detail == "Dor, Pip and Ansa roll Will save"
    assert stop.roll == "Dor + 4 · Pip + 5 · Ansa + 6"


def test_the_map_stays_put_while_a_spell_is_aimed(gm):
    load(gm.game, "night-ambush")
    gm.script("Ila init 40\nrolls party rolled\nstart alert")

    def place():
        QTest.qWait(30)
        view = gm.window.map
        return view.mapToGlobal(view.position_of(gm.game.fight.creature(gm.desk.current).at))

    before, top = place(), gm.window.map.y()
    gm.key("V")
    gm.enter("fireball")
    gm.activate()
    assert (place() - before).manhattanLength() <= 1
    assert gm.window.map.y() > top
    gm.key("Esc")
    assert (place() - before).manhattanLength() <= 1


def test_holding_with_one_limb_is_on_the_bar_only_in_a_grapple(gm):
    gm.script(
        'add "polar bear" name=Bear at=E5 init=20\nadd Tor at=G5 init=1 $fighter\nstart alert'
    )
    assert bar(gm)[0].startswith("Claw")
    gm.script("react all never\ndice 19 20 1\nBear grapple Tor\ngo\nshow Bear => grappling+=Tor")
    assert "Hold with one limb" in bar(gm)


def test_spell_slots_are_shown_by_level(gm):
    gm.script('add Odo side=party class="cleric 3" wis=16')
    parts = facts_about(gm.desk, profile(gm.game.fight, gm.script.id("Odo")))
    tiles = parts[parts.index("Cleric spell slots left") + 1].facts
    assert [(each.name, each.value) for each in tiles] == [
        ("0", "4"),
        ("1st", "3+1"),
        ("2nd", "2+1"),
    ]


@pytest.mark.parametrize("blow", ["Wolf -13", "Wolf -99", "dice 19 8\nforce Ogre attack Wolf"])
def test_a_summoned_creature_goes_away_at_no_hit_points(play, blow):
    play("""
        react all never
        add Fen side=party at=A1 class="druid 3" wis=16 init=9
        add Ogre at=F2 init=1
        start alert
        Fen cast "summon nature's ally i" E2 summon=wolf time="1 action"
    """)
    play(f"{blow}\ngo\nshow => order#=2")


def test_starting_wastes_no_room_beyond_the_map(gm):
    gm.script("new 40x30\nadd Tor at=A1 init=20 $fighter\nadd Gar at=C1 init=1 $grunt")
    gm.key("N")
    camera = gm.window.map.camera
    across, down = gm.window.map.squares_in_view(camera.scale)
    assert (camera.x, camera.y) == pytest.approx((across / 2, down / 2))


def test_the_bar_cuts_no_button_short_at_any_width(melee):
    strip = melee.window.strip
    for width in range(1200, 1366, 5):
        melee.window.resize(width, 768)
        QTest.qWait(5)
        assert strip.button("More").geometry().right() < strip.width() - 10
