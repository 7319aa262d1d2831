"""Suggested turns, and rehearsals."""

import multiprocessing
import time

from PySide6.QtWidgets import QApplication

from tests.benchmarks.bench import Bench, paint
from tests.benchmarks.encounters import MELEE
from tests.benchmarks.timing import NO_TARGET, SUGGESTION, Target, Timings
from tracker.commands.shell import Shell
from tracker.game.game import Game
from tracker.model.creature import PARTY


def suggestions(trial):
    """Suggested turns"""
    with Bench(trial) as bench:
        suggestion = bench.window.strip.suggestion
        for _ in range(2 + trial.repeats // 16):
            with bench.undone_after("Undo", NO_TARGET):
                for _ in range(min(MELEE, 1 + trial.repeats)):
                    _one_turn(bench, suggestion)
    return bench.timings


def _one_turn(bench, suggestion):
    """A foe's is suggested afresh and played. A hero's is passed."""
    if bench.acting.creature.side == PARTY:
        bench.gm.key("N")
    else:
        suggestion.forget()
        with bench.timed("From the start of a foe’s turn to its suggestion", SUGGESTION):
            suggestion.offer()
            give_up = time.monotonic() + 10
            while not suggestion.plan:
                assert time.monotonic() < give_up, bench.gm.notice
                QApplication.processEvents()
        with bench.timed("Play it"):
            suggestion.attempt_play()
    while bench.gm.game.question:
        bench.gm.key("Return")
    paint()


def rehearsal(trial):
    """Rehearsing five heroes against twelve foes, on every core"""
    # Imported here, or they would count in the memory of the other parts.
    from tests.planner.fights import FIVE_AGAINST_TWELVE
    from tracker.game.rehearsals import Rehearsals

    timings, game = Timings(), Game(seed=trial.seed)
    shell = Shell(game)
    for line in FIVE_AGAINST_TWELVE.strip().splitlines():
        shell.run(line)
    fights, start = min(100, 4 * trial.repeats), time.perf_counter()
    rehearsals = Rehearsals(game.fight, fights, trial.seed)
    while not rehearsals.tally.endings:
        rehearsals.gather(0.01)
    timings.add("The first figures, s", time.perf_counter() - start, Target(2))
    rehearsals.finish(lambda _: None)
    timings.add(f"{fights} fights, s", time.perf_counter() - start, Target(20))
    # This process is a worker too, and at its end would close the pool before that has stopped.
    for worker in multiprocessing.active_children():
        worker.join()
    game.close()
    return timings
