"""The few places where the rules say what happened, so that the screens can show it.

Call each just after the line of the log that it restates. Spells and abilities need none of
these, since they go through the rules that call them.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from tracker.engine.fight import Fight
from tracker.engine.rolling import Result
from tracker.grid.squares import Square
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.creature import PARTY
from tracker.model.cue import (
    Attacked,
    Checked,
    Fell,
    Figure,
    Harmed,
    Healed,
    Throw,
    Unleashed,
    Walked,
)
from tracker.model.record import Id
from tracker.rules.creature.profile import ABILITY_NAMES, Profile, of_the_build, profile
from tracker.rules.creature.stacking import stack

_ENERGIES = ("acid", "cold", "electricity", "fire", "sonic", "force", "negative", "positive")


def figure(fight: Fight, id: Id) -> Figure:
    it = profile(fight, id)
    creature = it.creature
    space = (*creature.at, it.side) if creature.at else None
    return Figure(id, space, fight.public_name(creature), creature.side == PARTY)


@contextmanager
def without_secrets(fight: Fight, id: Id) -> Iterator[None]:
    """Read the encounter as if a creature had none of the effects that its player is not told."""
    mark = fight.mark()
    for effect in profile(fight, id).effects:
        if effect.secret:
            fight.remove(effect.id)
    try:
        yield
    finally:
        fight.roll_back(mark)


@of_the_build
def _ability_modifiers(it: Profile) -> dict[str, int]:
    return {name: it.modifier(key) for key, name in ABILITY_NAMES.items()}


def known_terms(fight: Fight, id: Id, bonus: Breakdown, foe: Id = "") -> tuple[Modifier, ...]:
    """What counts of a hero's bonus, as far as its player may know.

    That leaves out secret effects, and bonuses that would tell what a disguised foe really is.
    """
    effects = profile(fight, id).effects
    secret = {each.source for effect in effects if effect.secret for each in effect.modifiers}
    veiled = {each.source for effect in effects if effect.veiled for each in effect.modifiers}
    masked = bool(foe) and bool(fight.creature(foe).alias or fight.creature(foe).hidden)
    with without_secrets(fight, id):
        scores = _ability_modifiers(profile(fight, id))
    real = _ability_modifiers(profile(fight, id))
    known = []
    for term in bonus.terms:
        if term.source not in secret and not (masked and " against " in term.stat):
            value = term.value + scores.get(term.source, 0) - real.get(term.source, 0)
            waived = "" if secret and term.type else term.suppressed
            known.append(Modifier(value, term.source, term.type, suppressed=waived))
    return tuple(
        Modifier(term.value, "magic" if term.source in veiled else term.source)
        for term in (stack("", known).terms if secret else known)
        if term.value and not term.suppressed
    )


def _throw(fight: Fight, result: Result | None, foe: Id = "") -> Throw | None:
    if result is None or fight.creature(result.roll.roller).side != PARTY:
        return None
    return Throw(result.natural, known_terms(fight, result.roll.roller, result.roll.bonus, foe))


def walked(fight: Fight, id: Id, path: Sequence[Square]) -> None:
    fight.run.cue(Walked(figure(fight, id), tuple(path)))


def attacked(
    fight: Fight,
    pair: tuple[Id, Id],
    outcome: Literal["miss", "hit", "critical"],
    result: Result | None,
    *,
    ranged: bool,
    touch: bool,
) -> None:
    who, target = (figure(fight, id) for id in pair)
    cue = Attacked(who, target, outcome, ranged, touch, _throw(fight, result, target.id))
    fight.run.cue(cue, restates=True)


def checked(fight: Fight, result: Result, made: bool) -> None:
    who = figure(fight, result.roll.roller)
    fight.run.cue(Checked(who, result.roll.purpose, made, _throw(fight, result)), restates=True)


def harmed(
    fight: Fight,
    id: Id,
    parts: Sequence[tuple[int, tuple[str, ...], bool, bool]],
    taken: int,
    source: Id,
    *,
    logged: bool,
) -> None:
    """`parts` are the blow's `Damage` as it was rolled. It takes the energy of the largest."""
    traits = max(parts, key=lambda part: part[0])[1] if parts else ()
    energy = next((each for each in _ENERGIES if each in traits), "")
    rolled = sum(part[0] for part in parts)
    fight.run.cue(Harmed(figure(fight, id), rolled, taken, energy, source), restates=logged)


def healed(fight: Fight, id: Id, amount: int) -> None:
    fight.run.cue(Healed(figure(fight, id), amount), restates=True)


def fell(fight: Fight, id: Id, *, was_down: bool = False) -> None:
    fight.run.cue(Fell(figure(fight, id), profile(fight, id).dead, was_down), restates=True)


def unleashed(
    fight: Fight,
    caster: Id,
    name: str,
    squares: Iterable[Square] = (),
    centre: Square | None = None,
    targets: Iterable[Id] = (),
) -> None:
    """Call it once the spell has done its work, so that it is shown with its damage."""
    who = figure(fight, caster) if fight.exists(caster) else None
    area = tuple(sorted(squares))
    aimed_at = () if area else tuple(figure(fight, id) for id in targets if fight.exists(id))
    fight.run.cue(Unleashed(who, name, area, centre, aimed_at))
