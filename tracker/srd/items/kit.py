"""The parts from which items are declared: their powers, their uses and their weapons."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin, Spell
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.does import Does
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.item_spells import item_dc, made_at, shipped_spell
from tracker.rules.casting.resolution import resolve, take_effect
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import skill_check
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.effects import (
    add_effect,
    after_rounds,
    end_openly,
    new_origin,
    rounds_left,
)
from tracker.rules.creature.items import Possession, read_entry, written_with
from tracker.rules.creature.profile import DRAINED, MORE_WEAPONS, Profile, mine
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.creature.supplies import change_one, consume, spend_charges
from tracker.rules.creature.weapon_kinds import Property, enhancement_in, kind_named, properties_of
from tracker.rules.creature.weapon_numbers import standing_attack, standing_damage, worked_out
from tracker.rules.features import Feature, Has
from tracker.rules.turns.economy import Cost, turn_of
from tracker.rules.vocabulary.entries import Behaviour
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.steps import All, Step
from tracker.rules.vocabulary.times import DAY

WEEK, MONTH = 7 * DAY, 30 * DAY
Perform = Callable[[Fight, Use], None]


def power_of(item: Feature, *powers: Usable) -> None:
    """Declare an item's powers, which are the same in any hands."""
    usable(item)(lambda has, it: powers)


def used_up(item: Feature, power: Usable, cost: Cost = Cost.STANDARD) -> None:
    """Declare an item of which each use of a power takes one."""

    @usable(item, cost)
    def one_use(has: Has, it: Profile) -> Usable:
        stock = sum(read_entry(each).count for each in it.items if each == has.printed)
        return changed(power, stock=stock, uses_up=lambda f, use: consume(f, it.id, has.printed))


def at_a_foe(does: Does | Perform, feet: int, **more: Any) -> Usable:
    return Usable(does, aimed="creature", feet=feet, hostile=True, **more)


def over(does: Does | Perform, template: Template, **more: Any) -> Usable:
    return Usable(does, aimed="area", template=template, hostile=True, **more)


def all_round(feet: int) -> Template:
    return Template("burst", feet, centred=True)


def charged(has: Has, it: Profile, power: Usable, cost: int = 1) -> Usable:
    """The power, paid for with the item's charges."""
    stock = read_entry(has.printed).charges_left // cost
    return changed(
        power, stock=stock, uses_up=lambda f, _: spend_charges(f, it.id, has.printed, cost)
    )


def uses_within(it: Profile, name: str) -> int:
    return sum(each.name == f"has used {name}" for each in it.effects)


def note_use(fight: Fight, id: Id, name: str, rounds: int) -> None:
    """Count a use that comes back after a time, and not with rest."""
    ends = after_rounds(fight, rounds)
    add_effect(fight, Effect(on=id, name=f"has used {name}", secret=True, quiet=True, ends=ends))


def seldom(it: Profile, power: Usable, times: int = 1, rounds: int = WEEK) -> Usable:
    """A power with a name, each use of which comes back after so many rounds."""
    stock = max(0, times - uses_within(it, power.name))
    return changed(power, stock=stock, uses_up=lambda f, _: note_use(f, it.id, power.name, rounds))


def count_of(printed: str, things: str, usual: int = 0) -> int:
    """The 9 of `helm of brilliance (9 diamonds)`."""
    notes = (note.partition(" ") for note in read_entry(printed).notes)
    return next((int(n) for n, _, rest in notes if rest == things and n.isdecimal()), usual)


def set_count(
    fight: Fight, id: Id, entry: Possession, printed: str, things: str, count: int
) -> None:
    """Write the item as `entry`, with so many of its things."""
    others = (note for note in entry.notes if note.partition(" ")[2] != things)
    change_one(fight, id, printed, entry._replace(notes=(*others, f"{count} {things}")))


def sorts_of(has: Has, sorts: Iterable[str]) -> tuple[str, ...]:
    """The one that is written with an item, or else all to choose from."""
    every = tuple(sorts)
    return written_with(has, every)[:1] or every


def release(
    fight: Fight,
    id: Id,
    name: str,
    level: int,
    aim: Aim,
    dc: int = 0,
    choice: str = "",
    **figures: Any,
) -> None:
    """An item's spell takes effect with no casting, and with any of its `figures` changed."""
    spell = shipped_spell(name)
    assert spell, name
    rank, checks = made_at(spell)[0], stack("Penetration", [Modifier(level, "caster level")])
    dcs = difficulty(dc or item_dc(rank))
    resolve(fight, Origin(replace(spell, **figures), id, rank, level, (), dcs, checks, choice), aim)


