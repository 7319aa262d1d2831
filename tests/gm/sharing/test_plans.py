"""The GM's tools show players what is being worked out for a hero."""

import pytest

from tracker.display.overlays import Route, Ruler, Shade
from tracker.gm.sharing.sharing import Sharing


@pytest.fixture
def theirs(melee):
    melee.desk.part(Sharing).open()
    melee.activate()
    return melee.desk.part(Sharing).player_window


def planned(window, kind):
    overlays = (window.map.overlay(f"plan {index}") for index in range(5))
    return [each for each in overlays if isinstance(each, kind)]


def test_a_heros_route_shows_while_it_is_dragged(melee, theirs):
    with melee.dragging("Tor", "C7"):
        assert planned(theirs, Route)[0].planned[-1] == (2, 6)
    assert not planned(theirs, Route)


def test_a_ruler_from_the_hero_shows_until_it_is_cleared(melee, theirs):
    melee.key("Ctrl+2")
    melee.drag("Tor", "J5")
    assert [ruler.text for ruler in planned(theirs, Ruler)] == ["25 ft"]
    melee.key("Esc")
    assert not planned(theirs, Ruler)


def test_a_spell_that_is_aimed_shows_with_its_figures(melee, theirs):
    melee.script("next")
    melee.key("V")
    melee.enter("fireball")
    melee.activate()
    melee.hover("F5")
    words = theirs.stage.telling.now
    assert words.headline == "Mage aims fireball" and "Reflex half" in words.roll
    assert "Gar" in words.detail and planned(theirs, Shade)
    assert not theirs.map.overlay("threat")
    melee.key("Esc")
    assert theirs.map.overlay("threat")
    assert not theirs.stage.telling.now and not planned(theirs, Shade)
