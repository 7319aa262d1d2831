"""What meets those near a creature by itself, and the day's immunity that a save gives."""

from collections.abc import Callable

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.creature.ability_figures import ROUNDS_IN, lacks_figures
from tracker.rules.creature.effects import add_effect, after_rounds
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import why_immune
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.space.ground import ground, near
from tracker.rules.space.perception import aware, in_view
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import stopped
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast, If, Step
from tracker.rules.vocabulary.who import Test
from tracker.rules.vocabulary.wounds import hazard_of
from tracker.srd.abilities.kit.kinship import is_kin
from tracker.srd.abilities.kit.steps import Printed
from tracker.srd.natures import sightless

SENSIBLE_FEET = 300
"""How far an ability that works on sight reaches, where nothing is printed."""


def others_within(fight: Fight, it: Profile, feet: int) -> list[Profile]:
    """The living whom no wall hides from it."""
    if not it.creature.at:
        return []
    around = near(fight, it.space, feet // FEET_PER_SQUARE)
    close = (each for each in around if each.id != it.id and distance(it, each) <= feet)
    clear = ground(fight).line_of_effect
    return [each for each in close if not each.dead and clear(it.space, each.space)]


def make_proof(fight: Fight, id: Id, against: Id, name: str) -> None:
    """It has saved, so that creature's ability cannot affect it again for a day."""
    ends, name = after_rounds(fight, ROUNDS_IN["day"]), f"proof against {name}"
    add_effect(fight, Effect(on=id, name=name, against=against, ends=ends, quiet=True, secret=True))


def is_proof(it: Profile, against: Id, name: str) -> bool:
    return any((e.name, e.against) == (f"proof against {name}", against) for e in it.effects)


def once_a_day(*failed: Step, save: str = "", made: tuple[Step, ...] = ()) -> Step:
    """A save that, once made, spares a creature for a day. Its own kind is spared always."""

    def name(impact: Impact) -> str:
        return impact.origin.spell.name

    def open_to_it(impact: Impact, it: Profile) -> bool:
        return not (is_kin(impact, it) or is_proof(it, impact.roller, name(impact)))

    proof = Do(lambda at, it: make_proof(at.fight, it.id, at.roller, name(at)), Forecast())
    return If(open_to_it, Save(*failed, made=(proof, *made), save=save))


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


class Exposure(Struct, frozen=True):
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


TURN_BEGINS.during(TurnStart.EXPOSURE)(_expose)


@ENTERED.during(Arriving.EXPOSURE)
def _on_the_way(fight: Fight, id: Id) -> bool:
    before = profile(fight, id)
    _expose(fight, id)
    return not fight.exists(id) or stopped(before, profile(fight, id))


ONLY_WITH = ()
"""It is loaded by the modules whose abilities radiate."""
