"""Blinking, teleporting, and crossing to the Ethereal Plane."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import CONCEALMENT
from tracker.rules.attacks.does import Does
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.casting.zone_steps import ANCHORED
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.conditions import ETHEREAL
from tracker.rules.creature.effects import effects_on, end_openly, rounds_left
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.features import Has
from tracker.rules.movement.relocation import relocate
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.steps import HELPS
from tracker.srd.abilities.kit.declaring import power, supernatural
from tracker.srd.abilities.kit.steps import Acts, AsSpell, Printed, aimed_square
from tracker.srd.abilities.kit.toggles import on_and_off, way_back

BLINK = supernatural("Blink", "Starts or stops blinking, as the spell, as a free action.")
DIMENSION_DOOR = supernatural(
    "Dimension door", "Teleports once a round as a free action, and acts on."
)
ETHEREAL_JAUNT = supernatural(
    "Ethereal jaunt", "Turns ethereal as a move action, and comes back as a free one."
)
PLANEWALK = supernatural(
    "Planewalk",
    "Leaves the Ethereal Plane as a move action, and takes two rounds to fade back. It can take "
    "a willing or helpless creature beside it.",
)


power(BLINK)(lambda has, it: on_and_off(has, it, "blink", Cost.FREE, duration="1 day"))


@power(ETHEREAL_JAUNT, Cost.MOVE)
def _jaunt(has: Has, it: Profile) -> Usable:
    lasts = figures_of(has).lasts
    duration = str(lasts or "1 day")
    return on_and_off(
        has, it, "ethereal jaunt", Cost.FREE if lasts else Cost.MOVE, duration=duration
    )


@power(DIMENSION_DOOR, Cost.FREE)
def _step_through(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if ANCHORED in it.flags:
            yield f"{it} cannot teleport."

    def vanish(impact: Impact, it: Profile) -> None:
        at = relocate(impact.fight, it.id, aimed_square(impact))
        impact.fight.log("{} reappears at {}.", it.creature, at)

    feet = 400 + 40 * (figures_of(has).caster_level or it.hit_dice)
    does = Does(Acts(vanish, HELPS))
    return Usable(does, aimed="square", feet=feet, recharge=Dice(flat=1), hindrances=hindrances)


FADING = Lasting("planewalk", "immobile", lasts="2 rounds", then=AsSpell("ethereal jaunt"))


@FADING.on(CONCEALMENT, of_target)
def _half_gone(has: Has, fight: Fight, attack: Attack) -> tuple[int, str]:
    early = has.effect and has.effect.ends and rounds_left(fight, has.effect.ends) > 1
    return 20 if early else 50, "fading away"


@power(PLANEWALK, Cost.FULL_ROUND)
def _planewalk(has: Has, it: Profile) -> list[Usable]:
    alone = way_back(it, ETHEREAL, "cross over", Cost.MOVE) or [Usable(Printed(has, FADING))]
    returning = ETHEREAL in it.flags

    def carry(fight: Fight, use: Use) -> None:
        pair = [use.user, *use.targets]
        if not returning:
            FADING.apply(Printed(has).impact(fight, it), pair)
        for effect in [each for id in pair for each in effects_on(fight, id)] if returning else ():
            if ETHEREAL in effect.flags:
                end_openly(fight, effect)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        other = profile(fight, use.targets[0])
        if not other.helpless and hostile(fight, it.creature, other.creature):
            yield f"{other} is neither willing nor helpless."

    together = Usable(
        carry,
        name="carry across",
        cost=Cost.MOVE if returning else Cost.FULL_ROUND,
        aimed="creature",
        feet=it.reach,
        hindrances=hindrances,
    )
    return [*alone, together]
