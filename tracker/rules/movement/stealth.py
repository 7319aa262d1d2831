"""Hide and Move Silently against Spot and Listen, and groping about in the dark."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.rolling import Ask, Result
from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.grid.chunks import squares_in
from tracker.grid.discs import disc
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.creature import Creature
from tracker.model.encounter import Clock
from tracker.model.history import Entry
from tracker.model.light import Lurking, id_of
from tracker.model.record import Id
from tracker.rules.creature.checks import ask_skill, skill_bonus
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import TURNED_HOSTILE
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.status import STATUS
from tracker.rules.movement.routes import FOOTING, Footing
from tracker.rules.space.eyes import eyesight, is_oblivious
from tracker.rules.space.ground import ground
from tracker.rules.space.land import underfoot
from tracker.rules.space.light import lighting
from tracker.rules.space.noticing import is_exposed, pinpoint
from tracker.rules.space.perception import in_view
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost, Deed

_FEET_A_POINT, _THROUGH_A_WALL, _PINPOINTS, _HURRIED = 10, 15, 20, -5
_FARTHEST_GROPING = 120
_SOUNDLESS = "silenced"


ALERT_TO: Hook[[Fight, Profile, Profile, str], Iterable[Modifier]] = Hook()
"""What a watcher adds to its `spot` or its `listen` against one other creature."""


def _edge(fight: Fight, watcher: Profile, it: Profile, skill: str) -> int:
    return stack(skill, joined(ALERT_TO(fight, watcher, it, skill))).total


class _Rolled(NamedTuple):
    eye: int
    ear: int


def _stealth_bonus(fight: Fight, id: Id, skill: str, hurried: bool) -> Breakdown:
    """A listed modifier already counts its usual size and its armor."""
    it = profile(fight, id)
    listed = it.listed_skill(skill) is not None
    terms = [Modifier(_HURRIED * hurried, "faster than half speed")]
    if skill == "hide":
        terms.append(Modifier(-4 * (it.size_rank - listed * it.at_rest.size_rank), "size"))
    else:
        noises = (rule.noise for spot in underfoot(fight, it) for rule in spot.rules)
        terms.append(Modifier(-max(noises, default=0), "noisy ground"))
    return skill_bonus(it, skill, *terms)


def _watching(fight: Fight, id: Id) -> list[Ask]:
    return [ask_skill(fight, id, skill, None) for skill in ("spot", "listen")]


def _totals(fight: Fight, results: list[Result]) -> dict[Id, _Rolled]:
    """Of each creature's two checks, which only the GM is told."""
    found: dict[Id, list[Result]] = {}
    for result in results:
        found.setdefault(result.roll.roller, []).append(result)
    pairs = {id: pair for id, pair in found.items() if len(pair) == 2 and _is_here(fight, id)}
    for id, (eye, ear) in pairs.items():
        parts = fight.creature(id), eye.roll.purpose, eye, ear.roll.purpose, ear
        fight.log("{}: {} {}, {} {}.", *parts, secret=True, working=(*eye.working, *ear.working))
    return {id: _Rolled(eye.total, ear.total) for id, (eye, ear) in pairs.items()}


def _is_here(fight: Fight, id: Id) -> bool:
    return fight.exists(id) and fight.creature(id).at is not None


def _foes_of(fight: Fight, it: Creature) -> list[Profile]:
    foes = (each for each in fight.all(Creature) if each.at and hostile(fight, it, each))
    return [foe for each in foes if not is_oblivious(foe := profile(fight, each.id))]


def _spots(fight: Fight, watcher: Profile, spot: int, it: Profile, hide: int) -> bool:
    spot += _edge(fight, watcher, it, "spot")
    return spot - distance(watcher, it) // _FEET_A_POINT >= hide or is_exposed(fight, watcher, it)


def _hears(fight: Fight, watcher: Profile, listen: int, it: Profile, quiet: int) -> bool:
    """A check that wins by 20 also gives its square."""
    silent = it.is_("incorporeal") or _SOUNDLESS in it.flags or _SOUNDLESS in watcher.flags
    if silent or watcher.is_("deafened"):
        return False
    listen += _edge(fight, watcher, it, "listen")
    walled = not ground(fight).line_of_effect(watcher.space, it.space)
    margin = listen - quiet - distance(watcher, it) // _FEET_A_POINT - _THROUGH_A_WALL * walled
    if margin >= _PINPOINTS:
        pinpoint(fight, it, watcher.id)
    return margin >= 0


