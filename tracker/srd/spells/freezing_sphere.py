"""A globe of cold, which can be held for later and which freezes water."""

from math import isqrt

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE, Space
from tracker.model.effect import Effect
from tracker.model.spell import Aim
from tracker.rules.casting.cast_spell import range_of, template_of
from tracker.rules.casting.held_charges import LOST_BY_CASTING
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.templates import Template, lay
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zones import moves_freely
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import RAN_OUT
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Has
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Behaviour, Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Lasting, impact_of, of_effect
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, Choice, If
from tracker.rules.vocabulary.who import all_of, of_kind, the_caster
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.natures import submerged
from tracker.srd.places.water import in_deep_water

_FROST = If(
    all_of(of_kind("elemental"), of_kind("water")),
    Harm("1d8/level (max 15d8) cold"),
    otherwise=Harm(),
)
_ICED_IN = Lasting(
    "trapped in ice", flags=(Flag.IMMOBILE,), lasts="1 round/level", escape=Escape(25, 25)
)


class _Burst(All):
    """Where it strikes deep water, a square of ice traps those at the surface."""

    def once(self, impact: Impact) -> None:
        fight, centre = impact.fight, impact.centre
        if not centre:
            return
        side = isqrt(4 * min(15, impact.origin.caster_level)) * FEET_PER_SQUARE
        ice = lay(fight, Template("square", side), Aim(point=centre))
        afloat = (
            it
            for it in ice.caught
            if in_deep_water(fight, it) and in_deep_water(fight, it, Space(*centre))
        )
        _ICED_IN.apply(
            impact, [it.id for it in afloat if not (submerged(impact, it) or moves_freely(it))]
        )


class _Held(Lasting):
    pointing = "nothing"

    def once(self, impact: Impact) -> None:
        if impact.caster:
            self.affect(impact, impact.caster)

    def reaches(self, impact: Impact) -> bool:
        return False


GLOBE = _Held("globe of cold", lasts="1 round/level", flags=(LOST_BY_CASTING,))
_BLAST = _Burst(Save(_FROST))


def _let_fly(fight: Fight, globe: Effect, aim: Aim, behaviour: Behaviour) -> None:
    resolve(fight, impact_of(fight, globe).origin, aim, behaviour)


@usable(GLOBE.feature, Cost.STANDARD)
def _fire(has: Has, it: Profile) -> Usable:
    globe = has.effect
    assert globe and globe.origin
    limit = range_of(globe.origin)

    def fire(fight: Fight, use: Use) -> None:
        fight.remove(globe.id)
        aim = Aim(point=use.square) if use.square else Aim(use.targets)
        _let_fly(fight, globe, aim, Behaviour(_BLAST))

    return Usable(
        fire,
        name="globe of cold",
        aimed="area",
        template=template_of(globe.origin),
        feet=limit.feet if limit else 0,
        hostile=True,
    )


@GLOBE.on(RAN_OUT, of_effect)
def _bursts_in_the_hand(has: Has, fight: Fight, globe: Effect) -> None:
    if fight.exists(globe.on) and (at := fight.creature(globe.on).at):
        fight.log("A globe of cold bursts in {}’s hand.", fight.creature(globe.on))
        burst = _Burst(If(the_caster, _FROST, otherwise=Save(_FROST)))
        _let_fly(fight, globe, Aim(point=at), Behaviour(burst))


Entry("freezing sphere", Choice({"at once": _BLAST, "hold": GLOBE}))
