"""Rehearses a fight many times over, in a process for each core."""

import os
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from hashlib import sha256
from multiprocessing import get_context, parent_process
from multiprocessing.synchronize import Event
from signal import SIG_IGN, SIGINT, signal
from threading import Thread
from typing import NamedTuple

import msgspec

from tracker import collector
from tracker.engine.fight import Fight
from tracker.errors import Progress, Refused, within
from tracker.game.catalog import load_common
from tracker.game.faults import report
from tracker.model.codec import any_record
from tracker.model.creature import Creature
from tracker.model.encounter import Luck
from tracker.model.record import Record
from tracker.planner.rehearsing import Ending, Rehearsal, heroes_of
from tracker.planner.tally import Tally
from tracker.planner.worth import is_down
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import hostile

USUAL_FIGHTS, MOST_FIGHTS, LARGEST_SEED = 100, 10_000, 999_999_999
_MOST_PROCESSES = 32
"""Windows can wait on no more than 61."""


class _Stage(NamedTuple):
    records: list[Record]
    called_off: Event


_stage: list[_Stage] = []
"""In a worker, what it was started with."""


def usual_seed(fight: Fight) -> int:
    """An encounter keeps it, so that two rehearsals differ only by what was changed between."""
    return fight.one(Luck).seed % 100_000


def seed_of(seed: int, number: int) -> int:
    """One fight's own, so that it is the same whichever process plays it."""
    return int.from_bytes(sha256(f"{seed}:{number}".encode()).digest()[:6])


def _outlive_nobody() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _set_up(encoded: bytes, called_off: Event) -> None:
    signal(SIGINT, SIG_IGN)  # Ctrl+C is the parent's to answer.
    Thread(target=_outlive_nobody, daemon=True).start()
    collector.launching()
    load_common()
    records = msgspec.json.decode(encoded, type=list[any_record()])  # type: ignore[misc]
    _stage.append(_Stage(records, called_off))
    collector.launched()


def _play(seed: int, number: int) -> tuple[int, Ending] | None:
    records, called_off = _stage[0]
    rehearsal = Rehearsal(records, seed_of(seed, number))
    for _ in rehearsal.turns():
        if called_off.is_set():
            return None
    ending = rehearsal.ending()
    collector.tidy()
    return number, ending


def require_two_sides(fight: Fight) -> None:
    heroes = [each for each in heroes_of(fight) if not is_down(profile(fight, each.id))]
    if not heroes:
        raise Refused("There is nobody to rehearse for. Put a member of the party on the map.")
    placed = (each for each in fight.all(Creature) if each.at)
    standing = (each for each in placed if not is_down(profile(fight, each.id)))
    if not any(hostile(fight, hero, other) for other in standing for hero in heroes):
        raise Refused("There is nobody for the party to fight. Put a foe on the map.")


class Rehearsals:
    """It starts at once, on a copy of the encounter. Call `stop` when done with it."""

    def __init__(self, fight: Fight, fights: int, seed: int) -> None:
        require_two_sides(fight)
        self.fights, self.seed = within(fights, 1, MOST_FIGHTS, "The number of fights"), seed
        self.records, self.tally = list(fight.records().values()), Tally(fight)
        # Forking a process that has windows and threads is not safe anywhere.
        context = get_context("spawn")
        self._called_off = context.Event()
        self._pool = ProcessPoolExecutor(
            min(fights, os.cpu_count() or 1, _MOST_PROCESSES),
            context,
            _set_up,
            (msgspec.json.encode(self.records), self._called_off),
        )
        self._waiting: set[Future[tuple[int, Ending] | None]] = set()
        self._numbers = iter(range(1, fights + 1))

    def _keep_busy(self) -> None:
        room = range(2 * _MOST_PROCESSES - len(self._waiting))
        for _, number in zip(room, self._numbers, strict=False):
            self._waiting.add(self._pool.submit(partial(_play, self.seed, number)))

    @property
    def done(self) -> bool:
        return len(self.tally.endings) == self.fights

    def gather(self, seconds: float = 0) -> None:
        """Add the fights that have ended to the tally, waiting up to so long for one."""
        try:
            self._keep_busy()
            ended, self._waiting = wait(self._waiting, seconds, FIRST_COMPLETED)
            self.tally.add(_results(ended))
        except (BrokenProcessPool, OSError) as error:
            raise Refused(f"The rehearsal could not go on: {error}") from error
        except Exception as error:
            raise report(f"Rehearse with seed {self.seed}", error) from error

    def finish(self, progress: Progress) -> Tally:
        try:
            while not self.done:
                progress(len(self.tally.endings) / self.fights)
                self.gather(0.05)
        finally:
            self.stop()
        return self.tally

    def stop(self) -> None:
        """Each process ends after the turn that it is playing. Nothing waits for that."""
        if not self._called_off.is_set():
            self._called_off.set()
            Thread(target=self._wind_up).start()

    def _wind_up(self) -> None:
        """It keeps the event alive, which a process that is still starting has yet to find."""
        self._pool.shutdown(cancel_futures=True)

    def replay(self, number: int) -> Rehearsal:
        """One of the fights, ready to be played again exactly as it went."""
        return Rehearsal(self.records, seed_of(self.seed, number))


def _results(ended: Iterable[Future[tuple[int, Ending] | None]]) -> Iterable[tuple[int, Ending]]:
    return filter(None, (each.result() for each in ended))
