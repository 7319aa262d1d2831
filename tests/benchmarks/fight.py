"""The acts of a fight, and frames of panning and zooming."""

import time
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.bench import Bench
from tests.benchmarks.encounters import MELEE
from tests.benchmarks.plain_items import pan_plain_items
from tests.benchmarks.timing import (
    MEMORY,
    NO_STALL,
    PAN,
    POINTER,
    SELECTION,
    Target,
    resident_megabytes,
)
from tests.support.gm import LEFT, PLAIN
from tracker.gm.fight.offers import OFFER_KEYS
from tracker.grid.squares import Square
from tracker.model.sheet import SIZES
from tracker.rules.movement.routes import Going
from tracker.rules.turns.order import order

ZOOM = Target(16, 33)
RULES_SHARE = "The rules’ share of a move, attack or next turn, with the write to disk"


@contextmanager
def _act(bench, what):
    """The rules have done their share when the first listener hears of the act."""
    heard, listeners = [], bench.gm.game.listeners
    listeners.insert(0, lambda _: heard.append(time.perf_counter()))
    with bench.timed(what, bench.usual):
        start = time.perf_counter()
        yield
    del listeners[0]
    if heard:
        bench.timings.add(RULES_SHARE, 1000 * (heard[0] - start))
    _answer_stops(bench)


def _answer_stops(bench):
    """By taking an offer, typing a die, or letting Enter decline and roll."""
    while question := bench.gm.game.question:
        luck = bench.dice.random()
        if question.offers and luck < 0.25:
            key = bench.dice.choice(OFFER_KEYS[: len(question.offers)])
            bench.key("Answer a stop", key, bench.usual)
            continue
        if luck < 0.6 and (typed := [roll for roll in question.rolls if roll.typed]):
            bench.gm.type(str(typed[0].dice.count + bench.dice.randrange(typed[0].dice.sides)))
        bench.key("Answer a stop", "Return", bench.usual)


def move(bench):
    it, view = bench.acting, bench.view
    going = Going(bench.fight, it)
    reach = going.search(it.speed).reach()
    free = [at for at, feet in reach.items() if feet > 5 and not going.occupant(at)]
    if not free:
        return
    spots = [view.position_of(bench.dice.choice(free)) for _ in range(5)]
    with bench.timed("Start a drag", SELECTION):
        QTest.mousePress(view, LEFT, PLAIN, bench.spot(it))
        QTest.mouseMove(view, spots[0])
    for spot in spots[1:]:
        with bench.timed("Drag update", POINTER):
            QTest.mouseMove(view, spot)
    with _act(bench, "Move"):
        QTest.mouseRelease(view, LEFT, PLAIN, spots[-1])


def attack(bench):
    for foe in bench.foes()[:4]:
        with bench.timed("Hover odds", POINTER):
            bench.hover(bench.spot(foe))
    if close := bench.foes(1):
        bench.hover(bench.spot(bench.dice.choice(close)))
        with _act(bench, "Attack"):
            bench.press("A")


def select(bench):
    for other in bench.dice.sample(bench.around(), min(2, len(bench.around()))):
        with bench.timed("Select", SELECTION):
            QTest.mouseClick(bench.view, LEFT, PLAIN, bench.spot(other))
    bench.gm.desk.select([bench.acting.id])


def fight_on(bench, turns):
    """The creatures of the melee each move and attack in turn, and each round is undone."""
    for done in range(0, turns, MELEE):
        with bench.undone_after("Undo", bench.usual):
            for _ in range(min(MELEE, turns - done)):
                bench.look_at_the_melee()
                select(bench)
                for act in bench.dice.sample([move, attack], 2):
                    act(bench)
                with _act(bench, "Next turn"):
                    bench.press("N")


def _wheel(view, turn):
    spot, buttons = QPointF(view.rect().center()), Qt.MouseButton.NoButton
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(spot, spot, QPoint(), QPoint(0, turn), buttons, PLAIN, phase, False)
    QApplication.sendEvent(view, event)


def _pan(bench, what):
    spot, middle = QPoint(100, 100), Qt.MouseButton.MiddleButton
    QTest.mousePress(bench.view, middle, PLAIN, spot)
    for frame in range(2 * bench.repeats):
        spot += QPoint(9, 5) * (1 if frame // 40 % 2 == 0 else -1)
        with bench.timed(what, PAN):
            QTest.mouseMove(bench.view, spot)
    QTest.mouseRelease(bench.view, middle, PLAIN, spot)


def pan_and_zoom(bench):
    bench.window.resize(1920, 1080)
    QTest.qWait(50)
    bench.look_at_the_melee()
    _pan(bench, "Pan frame at 1920 × 1080")
    for frame in range(2 * bench.repeats):
        with bench.timed("Zoom frame", ZOOM):
            _wheel(bench.view, -60 if frame // 24 % 2 == 0 else 60)
    bench.key("Fit the map", "Ctrl+0", NO_STALL)
    _pan(bench, "Pan frame, whole map")


def fight(trial):
    """A crowded melee"""
    with Bench(trial) as bench:
        timings = bench.timings
        fight_on(bench, trial.repeats)
        timings.add("Memory after the fight, MB", resident_megabytes(), MEMORY)
        pan_and_zoom(bench)
        timings.add("Memory after panning and zooming, MB", resident_megabytes(), MEMORY)
        plain = "Pan frame, whole map, as plain items with a Python `paint()`"
        pan_plain_items(bench, plain)
        faster = Target(war=5, least=True)
        timings.add_ratio("Times faster than plain items", plain, "Pan frame, whole map", faster)
    return timings


def sizes(trial):
    """A melee of every size from Fine to Colossal, spread out among the walls"""
    with Bench(trial) as bench:
        centre, bench.usual = bench.acting.space, Target(33, 33)
        for id, size in zip(order(bench.fight), SIZES, strict=False):
            x, y = (each + bench.dice.randint(-7, 3) for each in centre.corner)
            name = bench.fight.creature(id).name
            bench.gm.script(f'"{name}" set size={size}\n"{name}" place {Square(x, y)}')
        fight_on(bench, trial.repeats)
    return bench.timings
