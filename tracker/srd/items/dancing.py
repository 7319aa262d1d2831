"""A weapon that fights on its own."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.base_actions import out_of_range
from tracker.rules.attacks.full_attack import iteratives
from tracker.rules.attacks.resolve import strike
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import (
    RAN_OUT,
    add_effect,
    after_rounds,
    effects_named,
    until_next_turn,
)
from tracker.rules.creature.gear import drop_weapon
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_kinds import Property
from tracker.rules.creature.weapons import UNUSABLE, weapon_named
from tracker.rules.features import Feature, Has
from tracker.rules.turns.economy import Cost
from tracker.srd.items.kit import unaided

_STRUCK = "its dancing weapon has struck"

DANCING = Property(
    "dancing", "Loosed as a standard action, it fights for 4 rounds and then drops.", wielded=True
)
LOOSED = Feature(
    "loosed weapon",
    "It attacks once a round at its owner’s base attack bonus. End this effect to grasp it.",
    kind="effect",
)


def _attacks(it: Profile, name: str, *, loosing: bool) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if effects_named(fight, it.id, _STRUCK):
            yield "The weapon has fought this round."
        foe = profile(fight, use.targets[0])
        yield from filter(None, [out_of_range(fight, it, weapon_named(it, name), foe)])

    def dance(fight: Fight, use: Use) -> None:
        weapon, foe = weapon_named(it, name), use.targets[0]
        if loosing:
            add_effect(
                fight, Effect(on=it.id, name=LOOSED.name, note=name, ends=after_rounds(fight, 4))
            )
            fight.update(it.id, holding=tuple(n for n in it.creature.holding if n != name))
        add_effect(fight, Effect(on=it.id, name=_STRUCK, quiet=True, until=until_next_turn(it.id)))
        for place in iteratives(it.bab)[: 1 if loosing else None]:
            if (fight.exists(foe) and not profile(fight, foe).helpless) or not place:
                plus = weapon.enhancement
                strike(fight, unaided(it, foe, weapon, it.bab + plus + place, plus))

    return Usable(
        dance, name="dancing weapon", aimed="creature", hostile=True, hindrances=hindrances
    )


@usable(DANCING)
def _loose(has: Has, it: Profile) -> Usable:
    return _attacks(it, has.printed, loosing=True)


@usable(LOOSED, Cost.FREE)
def _dance_on(has: Has, it: Profile) -> Iterator[Usable]:
    if has.effect and has.effect.note:
        yield _attacks(it, has.effect.note, loosing=False)


@UNUSABLE.add
def _away(fight: Fight, id: Id, weapon: str) -> str:
    return "dancing" * any(
        e.name == LOOSED.name and e.note == weapon for e in profile(fight, id).effects
    )


@RAN_OUT.add
def _fall(fight: Fight, effect: Effect) -> None:
    if effect.name == LOOSED.name and effect.note and fight.exists(effect.on):
        drop_weapon(fight, effect.on, effect.note)


ONLY_WITH = ()