def releasing(name: str, level: int, dc: int = 0, **figures: Any) -> Perform:
    """For a power that is that spell, aimed as the power is."""

    def perform(fight: Fight, use: Use) -> None:
        template, at = use.power.template, use.square or use.origin
        middle = 0.5 * bool(template and template.pointed)
        aim = Aim(point=(at.x + middle, at.y + middle)) if at else Aim(use.targets)
        release(fight, use.user, name, level, aim, dc, use.choice, **figures)

    return perform


def switch(it: Profile, name: str, lasting: Lasting, **more: Any) -> Usable:
    """A free action that puts a lasting effect on its user, or takes it off again."""
    if running := lasting.effects_on(it):
        return Usable(lambda f, _: end_openly(f, running[0]), name=f"stop {name}", cost=Cost.FREE)
    return Usable(Does(lasting), name=name, **{"cost": Cost.FREE, **more})


def by_the_round(has: Has, it: Profile, name: str | Lasting, rounds: int, cost: Cost) -> Usable:
    """A spell or an effect on its bearer for some rounds a day. Stopping it keeps the rest."""
    title = has.title.lower()
    spell = shipped_spell(name) if isinstance(name, str) else Spell(name=name.name)
    left = rounds - it.creature.used.count(title)
    running = [
        e for e in it.effects if e.origin and (e.origin.kind, e.origin.spell) == ("item", spell)
    ]
    assert spell

    def start(fight: Fight, use: Use) -> None:
        level = getattr(has.feature, "caster_level", 5)
        origin = new_origin(fight, Origin(spell, it.id, made_at(spell)[0], level, kind="item"))
        does = behaviour_of(origin) if isinstance(name, str) else Behaviour(name)
        take_effect(Impact(fight, origin, max(1, left), aim=Aim((it.id,))), does, [it.id])

    def stop(fight: Fight, use: Use) -> None:
        effect = running[0]
        unused = min(rounds - 1, rounds_left(fight, effect.ends)) if effect.ends else 0
        others = (each for each in fight.creature(it.id).used if each != title)
        fight.update(it.id, used=(*others, *[title] * (rounds - unused)))
        end_openly(fight, effect)

    if running:
        return Usable(stop, name=f"stop {title}", cost=Cost.FREE)
    return Usable(start, cost=cost, per_day=rounds, spends=lambda use: left)


class AfterCheck(All):
    """Steps that happen only if their user makes a skill check."""

    def __init__(self, skill: str, dc: int, *steps: Step) -> None:
        super().__init__(*steps)
        self.skill, self.dc = skill, dc

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        if skill_check(impact.fight, impact.roller, self.skill, difficulty(self.dc)):
            super().apply(impact, ids)


def weapon_of(it: Profile, name: str, **figures: Any) -> Weapon:
    """The weapon that a name such as `+1 flaming longsword (rod)` describes, in someone's hands."""
    plain = replace(kind_named(name).weapon, name=name, enhancement=enhancement_in(name))
    magic = [has.feature for has in properties_of(plain) if isinstance(has.feature, Property)]
    traits = (*plain.traits, *(trait for each in magic for trait in each.traits))
    riders = tuple(rider for each in magic for rider in each.riders)
    return worked_out(it, replace(plain, traits=traits, riders=riders, **figures))


def serves_as(item: Feature, *names: str) -> None:
    """Declare the weapons that an item adds to its bearer's attacks."""
    item.on(MORE_WEAPONS, mine)(lambda has, it: [weapon_of(it, name) for name in names])


def unaided(it: Profile, foe: Id, weapon: Weapon, bonus: int, damage: int = 0) -> Attack:
    """An attack by an item itself, to which its owner's scores and effects add nothing."""
    alone = [
        Modifier(bonus - standing_attack(it, weapon).total, "it fights alone", stat="attack"),
        Modifier(damage - standing_damage(it, weapon).total, "it fights alone", stat="damage"),
    ]
    return Attack(it.id, foe, weapon, weapon.bonus, modifiers=alone)


def burden(has: Has, levels: int) -> Iterator[Modifier]:
    """What negative levels cost a creature while it bears an item that is not for it."""
    for stat, value in CONDITIONS[DRAINED].modifiers if levels else ():
        yield Modifier(value * levels, f"negative level ({has.title})", stat=stat)


def just_hit(weapon: str, fight: Fight, use: Use) -> Iterator[str]:
    """The hindrance of a power that follows a weapon's hit."""
    if (weapon, use.targets[0]) not in turn_of(fight, use.user).hits[-1:]:
        it, foe = fight.creature(use.user), fight.creature(use.targets[0])
        yield f"{it}’s {weapon} has not just hit {foe}."
