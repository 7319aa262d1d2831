"""The Light tool, and looking through a creature's eyes."""

from tracker.model.battlefield import Ambient
from tracker.model.light import Light
from tracker.rules.space.light import lighting


def test_lights_and_darkness_by_mouse(gm):
    gm.script("new 20x12\nadd Tor $fighter at=C3")
    gm.menu("Encounter", "Light", "Dark")
    gm.activate()
    gm.click(gm.button("Light"))
    gm.click("H5")
    gm.click("Tor")
    fight = gm.game.fight
    assert [(it.square, it.by) for it in fight.all(Light)] == [
        ((7, 4), ""),
        (None, gm.script.id("Tor")),
    ]
    gm.key("3")
    gm.click("H5")
    gm.click("Tor")
    assert (fight.count(Light), fight.one(Ambient).level) == (0, "dark")


def test_lights_and_darkness_by_keyboard(gm):
    gm.script("new 20x12\nadd Tor $fighter at=C3")
    gm.desk.select([gm.script.id("Tor")])
    gm.key("Ctrl+7", "Right", "Return")
    assert [it.square for it in gm.game.fight.all(Light)] == [(3, 2)]
    gm.key("2", "Return", "Right", "Down", "Return")
    light = lighting(gm.game.fight)
    assert [light.ambient_at(x, 3) for x in (2, 3, 4, 5)] == ["bright", "dark", "dark", "bright"]


def test_the_gm_looks_through_a_creatures_eyes(gm):
    gm.script("new 20x12\npaint snow\nwall F1 F13\nadd Tor $fighter at=C3")

    def lightness(square):
        return gm.window.map.grab().toImage().pixelColor(gm.spot(square)).lightness()

    gm.desk.select([gm.script.id("Tor")])
    gm.key("Ctrl+8")
    assert lightness("J8") < 60 < lightness("C8")
    gm.script("Tor place J3")
    assert lightness("C8") < 60 < lightness("J8")
    gm.key("Ctrl+8")
    assert lightness("C8") > 60
