"""Suggested turns and rehearsal in the window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.planner.fights import FIVE_AGAINST_TWELVE
from tracker.grid.squares import feet_between
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Clock
from tracker.planner import repertory
from tracker.planner.footwork import Legs
from tracker.planner.outlook import Outlook
from tracker.rules.creature.profile import profile

FIGHT = """
new 20x14
add 3 orc at=J4 init=20
terrain difficult H5:H8
add Gar at=E7 init=3 $grunt
add Mira side=party at=F7 init=10 class="rogue 6" hp=200 melee=rapier
start alert
"""


def suggested(gm, qtbot):
    strip = gm.window.strip
    qtbot.waitUntil(lambda: strip.suggestion.plan is not None, timeout=30_000)
    return strip.advice


def current(gm):
    return gm.game.fight.creature(gm.desk.current)


def test_it_comes_after_the_turns_frame_and_is_never_played_unasked(gm, qtbot):
    gm.script(FIGHT)
    before = gm.game.fight.records()
    assert gm.window.strip.suggestion.plan is None
    assert suggested(gm, qtbot).endswith("Mira with the falchion, flanking with Gar")
    assert gm.window.map.overlay("suggested route").planned[-1] == (6, 6)
    assert gm.window.map.overlay("suggested blow").text.startswith("flanks")
    assert gm.game.fight.records() == before


def test_space_plays_it_and_one_undo_takes_it_back(gm, qtbot):
    gm.script(FIGHT + "react party never")
    before = gm.game.fight.records()
    suggested(gm, qtbot)
    gm.key("Space")
    assert current(gm).name == "Orc 2"
    gm.key("Ctrl+Z")
    assert gm.game.fight.records() == before


def test_panning_with_space_plays_nothing(gm, qtbot):
    gm.script(FIGHT)
    suggested(gm, qtbot)
    QTest.keyPress(gm.window.map, Qt.Key.Key_Space)
    QTest.mouseClick(gm.window.map, Qt.MouseButton.LeftButton, pos=QPoint(200, 200))
    QTest.keyRelease(gm.window.map, Qt.Key.Key_Space)
    assert current(gm).name == "Orc 1" and not gm.game.question


def test_the_next_best_is_the_one_played(gm, qtbot):
    gm.script(FIGHT + "react party never")
    first = suggested(gm, qtbot)
    gm.key("Shift+B")
    plan = gm.window.strip.suggestion.plan
    assert gm.window.strip.advice == f"2. {plan.sentence}" and plan.sentence != first
    start = current(gm).at
    gm.click(gm.window.strip.button("Play it"))
    assert gm.game.fight.creature(gm.script.id("Orc 1")).at == (start, *plan.path)[-1]


def test_a_group_takes_one_key_and_one_more_where_a_hero_can_react(gm):
    gm.script(FIGHT + "react party opportunity never")
    with gm.budget(2):
        gm.key("Shift+Space")
        assert gm.offers
        gm.key("Return")
    assert current(gm).name == "Mira" and not gm.game.question


def test_a_heros_turn_gets_none_unless_asked(gm, qtbot):
    gm.script(FIGHT + "next\nnext\nnext")
    gm.key("Space", "Shift+Space")
    assert current(gm).name == "Mira" and "player" in gm.notice
    assert gm.window.map.overlay("suggested blow") is None
    gm.key("Shift+B")
    assert "rapier" in suggested(gm, qtbot)


def test_it_can_be_switched_off(gm, qtbot):
    gm.script(FIGHT)
    suggested(gm, qtbot)
    gm.menu("Encounter", "Suggested turn", "Suggest foes")
    gm.key("Space")
    assert gm.window.map.overlay("suggested route") is None and not gm.game.question


def test_manner_and_target_by_mouse(gm):
    gm.script(FIGHT)
    gm.right_click("Gar")
    gm.choose("GM", "Manner and target", "Cautious")
    gm.right_click("Gar")
    gm.choose("GM", "Manner and target", "Choose its target")
    gm.click("Mira")
    gm.script("show Gar => manner=cautious target=Mira")


def test_players_see_nothing_of_it(gm, qtbot):
    gm.script(FIGHT)
    gm.window.sharing.player_window.show()
    gm.window.sharing.set_blank(False)
    gm.script("Orc1 manner reckless\nOrc1 target Mira")
    qtbot.wait(1200)
    suggested(gm, qtbot)
    with_it = gm.window.sharing.player_window.grab().toImage()
    gm.script("undo\nundo")
    gm.window.strip.suggestion.forget()
    assert gm.window.sharing.player_window.grab().toImage() == with_it


@pytest.mark.parametrize("foes_first", [True, False])
def test_a_round_of_five_against_twelve_takes_forty_inputs(gm, foes_first):
    """Every hero moves, and then attacks or casts with typed dice. The tracker plays the foes."""
    init = 30 if foes_first else 0
    scene = FIVE_AGAINST_TWELVE.replace("at=R", f"init={init} at=J")
    gm.script(scene.replace("at=T", f"init={init - 1} at=L"))
    for hero in ("Kael", "Mira", "Odo", "Brenna", "Ash"):
        gm.script(f"{hero} set hp=200")
    gm.script("start alert\nroll")
    fight, moved, struck = gm.game.fight, set(), set()
    before = {each.id: each for each in fight.all(Creature)}
    with gm.budget(40):
        while fight.one(Clock).round == 1:
            if question := gm.game.question:
                typed = [roll.dice for roll in question.rolls if roll.typed]
                gm.enter(" ".join(str(min(17, dice.count * dice.sides)) for dice in typed))
            elif (it := current(gm)).side != PARTY:
                gm.key("Shift+Space")
            elif it.id not in moved:
                moved.add(it.id)
                gm.drag(it.name, str(where_to_stand(gm)))
            elif it.id not in struck:
                struck.add(it.id)
                if it.name == "Brenna":
                    gm.command(f'cast "magic missile" "{nearest_foe(gm).name}"')
                elif it.name == "Odo":
                    gm.command(f'cast "hold person" "{nearest_foe(gm).name}"')
                else:
                    gm.double_click(nearest_foe(gm).name)
                assert not gm.window.notices.offering, gm.notice
            else:
                gm.key("N")
    after = {id: fight.creature(id) for id in before}
    assert len(moved) == 5 and all(after[id].at != before[id].at for id in moved)
    assert sum(after[id].hp < before[id].hp for id in before.keys() - moved) >= 3
    assert all(each.last_turn or profile(fight, id).helpless for id, each in after.items())


def where_to_stand(gm):
    """The fighters go up to a foe. The others back off, by a step if a foe is upon them."""
    legs = Legs(outlook := Outlook(gm.game.fight, gm.desk.current))
    work, here = legs.level, outlook.it.space.corner
    close = outlook.it.name in ("Kael", "Mira", "Odo")
    feet = 5 if outlook.threats else outlook.it.speed
    free = (each for each in work.within(feet) if each != here)
    suits = (at for at in free if work.is_free(at) and not work.go(at, feet).score)
    return min(
        suits,
        key=lambda at: (
            (1 if close else -1) * min(feet_between(work.space(at), f.space) for f in outlook.known)
        ),
    )


def nearest_foe(gm):
    fight, (x, y) = gm.game.fight, current(gm).at
    foes = (each for each in fight.all(Creature) if each.side != PARTY)
    up = (each for each in foes if not profile(fight, each.id).helpless)
    return min(up, key=lambda each: (each.at.x - x) ** 2 + (each.at.y - y) ** 2)


def test_rehearsing_charts_cancels_and_opens_a_fight_to_watch(gm, qtbot):
    gm.script(FIGHT.replace("hp=200", ""))
    before = gm.game.fight.records()
    gm.menu("Encounter", "Rehearse")
    dialog = gm.dialog()
    qtbot.waitUntil(lambda: dialog.list.count() >= 2, timeout=60_000)
    if dialog.running:
        gm.click(gm.button("Cancel", dialog))
    assert not dialog.running and [row.name for row in dialog.falls.rows] == ["Mira"]
    assert sum(dialog.lengths.counts.values()) == dialog.list.count()
    gm.click(gm.button("Watch this fight", dialog))
    watching = gm.dialog()
    start = watching.fight.records()
    watching.slider.setValue(watching.slider.maximum())
    assert "Mira" in watching.log.toPlainText() and watching.fight.records() != start
    watching.slider.setValue(0)
    assert watching.fight.records() == start
    watching.reject()
    dialog.reject()
    assert gm.game.fight.records() == before


def test_the_planner_gets_ready_for_a_caster_before_its_turn(gm, qtbot):
    gm.script('add Zed class="sorcerer 7" cha=17 hp=23')
    it = profile(gm.game.fight, gm.script.id("Zed"))
    qtbot.waitUntil(lambda: bool(repertory._shelf(it.at_rest, ())), timeout=30_000)


def test_a_foe_that_has_left_the_map_on_its_turn_has_nothing_drawn(gm, qtbot):
    gm.script("""
        add Mira side=party at=F7 init=1 int=19 caster="wizard 17"
        add Gar at=P10 init=9 $grunt
        Mira cast gate N10 choice=portal
        start alert
        Gar move N10 => log~vanishes
    """)
    suggested(gm, qtbot)
    assert gm.window.map.overlay("suggested route") is None
