"""Every panel, tool, menu, dialog and search box, and the acts beyond moving and attacking."""

from functools import partial

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.benchmarks.bench import Bench, paint
from tests.benchmarks.encounters import BLAST, STAKES, crowd_for_a_spell
from tests.benchmarks.timing import ACT, NO_STALL, POINTER, SELECTION, Target
from tests.support.gm import LEFT, PLAIN
from tracker.gm.fight.creature_panel import CreaturePanel
from tracker.gm.kit.registry import MENUS
from tracker.gm.magic.ritual_panel import RitualPanel
from tracker.gm.map.fog_tool import FogTool
from tracker.gm.prepare.bestiary_panel import BestiaryPanel
from tracker.grid.paths import straight_line
from tracker.grid.squares import Square
from tracker.model.creature import Creature
from tracker.model.encounter import Board
from tracker.rules.creature.profile import profile

_DIALOGS = {
    "Add creatures": ("Ctrl+Shift+A", "hill gi"),
    "Add a player character": ("Ctrl+Shift+C", "Kael"),
    "Cast a spell": ("V", "fireb"),
    "Make an effect": ("Shift+E", "+2 luck ac"),
    "Saving throws": ("Shift+S", ""),
    "Rules and commands": ("F1", "engage"),
    "Shortcuts": ("?", ""),
    "The longer log": ("L", ""),
    "Preview of the players’ window": ("Shift+F7", ""),
    "Edit numbers": ("Ctrl+E", ""),
    "Spell list": (("Encounter", "Spells and time", "Spell list"), "wall of"),
    "Pass time": (("Encounter", "Spells and time", "Pass time"), ""),
    "Resize the map": (("Encounter", "Map", "Resize"), ""),
}
_TYPED = ("Hero1 attack Hero2", "add 3 hill giant", "Hero5 cast fireball", "react party never")


