"""Elementals that become a whirlwind or a vortex."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.opportunity import HOLDS_BACK
from tracker.rules.casting.concentration import DISTRACTIONS
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When, add_effect, effects_named, end_openly
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has, read_feature
from tracker.rules.harm.saves import resists
from tracker.rules.movement.charge import Charge
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.space.ground import SHARES_SPACES, standing_in
from tracker.rules.space.perception import TOTAL_CONCEALMENT, VEILS, Hiding, Look, Veil
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do
from tracker.srd.abilities.kit.blows import fits, maul
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import Printed, harms, peril_from
from tracker.srd.abilities.swallowing import INSIDE, is_carried, take_inside, those_inside
from tracker.srd.places.water import in_deep_water
from tracker.srd.special_attacks.grapple.holds import step_clear

WHIRLWIND, VORTEX = (
    ability(
        name,
        f"Becomes a {name.lower()} that moves without provoking. A smaller creature in its way "
        "saves against damage, then against being swept up.",
        "harm",
        "dc",
    )
    for name in ("Whirlwind", "Vortex")
)
_TOUCHED = "touched by the whirl"
WHIRLING = Lasting("whirling", flags=(SHARES_SPACES, Flag.NO_THREAT))


def _is_swept_along(impact: Impact, it: Profile) -> bool:
    return is_carried(impact, it) and bool(
        WHIRLING.effects_on(profile(impact.fight, impact.roller))
    )


SWEPT_UP = Lasting(
    "swept up", "-4 Dex, -2 attack, immobile", flags=(INSIDE,), holds=_is_swept_along
)


def _whirl(has: Has, it: Profile) -> Iterator[Usable]:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if has.feature is VORTEX and not in_deep_water(fight, it):
            yield f"{it} is not in deep water."

    lasts = str(figures_of(has).lasts or f"{max(1, it.hit_dice // 2)} rounds")
    yield Usable(Printed(has, WHIRLING, lasts=lasts), hindrances=hindrances)


def _ways_out(has: Has, it: Profile) -> Iterator[Usable]:
    def eject(fight: Fight, use: Use) -> None:
        for victim in those_inside(fight, it.id, SWEPT_UP):
            end_openly(fight, SWEPT_UP.effects_on(victim)[0])

    def subside(fight: Fight, use: Use) -> None:
        for effect in WHIRLING.effects_on(it):
            end_openly(fight, effect)
        step_clear(fight, it.id)

    yield Usable(eject, name="eject", cost=Cost.FREE)
    yield Usable(subside, name="stop whirling")


usable(WHIRLING.feature)(_ways_out)
power(WHIRLWIND)(_whirl)
power(VORTEX)(_whirl)


def _its_whirl(it: Profile) -> Has | None:
    return it.having(WHIRLWIND) or it.having(VORTEX)


@WHIRLING.on(ENTERED, WHIRLING.anywhere, Arriving.WHIRLWINDS)
def _sweep_up(whirling: Has, fight: Fight, id: Id) -> bool:
    """Whichever of the two has moved. Each creature meets it once a turn."""
    it = profile(fight, whirling.effect.on if whirling.effect else id)
    has = _its_whirl(it)
    free = (each for each in standing_in(fight, it.space) if not each.creature.carried_by)
    small = (each for each in free if fits(it, each, None) and not each.is_("incorporeal"))
    met = [e.id for e in small if id in (it.id, e.id) and not effects_named(fight, e.id, _TOUCHED)]
    if not (has and met):
        return False
    until = (Until(When.TURN_ENDS, id),)
    for each in met:
        add_effect(fight, Effect(on=each, name=_TOUCHED, quiet=True, until=until))
    lift = Do(lambda impact, prey: take_inside(impact, prey, SWEPT_UP), HARMS)
    Printed(has, Save(*harms(figures_of(has).harm)), Save(lift)).befall(fight, it, met)
    return id != it.id and bool(fight.creature(id).carried_by)


@SWEPT_UP.each_round
def _tossed_about(swept: Has, fight: Fight, id: Id) -> None:
    if not swept.effect or not fight.exists(swept.effect.source):
        return
    it = profile(fight, swept.effect.source)
    if has := _its_whirl(it):
        maul(fight, it, id, has.key, figures_of(has).then or figures_of(has).harm)
        able = has.feature is VORTEX or profile(fight, id).fly_speed
        if able and resists(fight, id, peril_from(fight, it, has)):
            end_openly(fight, swept.effect)


@SWEPT_UP.on(DISTRACTIONS, own)
def _no_peace(has: Has, fight: Fight, id: Id) -> Iterator[Modifier]:
    if has.effect:
        vortex = impact_of(fight, has.effect).origin.spell.name == "vortex"
        yield Modifier(10 if vortex else 15, has.title)


@WHIRLING.on(FORBIDS, of_actor)
def _no_slams(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, AttackDeed | Charge):
        yield f"{fight.creature(deed.actor)} is whirling, so cannot attack."


@WHIRLING.on(HOLDS_BACK, lambda fight, foe, other: other.features)
def _nothing_to_strike(has: Has, fight: Fight, foe: Profile, other: Profile) -> bool:
    return True


def _in_the_debris(fight: Fight, whirling: Has, other: Profile) -> bool:
    """The cloud is half as wide as the whirl is high, and rises only from the ground."""
    it = profile(fight, whirling.effect.on if whirling.effect else other.id)
    has = _its_whirl(it)
    words = figures_of(has).words if has else ()
    height = next((read_feature(each).amount for each in words if "height" in each), 0)
    return not it.creature.height and 4 * distance(it, other) + 2 * it.space_feet <= height


@WHIRLING.on(VEILS, WHIRLING.anywhere)
def _debris(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    if look.feet and any(_in_the_debris(fight, has, each) for each in (look.viewer, look.other)):
        yield Veil("debris", Hiding.FOG, 20 if look.feet <= FEET_PER_SQUARE else TOTAL_CONCEALMENT)


@WHIRLING.on(DISTRACTIONS, WHIRLING.anywhere)
def _flying_debris(has: Has, fight: Fight, id: Id) -> Iterator[Modifier]:
    it = profile(fight, id)
    if not (it.creature.carried_by or WHIRLING.effects_on(it)) and _in_the_debris(fight, has, it):
        yield Modifier(15, "debris")
