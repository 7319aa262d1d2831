"""The druid's wild shape."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.engine.wording import listed
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.attacks.riders import leave_to_gm
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import add_effect, after_rounds, end_effects
from tracker.rules.creature.forms import BODIES
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has, read_features
from tracker.rules.harm.damage import DIED, heal

WILD_SHAPE = Feature(
    "wild shape",
    "Takes the body of an animal of no more Hit Dice than its druid level, for an hour a level.",
    kind="class feature",
    left="An elemental’s form is not offered.",
)
NATURAL_SPELL = Feature("Natural Spell", "Casts spells in wild shape.", kind="feat")
gains("druid", 5, WILD_SHAPE)

_ROUNDS_AN_HOUR = 600
_MORE_USES_AT = 5, 6, 7, 10, 14, 18
_OPEN_AT = {"small": 5, "medium": 5, "large": 8, "tiny": 11, "huge": 15, "animal": 5, "plant": 12}


def _level(druid: Profile) -> int:
    return druid.classes.get("druid") or druid.caster_level or druid.hit_dice


def _forms(level: int) -> Iterator[Sheet]:
    for body in joined(BODIES()):
        opened = all(_OPEN_AT.get(word, level + 1) <= level for word in (body.type, body.size))
        small_enough = sum(dice.count for dice in body.hit_dice) <= level
        if opened and small_enough and "swarm" not in body.subtypes:
            yield body


@usable(WILD_SHAPE)
def _wild_shape(has: Has, druid: Profile) -> Usable:
    level = _level(druid)
    uses = has.per_day or sum(level >= each for each in _MORE_USES_AT)
    return Usable(_change, per_day=uses, choices=tuple(b.name.lower() for b in _forms(level)))


def _change(fight: Fight, use: Use) -> None:
    """Changing heals as a night's rest does."""
    druid = profile(fight, use.user)
    body = next(each for each in _forms(_level(druid)) if each.name.lower() == use.choice)
    ends = after_rounds(fight, _level(druid) * _ROUNDS_AN_HOUR)
    end_effects(fight, druid.id, WILD_SHAPE.name)
    flags = () if druid.having(NATURAL_SPELL) else (NO_SPELLS,)
    shape = Effect(on=druid.id, name=WILD_SHAPE.name, source=druid.id, form=body, ends=ends)
    add_effect(fight, replace(shape, flags=flags))
    fight.log("{} takes {} form.", druid.creature, use.choice)
    if druid.creature.hp < druid.max_hp or druid.creature.nonlethal:
        heal(fight, druid.id, druid.hit_dice, by="rest")
    if unknown := [has.printed for has in read_features(body.qualities) if not has.feature]:
        leave_to_gm(fight, druid.id, f"new form’s special attacks, if any, among {listed(unknown)}")


@WILD_SHAPE.on(DIED, own)
def _reverts(has: Has, fight: Fight, id: Id) -> None:
    end_effects(fight, id, WILD_SHAPE.name)
