"""What the powers of several classes have in common."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from msgspec import structs

from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import declare, touch
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.stored_spells import count_use
from tracker.rules.casting.targets import aim_objections
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.effects import add_effect, after_rounds, effects_on
from tracker.rules.creature.prerequisites import outside_antimagic
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.features import Feature
from tracker.rules.vocabulary.entries import row_named

MINUTE, HOUR, DAY = 10, 600, 14400
AS_NEEDED = "as needed"


def class_feature(name: str, help: str, **more: Any) -> Feature:
    return Feature(name, help, kind="class feature", **more)


def magical_feature(name: str, help: str, **more: Any) -> Feature:
    """A supernatural or spell-like one, which an antimagic field stops."""
    return class_feature(name, help, needs=(*more.pop("needs", ()), outside_antimagic), **more)


def level_in(it: Profile, *classes: str) -> int:
    """Its levels in some classes. With none, its caster level or else its Hit Dice."""
    return sum(it.classes.get(each, 0) for each in classes) or it.caster_level or it.hit_dice


def conscious(it: Profile) -> str:
    """A need, for `Feature.needs`."""
    return "consciousness" if it.dead or it.is_("unconscious") else ""


def arms_length(it: Profile) -> int:
    return max(5, it.reach)


def points_left(it: Profile, pool: str, points: int) -> int:
    return max(0, points - it.creature.used.count(pool))


def spend_points(fight: Fight, id: Id, pool: str, points: int) -> None:
    for _ in range(points):
        count_use(fight, id, pool)


def touches(fight: Fight, id: Id, other: Id) -> bool:
    """Declare and roll a melee touch attack."""
    hand = touch_attack(profile(fight, id))
    return declare(fight, id, other) and touch(fight, Attack(id, other, hand, hand.bonus), "touch")


def spell_origin(it: Profile, name: str, level: int, dc: Breakdown | None = None) -> Origin:
    """A shipped spell as a class feature gives it, at a caster level."""
    row = row_named(name)
    assert row, name
    penetration = Breakdown("Penetration", (Modifier(level, "caster level"),))
    return Origin(row.spell, it.id, 0, level, dc=dc or Breakdown(), penetration=penetration)


def like_spell(
    spell: str, level: int, dc: Breakdown | None = None, *, traits: str = "", **more: Any
) -> Usable:
    """A power that works as a spell does, with its range and targets and any other `traits`."""

    def casting(fight: Fight, use: Use) -> tuple[Origin, Aim]:
        origin, at = spell_origin(profile(fight, use.user), spell, level, dc), use.square
        aim = Aim(use.targets, (at.x, at.y) if at else None)
        changed = structs.replace(origin.spell, traits=traits or origin.spell.traits)
        return structs.replace(origin, spell=changed, choice=use.choice), aim

    def perform(fight: Fight, use: Use) -> None:
        resolve(fight, *casting(fight, use))

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        return aim_objections(fight, *casting(fight, use))

    return Usable(perform, hindrances=hindrances, **more)


def weekly(power: Usable, times: int = 1) -> Usable:
    """The same power, each use of which comes back after seven days."""
    perform, spent = power.perform, f"has used {power.name}"
    assert callable(perform)

    def counting(fight: Fight, use: Use) -> None:
        week = after_rounds(fight, 7 * DAY)
        add_effect(fight, Effect(on=use.user, name=spent, secret=True, quiet=True, ends=week))
        perform(fight, use)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if sum(each.name == spent for each in effects_on(fight, use.user)) >= times:
            yield f"{fight.creature(use.user)} has {counted(times, 'use')} of {power.name} a week."
        yield from power.hindrances(fight, use)

    return replace(power, perform=counting, hindrances=hindrances)
