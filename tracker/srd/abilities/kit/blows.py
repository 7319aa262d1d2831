"""A monster's natural weapons, and the wounds that it deals with no attack roll."""

from collections.abc import Iterable, Iterator

from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.grid.reach import away_from
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.record import Id
from tracker.model.sheet import SIZES, Size
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.riders import rolled
from tracker.rules.creature.ability_figures import Hurt, figures_of
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.creature.weapons import is_held
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import Damage, deal, massive_damage
from tracker.rules.harm.defences import strikes_as
from tracker.rules.movement.relocation import room_along
from tracker.rules.movement.walking import Walk, walk_along
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Deed, of_actor, turn_of
from tracker.rules.vocabulary.impact import Impact
from tracker.srd.special_attacks.grapple.holds import GRAPPLE, partners

PHYSICAL = ("", "bludgeoning", "piercing", "slashing")


def blows(fight: Fight, it: Profile, name: str, hurts: Iterable[Hurt]) -> tuple[Damage, ...]:
    """Roll the damage of its body, which meets damage reduction as its natural weapons do."""
    return tuple(
        Damage(
            rolled(fight, it.id, name, hurt.dice),
            (hurt.kind or "bludgeoning", *(strikes_as(it) if hurt.kind in PHYSICAL else ())),
            weapon=hurt.kind in PHYSICAL,
        )
        for hurt in hurts
    )


def maul(fight: Fight, it: Profile, id: Id, name: str, hurts: Iterable[Hurt]) -> None:
    """Deal that damage with no roll to hit and no save."""
    if parts := blows(fight, it, name, hurts):
        how = private(it.creature, f" ({name})")
        fight.log("{} is hurt by {}{}.", fight.creature(id), it.creature, how)
        massive_damage(fight, id, deal(fight, id, parts, source=it.id))


def fits(it: Profile, other: Profile, up_to: Size | None, smaller_by: int = 1) -> bool:
    """Whether another is no larger than a printed limit, or else so many sizes smaller."""
    limit = SIZES.index(up_to) if up_to else SIZES.index(it.size) - smaller_by
    return SIZES.index(other.size) <= limit


def natural_weapon(it: Profile, *names: str) -> Weapon | None:
    """The first that has one of these names, or else its first."""
    natural = [each for each in it.weapons if each.grip == "natural" and not each.ranged]
    return min(natural, key=lambda each: not is_one_of(each.name, names), default=None)


def is_bodily(attack: Attack) -> bool:
    """Whether the attacker's own body has touched the target."""
    return not (attack.weapon.ranged or is_held(attack.weapon) or attack.crushing)


def is_second_hit(fight: Fight, attack: Attack) -> bool:
    """Whether this is the turn's second hit on its target with that weapon."""
    return turn_of(fight, attack.attacker).hits.count((attack.weapon.name, attack.target)) == 2


def held_by(fight: Fight, id: Id) -> list[Id]:
    return [link.target for link in GRAPPLE.made_by(fight, id)]


def of_its_holders(fight: Fight, deed: Deed, *_: object) -> list[Has]:
    return [has for link in GRAPPLE.made_on(fight, deed.actor) for has in own(fight, link.source)]


def drag_towards(fight: Fight, it: Profile, prey: Profile, feet: int) -> None:
    """As far as the square beside it. That provokes nothing."""
    (dx, dy), gap = away_from(it.space, prey.space)[0], distance(it, prey) - FEET_PER_SQUARE
    if squares := room_along(fight, prey, (-dx, -dy), min(gap, feet) // FEET_PER_SQUARE):
        walk = Walk(prey.id, squares, "is dragged", provokes=False, voluntary=False, counted=False)
        walk_along(fight, walk)


def in_its_grip(impact: Impact, it: Profile) -> bool:
    """For `Lasting.holds`: its maker is grappling it still."""
    return it.id in partners(impact.fight, impact.roller)


def limit_range(feature: Feature, weapon: str = "") -> None:
    """Declare that the weapon of an ability's name, or another, carries only its printed range."""

    @feature.on(FORBIDS, of_actor)
    def too_far(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
        name, feet = weapon or has.key, figures_of(has).range
        if feet and isinstance(deed, AttackDeed) and deed.planned(fight).weapon.name == name:
            it = profile(fight, deed.actor)
            if distance(it, profile(fight, deed.target)) > feet:
                yield f"{it}’s {name} carries {feet} ft."