def _few(bench):
    return range(1 + bench.repeats // 8)


def _type(bench, what, text):
    for letter in text:
        with bench.timed(what, ACT):
            bench.gm.type(letter)


def panels(bench):
    for kind in bench.window.panels.kinds:
        bench.gm.desk.select([bench.gm.script.id("Hero5")])
        bench.key("Open a panel", kind.shortcut, NO_STALL)
        panel = bench.window.panels.open(kind)
        if kind is RitualPanel:
            bench.gm.click(panel.planner.spell)
            _type(bench, "A letter in a search box", "fireb")
            bench.key("Plan a ritual", "Return", NO_STALL)
            assert panel.planner.sums.parts
        if kind is BestiaryPanel:
            bench.gm.click(panel.findChild(QLineEdit))
            _type(bench, "A letter in a search box", "large undead")
        for page in getattr(panel, "tabs", {"": None}).values():
            if page:
                with bench.timed("Open a panel", NO_STALL):
                    bench.gm.click(page)
            bench.gm.activate()
            what = f"Damage, next turn or undo with the {kind.title} panel showing"
            with bench.undone_after(what):
                for _ in _few(bench):
                    bench.command(what, "Hero1 -1")
                    bench.key(what, "N")
                    bench.finish(what)
    bench.window.panels.open(bench.window.panels.kinds[0])


def tools(bench):
    view = bench.view
    for kind in bench.window.tools.kinds[1:]:
        moving, done = f"{kind.title} tool: a move of the pointer", f"{kind.title} tool: a stroke"
        for _ in range(1 + bench.repeats // 2):
            bench.look_at_the_melee()
            with bench.undone_after(f"{done} undone"):
                bench.key("Take up a tool", kind.shortcut, NO_STALL)
                bench.gm.type("2" * (kind is FogTool))
                spots = [bench.spot_nearby() for _ in range(8)]
                for index, spot in enumerate(spots):
                    with bench.timed(moving, POINTER):
                        (bench.hover if index <= 3 else partial(QTest.mouseMove, view))(spot)
                        if index == 3:
                            QTest.mousePress(view, LEFT, PLAIN, spot)
                with bench.timed(done, ACT):
                    QTest.mouseRelease(view, LEFT, PLAIN, spots[-1])
                bench.close_what_is_open()
                bench.gm.key("Ctrl+1")
                bench.finish()


def _submenus(bench):
    menu = QApplication.activePopupWidget()
    for action in menu.actions():
        if action.menu() and action.isEnabled():
            with bench.timed("Open a submenu", NO_STALL):
                menu.setActiveAction(action)
            action.menu().close()
    bench.close_what_is_open()


def menus(bench):
    for name in MENUS:
        with bench.timed("Open a menu", NO_STALL):
            bench.gm.menu(name)
        _submenus(bench)
    for where in (bench.acting.name, *(each.name for each in bench.foes()[:3])):
        with bench.timed("Right-click a creature", NO_STALL):
            assert bench.gm.right_click(where)
        _submenus(bench)
    bench.gm.desk.select([bench.acting.id])


def dialogs(bench):
    for name, (way, text) in _DIALOGS.items():
        bench.gm.desk.select([bench.gm.script.id("Hero5")])
        with bench.timed(f"Open: {name}", NO_STALL):
            bench.gm.key(way) if isinstance(way, str) else bench.gm.menu(*way)
        _type(bench, "A letter in a search box", text)
        bench.close_what_is_open()
    bench.window.panels.open(CreaturePanel).set_editing(False)
    bench.gm.desk.select([bench.acting.id])


def completion(bench):
    for line in _TYPED:
        bench.gm.key("/")
        _type(bench, "A letter in the command bar, with completions", line)
        bench.gm.key("Esc")


def spells(bench):
    corner = crowd_for_a_spell(bench.gm.script)
    bench.gm.script("rolls all rolled")
    blast = BLAST.replace("SQUARE", str(corner))
    for _ in _few(bench):
        with bench.undone_after("Area spell on 50 creatures undone", Target(100, 100)):
            bench.command("Area spell on 50 creatures", blast, Target(100, 100))
            assert not bench.gm.game.question
    bench.command("A condition on 50 creatures", "Target* shaken 3", Target(100, 100))
    with bench.undone_after():
        for _ in _few(bench):
            bench.key("Next turn with 50 timers running", "N")
            bench.finish()


def maneuvers(bench):
    with bench.undone_after():
        x, y, _ = profile(bench.fight, bench.gm.script.id("Hero0")).space
        bench.gm.script(f"Hero1 place {Square(x + 1, y)}\nadd Foe at={Square(x, y + 1)} $grunt")
        bench.finish()
        bench.command("Stand back to back", "force Hero0 backtoback Hero1", NO_STALL)
        for verb in ("engage", "trip", "disarm", "grapple", "feint", "bind"):
            with bench.undone_after():
                bench.command("A maneuver", f"force Hero0 {verb} Foe")
                bench.finish("A maneuver")


def far_and_wide(bench):
    """Searches that cross the map."""
    board, view = bench.fight.one(Board), bench.view
    middle, corner = Square(board.width // 2, board.height // 2), Square(1, board.height - 2)
    bench.gm.key("Ctrl+0")
    x, y, _ = bench.acting.space
    QTest.mousePress(view, LEFT, PLAIN, bench.spot(bench.acting))
    paint()
    for square in straight_line(Square(x, y), corner):
        with bench.timed("Drag update, on the way to a corner of the map", POINTER):
            QTest.mouseMove(view, view.position_of(square))
    bench.gm.key("Esc")
    QTest.mouseRelease(view, LEFT, PLAIN, view.position_of((x, y)))
    bench.lengthy_command("List a 500-ft burst", f"area burst 500 {middle}")
    last = Square(board.width - 1, board.height - 1)
    for what, line in (
        ("Lift the fog from the largest room", f"fog lift {middle} room"),
        ("Make all the ground difficult", f"terrain difficult A1:{last}"),
    ):
        bench.lengthy_command(what, line)
        bench.lengthy_key("Undo a change to the whole map", "Ctrl+Z")


def everybody(bench):
    """What touches every creature."""
    position = bench.gm.game.copy.position
    bench.key("Select everyone", "Ctrl+A", NO_STALL)
    bench.lengthy_command("Damage everyone", "-1")
    bench.key("Copy everyone", "Ctrl+C", NO_STALL)
    count = bench.fight.count(Creature)
    bench.lengthy_key("Duplicate everyone", "Ctrl+D")
    assert bench.fight.count(Creature) == 2 * count
    bench.lengthy_key("Undo a change to everyone", "Ctrl+Z")
    bench.key("Select", "Esc", SELECTION)
    bench.lengthy_command("Lift the fog everywhere", "fog lift")
    bench.lengthy_command("Turn the fog off", "fog off")
    bench.lengthy_command("Ally two sides", "ally party foes")
    while bench.gm.game.copy.position > position:
        bench.lengthy_key("Undo a change to everyone", "Ctrl+Z")
    for _ in range(2):
        with bench.timed("Switch the theme", NO_STALL):
            bench.gm.menu("View", "Light theme")
    count, board = bench.fight.count(Creature), bench.fight.one(Board)
    bench.gm.script(f"new {board.width}x{board.height}\nadd Tor $fighter")
    bench.window.sharing.set_blank(False)
    bench.gm.activate()
    bench.lengthy_command("Add as many creatures at once", f"add {count} orc")
    bench.lengthy_key("Start their fight", "N")
    while bench.gm.game.question:
        bench.lengthy_key("Start their fight", "Return")


def features(trial):
    """Panels, tools, menus and dialogs"""
    with Bench(trial) as bench:
        bench.gm.script(STAKES)
        for part in (
            panels,
            tools,
            menus,
            dialogs,
            completion,
            maneuvers,
            spells,
            far_and_wide,
            everybody,
        ):
            bench.look_at_the_melee()
            part(bench)
    return bench.timings
