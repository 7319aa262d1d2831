"""The druid's wild shape."""

from collections.abc import Iterable, Iterator
from typing import Any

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
from tracker.rules.creature.forms import BODIES, KEEPS_TYPE, TAKES_NATURE
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.named import creature_named
from tracker.rules.creature.profile import Profile, own
from tracker.rules.features import Feature, Has, read_features
from tracker.rules.harm.damage import DIED, heal
from tracker.srd.classes.druid import oath_broken
from tracker.srd.classes.gifts import HOUR, level_in, magical_feature

WILD_SHAPE = magical_feature(
    "wild shape",
    "Takes the body of an animal of no more Hit Dice than its druid level, for an hour a level.",
)
ELEMENTAL_SHAPE = magical_feature(
    "elemental wild shape",
    "Takes an elemental’s body, with its abilities and feats, for an hour a level.",
)
NATURAL_SPELL = Feature("Natural Spell", "Casts spells in wild shape.", kind="feat")
gains("druid", 5, WILD_SHAPE)
gains("druid", 16, ELEMENTAL_SHAPE)

_ELEMENTS = ("air", "earth", "fire", "water")
_MORE_USES_AT = 5, 6, 7, 10, 14, 18
_OPEN_AT = {"small": 5, "medium": 5, "large": 8, "tiny": 11, "huge": 15, "animal": 5, "plant": 12}


def _forms(level: int) -> Iterator[Sheet]:
    for body in joined(BODIES()):
        opened = all(_OPEN_AT.get(word, level + 1) <= level for word in (body.type, body.size))
        small_enough = sum(dice.count for dice in body.hit_dice) <= level
        if opened and small_enough and "swarm" not in body.subtypes:
            yield body


def _elementals(level: int) -> Iterator[Sheet]:
    sizes = ("small", "medium", "large", *["huge"] * (level >= 20))
    names = (f"{size} {element} elemental" for element in _ELEMENTS for size in sizes)
    return filter(None, map(creature_named, names))


def _power(druid: Profile, bodies: Iterable[Sheet], **more: Any) -> Usable:
    named = {body.name.lower(): body for body in bodies}
    return Usable(
        lambda fight, use: _change(fight, druid, named[use.choice]),
        choices=tuple(named),
        hindrances=oath_broken,
        **more,
    )


@usable(WILD_SHAPE)
def _wild_shape(has: Has, druid: Profile) -> Iterator[Usable]:
    level = level_in(druid, "druid")
    uses = has.per_day or sum(level >= each for each in _MORE_USES_AT)
    yield _power(druid, _forms(level), per_day=uses + druid.total("wild shape uses"))
    if any(each.name == WILD_SHAPE.name for each in druid.effects):
        yield Usable(_change_back, name="own form")


def _change_back(fight: Fight, use: Use) -> None:
    end_effects(fight, use.user, WILD_SHAPE.name)


@usable(ELEMENTAL_SHAPE)
def _elemental_shape(has: Has, druid: Profile) -> Usable:
    level = level_in(druid, "druid")
    return _power(druid, _elementals(level), per_day=has.per_day or max(1, min(3, level // 2 - 7)))


def _change(fight: Fight, druid: Profile, body: Sheet) -> None:
    """Changing heals as a night's rest does."""
    ends = after_rounds(fight, level_in(druid, "druid") * HOUR)
    end_effects(fight, druid.id, WILD_SHAPE.name)
    flags: tuple[str, ...] = () if druid.having(NATURAL_SPELL) else (NO_SPELLS,)
    shape = Effect(on=druid.id, name=WILD_SHAPE.name, source=druid.id, form=body, ends=ends)
    if body.type == "elemental":
        flags += (TAKES_NATURE, KEEPS_TYPE)
        shape = replace(shape, features=(*body.feats, "elemental traits"))
    add_effect(fight, replace(shape, flags=flags))
    fight.log("{} takes {} form.", druid.creature, body.name.lower())
    if druid.creature.hp < druid.max_hp or druid.creature.nonlethal:
        heal(fight, druid.id, druid.hit_dice, by="rest")
    if unknown := [has.printed for has in read_features(body.qualities) if not has.feature]:
        leave_to_gm(fight, druid.id, f"new form’s special attacks, if any, among {listed(unknown)}")


@WILD_SHAPE.on(DIED, own)
def _reverts(has: Has, fight: Fight, id: Id) -> None:
    end_effects(fight, id, WILD_SHAPE.name)
