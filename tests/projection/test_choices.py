"""What a hero can do, what is at stake, and how the fight ended."""

from tests.support.sharing import Stream, players_data
from tracker.display.overlays import Rings, Ruler, Shade
from tracker.display.view import Chip, Countdown, Plan
from tracker.grid.squares import Square
from tracker.model.spell import Aim
from tracker.projection.plans import aim_plan, ruler_plan
from tracker.rules.casting.templates import Template, lay


def view(play):
    return players_data(play.game)[0]


def shades(play):
    return {it.kind: it.squares for it in players_data(play.game)[1] if isinstance(it, Shade)}


def chips(play):
    return [chip.text for chip in view(play).turn_card.chips]


def test_a_heros_turn_shows_movement_threat_and_flanks_and_a_foes_does_not(duel, play):
    duel("Pal at=F4 init=1 $fighter")
    shown = shades(play)
    assert Square(5, 5) in shown["flank"] and Square(6, 4) in shown["threat"]
    assert Square(1, 4) in shown["move"]
    assert view(play).turn_card.warning == Chip("Threatened by Gar", "danger")
    play("next")
    assert not shades(play) and chips(play)[0] == "Unhurt"


def test_the_turn_card_counts_down_the_actions(duel, play):
    duel()
    assert chips(play)[0] == "Standard" and chips(play)[1].startswith("Move ")
    play("Tor move A5\ngo")
    assert chips(play) == ["Standard or move 30 ft", "Swift"]
    play("Tor move A9")
    assert chips(play) == ["Swift"]


def test_an_unseen_turn_leaves_the_heros_choices_as_they_were(duel, play):
    duel("Lurker at=D5 init=15 $grunt hidden=yes")
    play("Tor move E3\ngo")
    stream = Stream(play.game)
    before = stream.data(), players_data(play.game)
    play("next")
    assert (stream.data(), players_data(play.game)) == before


def test_movement_says_nothing_of_unexplored_ground(duel, play):
    duel()
    play("fog cover A3:F3")
    before = shades(play)
    play("terrain difficult A3:F3")
    assert shades(play) == before and not any(y == 2 and x < 6 for x, y in before["move"])


def test_a_heros_card_has_every_condition_with_the_worst_first(duel, play):
    duel()
    play('Tor effect bless 7\nTor shaken 2\nTor effect Hex 3 "-1 saves" secret\nTor -4')
    [card] = view(play).heroes
    assert card.conditions == (
        Chip("Shaken (2 rounds)", "danger"),
        Chip("Bless (7 rounds)", "good"),
    )
    assert card.opportunities and card.current and card.health < 1


def test_a_flank_that_darkness_ends_leaves_the_heros_card(duel, play):
    duel("Pal at=G5 init=1 $fighter")
    stream = Stream(play.game)
    assert stream.view.heroes[0].conditions == (Chip("Flanks Gar", "gold"),)
    play("light dark")
    assert not stream.view.heroes[0].conditions


def test_an_offer_has_the_bonus_that_the_player_knows_of(duel, play):
    duel()
    play('Tor effect Hex 3 "-3 attack" secret\nTor engage Gar\nnext\nGar move K5')
    assert [offer.to_hit for offer in view(play).offers] == ["+11 to hit", "+9 to hit"]


def test_a_ritual_counts_down_and_only_a_heros_is_named(play):
    play("add Wiz at=A1 $mage $metamagic\nadd Hag at=P5 $mage $metamagic side=foes")
    play("Wiz ritual fireball enlarge left=2\nHag ritual fireball enlarge left=1")
    first, second = (note.countdown for note in view(play).notes)
    assert (first.title, first.left) == ("Hag’s ritual", 1)
    assert second == Countdown("Wiz’s fireball", 2, second.total)
    play("Hag hide")
    assert len(view(play).notes) == 1


def test_the_summary_goes_by_what_players_see_and_gives_way_when_they_walk_on(duel, play):
    duel("Lurker at=P9 init=1 $grunt hidden=yes", gar="hp=5")
    assert not view(play).summary
    play("dice 12 4\nTor attack Gar\ngo")
    summary = view(play).summary
    [tor] = summary.tallies
    assert (summary.lines, tor.dealt, tor.taken, tor.felled) == (("1 foe down",), 7, 0, 1)
    play("Lurker reveal")
    assert not view(play).summary
    play("undo\nTor move A5")
    assert not view(play).summary


def test_a_template_counts_only_those_in_sight_and_a_foes_is_not_shown(duel, play):
    duel()

    def plan(who):
        laid = lay(play.fight, Template("burst", 10), Aim(point=(6.0, 5.0)))
        return aim_plan(play.fight, play.id(who), ["fireball", "5d6 fire"], laid, laid.caught)

    before = plan("Tor")
    [template] = [it for it in before.overlays if isinstance(it, Shade)]
    assert (template.text, template.energy) == ("Fireball · 1 foe, 1 friend", "fire")
    assert Rings(((4, 4, 1),), "gold") in before.overlays
    play("add Lurker at=G6 hidden=yes")
    assert plan("Tor") == before and plan("Gar") == Plan()


def test_a_ruler_is_shown_only_from_the_hero_whose_turn_it_is(duel, play):
    duel()
    points = (4.5, 4.5), (9.5, 4.5)
    ruler = Ruler(points, "25 ft · through a wall")
    assert ruler_plan(play.fight, ruler) == Plan((Ruler(points, "25 ft"),))
    assert ruler_plan(play.fight, Ruler(points[::-1], "25 ft")) == Plan()
    play("fog cover J1:K9")
    assert ruler_plan(play.fight, ruler) == Plan()
    play("fog off\nnext")
    assert ruler_plan(play.fight, ruler) == Plan()
