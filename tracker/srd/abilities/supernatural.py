"""What the abilities of fiends, spirits and dragons share: kinship, spell effects, exposure."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.record import Id
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.conditions import GASEOUS
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import why_immune
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.space.ground import ground, near
from tracker.rules.space.perception import aware, in_view
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import stopped
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.entries import entry_named
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast, Step, within
from tracker.rules.vocabulary.who import Test
from tracker.rules.vocabulary.wounds import hazard_of
from tracker.srd.abilities.printed import (
    Printed,
    ability,
    is_kin,
    is_proof,
    make_proof,
)
from tracker.srd.natures import sightless

FEAR = "fear, mind-affecting"
SENSIBLE_FEET = 300
"""How far an ability that works on sight reaches, where nothing is printed."""


def outside_antimagic(it: Profile) -> str:
    inside = any(each.name == "antimagic field" for each in it.effects)
    return "to be out of the antimagic field" if inside else ""


def _solid(it: Profile) -> str:
    return "a solid body" if GASEOUS in it.flags else ""


def supernatural(name: str, help: str, *figures: str, **more: Any) -> Feature:
    """Declare an ability that an antimagic field or a gaseous form stops."""
    return ability(name, help, *figures, needs=(outside_antimagic, _solid), **more)


def _family(*marks: str) -> Test:
    """A word of its name, or an ability that only they have, tells."""
    pattern = re.compile(rf"\b(?:{'|'.join(marks)})\b", re.IGNORECASE)
    return lambda _, it: pattern.search(" ".join([it.body.name, *(h.key for h in it.features)]))


demon = _family("demon", "quasit", "bebilith", "retriever")
devil = _family("devil", "imp", "lemure", "hellcat")
archon = _family("archon", "aura of menace")
hag = _family("hag", "annis")
sprite = _family("grig", "nixie", "pixie")


def lasts(has: Has, usual: str = "") -> str:
    return str(figures_of(has).lasts or usual)


def caster_level(has: Has, it: Profile) -> int:
    return figures_of(has).caster_level or it.hit_dice


class AsSpell(Step):
    """What a spell leaves on a creature, for the ability's duration. It is loaded when used."""

    def __init__(self, spell: str, duration: str = "") -> None:
        self.spell, self.duration = spell, duration

    def gift(self) -> Gives:
        entry = entry_named(self.spell)
        assert entry
        return next(within(entry.step, Gives)).lasting(self.duration)

    def affect(self, impact: Impact, it: Profile) -> None:
        self.gift().affect(impact, it)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return self.gift().forecast(impact, it)


PROOF = Do(lambda at, it: make_proof(at.fight, it.id, at.roller, at.origin.spell.name), Forecast())
"""Spares a creature this user's ability for a day."""


def unproven(impact: Impact, it: Profile) -> bool:
    return not is_proof(it, impact.roller, impact.origin.spell.name)


def is_suffering(impact: Impact, it: Profile) -> bool:
    """This user's ability is on it already."""
    name = impact.origin.spell.name
    return any(each.source == impact.roller and each.name == name for each in it.effects)


def looks_on(impact: Impact, it: Profile) -> bool:
    """It has eyes, and sees the user with them."""
    user, fight = impact.caster, impact.fight
    if not user or sightless(impact, it) or it.is_("unconscious") or it.is_("petrified"):
        return False
    return in_view(fight, it, user).sees and aware(fight, it, user)


def as_fear(rounds: str, *made: Step) -> Step:
    """The spell: panic, or one round shaken on a save."""
    shaken = Gives("shaken", "1 round")
    return Save(Gives("panicked", rounds), made=(shaken, *made), save="Will negates")


class Exposure(NamedTuple):
    """What meets those near a creature, unless they have saved today or are affected already."""

    does: Printed
    feet: int
    catches: Test
    by_sight: bool = False
    """It passes a wall that can be seen through. `catches` must then test sight."""

    def _reached(self, fight: Fight, it: Profile, only: Id) -> list[Profile]:
        squares, clear = self.feet // FEET_PER_SQUARE, ground(fight).line_of_effect
        return [
            each
            for each in ([profile(fight, only)] if only else near(fight, it.space, squares))
            if each.id != it.id
            and each.creature.at
            and not each.dead
            and distance(it, each) <= self.feet
            and (self.by_sight or clear(it.space, each.space))
        ]

    def meet(self, fight: Fight, it: Profile, only: Id = "") -> None:
        """The immune are passed over in silence, or they would be named every round."""
        if not it.creature.at or (only and not fight.exists(only)):
            return
        if not (reached := self._reached(fight, it, only)):
            return
        impact = self.does.impact(fight, it)
        caught = [
            other.id
            for other in reached
            if unproven(impact, other)
            and not (is_suffering(impact, other) or is_kin(impact, other))
            and self.catches(impact, other)
            and not why_immune(fight, other.id, hazard_of(impact))
        ]
        self.does.befall(fight, it, caught)


Exposing = Callable[[Has, Profile], Exposure | None]
_RADIATED: dict[Feature, Exposing] = {}


def radiates(feature: Feature) -> Callable[[Exposing], Exposing]:
    """Decorate what comes by itself, whenever either creature moves or begins its turn."""

    def declare(exposing: Exposing) -> Exposing:
        _RADIATED[feature] = exposing
        return exposing

    return declare


def _expose(fight: Fight, id: Id) -> None:
    for feature, exposing in _RADIATED.items():
        for it, has in holders(fight, feature):
            if fight.exists(it.id) and not lacks_figures(has) and (found := exposing(has, it)):
                found.meet(fight, it, "" if it.id == id else id)


TURN_BEGINS.during(TurnStart.AFFLICTIONS)(_expose)


@ENTERED.during(Arriving.ZONES)
def _on_the_way(fight: Fight, id: Id) -> bool:
    before = profile(fight, id)
    _expose(fight, id)
    return not fight.exists(id) or stopped(before, profile(fight, id))
