"""Animal companions, familiars and special mounts, and the bonds that make them so.

The animal's sheet stays that of its kind, and names its master among its qualities. An effect
holds what it gains, and follows the master's levels.
"""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, flagged
from tracker.model.record import Id
from tracker.rules.attacks.full_attack import SECOND_NATURAL_ATTACK
from tracker.rules.creature.effects import bonus
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Feature, Has, read_feature
from tracker.rules.movement.stealth import ALERT_TO
from tracker.rules.space.light import lighting
from tracker.srd.classes.companion_figures import COMPANION, FAMILIAR, MOUNT, Service
from tracker.srd.classes.gifts import class_feature

BONDED, HAS_FAMILIAR = "bonded", "has a familiar"
"""The flags of the effect on the animal, whose source is its master, and of one on the master."""

_SERVICES = {
    class_feature(f"{service.name.capitalize()} of", help, open_ended=True): service
    for service, help in (
        (COMPANION, "The named druid’s or ranger’s animal, with the gains of that one’s level."),
        (
            FAMILIAR,
            "The named wizard’s or sorcerer’s familiar, with the gains of that one’s level.",
        ),
        (MOUNT, "The named paladin’s mount, with the gains of that one’s level."),
    )
}
class_feature(
    "Devotion",
    "+4 on Will saves against enchantments.",
    modifiers=lambda _: [bonus("will against enchantment", 4, "morale")],
)
class_feature(
    "Second natural attack",
    "Attacks again with its main natural weapon, at −5.",
    flags=(SECOND_NATURAL_ATTACK,),
)
class_feature(
    "Share spells",
    "Part of its bond, once it is told to serve its master.",
    also=("link", "empathic link", "share saving throws", "speak with master"),
    standing="included",
)
class_feature(
    "Animal companion",
    "It may have one, which is added like any creature and told to serve it.",
    also=("summon familiar", "familiar"),
    standing="no bearing",
)


def service_of(quality: str) -> Service | None:
    """The way of serving that a quality such as `familiar of mia` names, if any."""
    feature = read_feature(quality).feature if " of " in quality else None
    return _SERVICES.get(feature) if feature else None


def bonds_of(fight: Fight, master: Id, service: Service) -> list[Effect]:
    bonds = fight.filed(Effect, flagged(BONDED))
    return [each for each in bonds if (each.source, each.name) == (master, service.name)]


@LEFT_TO_GM.add
def _loose_ends(it: Profile) -> Iterator[str]:
    bond = next((each for each in it.effects if BONDED in each.flags), None)
    if not bond:
        unbound = filter(service_of, it.qualities)
        yield from (f"{each}: no master of that name is of a level to have it" for each in unbound)
    elif bond.name != FAMILIAR.name and it.hit_dice // 3 > it.at_rest.hit_dice // 3:
        yield f"{bond.name}: any feats and ability increases for its bonus Hit Dice"


BIRDS_EYE = Feature(
    "Familiar's eyes",
    "+3 to spot whoever hides: in bright light with a hawk, and out of it with an owl.",
    kind="effect",
)


@BIRDS_EYE.on(ALERT_TO, lambda fight, watcher, it, skill: watcher.features)
def _sharp_eyed(
    has: Has, fight: Fight, watcher: Profile, it: Profile, skill: str
) -> Iterator[Modifier]:
    bright = any(bits & levels.bright for bits, levels in lighting(fight).over(it.space))
    if skill == "spot" and bright == (has.choice == "hawk"):
        yield Modifier(3, "familiar")