class Sneak(Action, frozen=True, kw_only=True):
    """Hide and move silently, against every foe's Spot and Listen, as one question.

    Before the fight, each foe that notices nobody is surprised. A creature stays hidden from
    those who missed it until it attacks, or has neither cover nor concealment from them.
    """

    verb = "sneak"
    title = "Hide and move silently"
    menu = "Other"
    edit = True

    actors: tuple[Who, ...]
    hurried: bool = False

    def perform(self, fight: Fight) -> None:
        if absent := [id for id in self.actors if not _is_here(fight, id)]:
            raise Refused(f"{fight.creature(absent[0])} is not on the map.")
        foes = {foe.id: 0 for id in self.actors for foe in _foes_of(fight, fight.creature(id))}
        watchers = [id for id in foes if id not in self.actors]
        if not watchers:
            raise Refused("There is no foe on the map to hide from.")
        asks = [
            Ask(id, f"{s.title()} check", bonus=partial(_stealth_bonus, fight, id, s, self.hurried))
            for id in self.actors
            for s in ("hide", "move silently")
        ]
        asks += [ask for id in watchers for ask in _watching(fight, id)]
        with fight.doing("Spot and Listen"):
            rolled = _totals(fight, fight.roll_all(asks))
        watchers = [id for id in watchers if id in rolled]
        alerted: set[Id] = set()
        for id in filter(rolled.__contains__, self.actors):
            alerted.update(self._creep(fight, profile(fight, id), watchers, rolled))
        if not fight.one(Clock).started:
            self._surprise(fight, watchers, alerted)

    def _creep(
        self, fight: Fight, it: Profile, watchers: list[Id], rolled: dict[Id, _Rolled]
    ) -> Iterator[Id]:
        """Yields those who notice it."""
        (hide, quiet), foes = rolled[it.id], [profile(fight, id) for id in watchers]
        missed = [foe.id for foe in foes if not _spots(fight, foe, rolled[foe.id].eye, it, hide)]
        id = id_of(Lurking, it.id)
        record = Lurking(id=id, of=it.id, hide=hide, move_silently=quiet, unseen_by=tuple(missed))
        fight.write(id, record if missed else None)
        noticing: dict[str, list[str]] = {}
        for foe in foes:
            found = in_view(fight, foe, it)
            how = "seen" if found.sees else "sensed" if found.sense else ""
            if how := how or "heard" * _hears(fight, foe, rolled[foe.id].ear, it, quiet):
                noticing.setdefault(how, []).append(foe.creature.name)
                yield foe.id
        ways = ", and ".join(f"{how} by {listed(names)}" for how, names in noticing.items())
        fight.log("{} is {}.", it.creature, ways or "not noticed", secret=True)

    def _surprise(self, fight: Fight, watchers: list[Id], alerted: set[Id]) -> None:
        """A foe that is not even trying to hide puts whoever sees it on guard."""
        for id in filter(fight.exists, self.actors):
            fight.update(id, surprised=False)
        for watcher in map(partial(profile, fight), watchers):
            others = (it for it in _foes_of(fight, watcher.creature) if it.id not in self.actors)
            aware = watcher.id in alerted or any(
                not it.creature.hidden and in_view(fight, watcher, it).sees for it in others
            )
            creature = fight.update(watcher.id, surprised=not aware)
            fight.log("{} is {}.", creature, "on guard" if aware else "surprised", secret=True)


class LookAround(Deed, frozen=True, kw_only=True):
    """Make new Spot and Listen checks for the foes that it does not see."""

    verb = "look around"
    title = "Look and listen"
    menu = "Other"
    cost = Cost.MOVE

    def carry_out(self, fight: Fight) -> None:
        fight.log("{} looks and listens.", fight.creature(self.actor))
        rolled = _totals(fight, fight.roll_all(_watching(fight, self.actor))).get(self.actor)
        for it in _foes_of(fight, fight.creature(self.actor)) if rolled else ():
            assert rolled
            watcher, lurking = profile(fight, self.actor), _lurking(fight, it.id)
            if lurking and _spots(fight, watcher, rolled.eye, it, lurking.hide):
                left = tuple(id for id in lurking.unseen_by if id != self.actor)
                fight.put(replace(lurking, unseen_by=left))
            quiet = lurking.move_silently if lurking else 0
            unseen = not in_view(fight, watcher, it).sees
            if unseen and _hears(fight, watcher, rolled.ear, it, quiet):
                fight.log("{} hears {}.", watcher.creature, it.creature, secret=True)


class ComeOut(Action, frozen=True, kw_only=True):
    """Stop hiding."""

    verb = "come out"
    title = "Stop hiding"
    menu = "Other"
    edit = True

    actor: Who

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(_lurking(fight, actor))

    def perform(self, fight: Fight) -> None:
        if not _lurking(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} is not hiding.")
        _stop_hiding(fight, self.actor)


def _lurking(fight: Fight, id: Id) -> Lurking | None:
    return fight.get(Lurking, id_of(Lurking, id)) if fight.count(Lurking) else None


@TURNED_HOSTILE.add
def _stop_hiding(fight: Fight, id: Id) -> None:
    fight.remove(id_of(Lurking, id))


@STATUS.add
def _hiding(fight: Fight, id: Id) -> Iterator[Entry]:
    """Players are not told, as that would say that some foe has missed their hero."""
    if _lurking(fight, id):
        yield Entry("hiding", "")


@FOOTING.add
def _groping(fight: Fight, mover: Profile) -> Iterator[Footing]:
    """A square that it cannot see costs double."""
    light = lighting(fight)
    if not light.has_dark or Flag.HAMPERED in mover.flags:
        return
    eyes = eyesight(mover)
    if eyes.dark or eyes.blind or any(glow.by == mover.id for glow in light.glows):
        return
    around = disc(mover.space, min(_FARTHEST_GROPING, 3 * mover.speed))
    unlit = {chunk: bits & ~light.levels(chunk, eyes.dim).lit for chunk, bits in around.items()}
    yield Footing([square for each in unlit.items() for square in squares_in(*each)])
