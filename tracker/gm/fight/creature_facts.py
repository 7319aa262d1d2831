"""What the creature panel says about a creature."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from tracker.editing.effects import EndEffect
from tracker.editing.health import EndCondition
from tracker.engine.wording import briefly, capital
from tracker.gm.fight.powers_menu import power_hint, use_power, why_not_now
from tracker.gm.fight.turn_summary import whats_left
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.facts import Fact, Part, Tiles
from tracker.gm.kit.options import Option
from tracker.gm.kit.run_action import carry_out
from tracker.gm.prepare.sheet_facts import (
    armor_classes,
    number,
    saves_and_initiative,
    traits,
    write_power,
)
from tracker.model.breakdown import Breakdown
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.weapon import Weapon
from tracker.projection.flanks import flank_words
from tracker.rules.attacks.full_attack import full_attack
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.casting.casters import as_each_class, class_of
from tracker.rules.casting.daily_slots import slots_of, slots_worded
from tracker.rules.casting.powers import readiness
from tracker.rules.casting.usables import powers_of
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.effects import rounds_left
from tracker.rules.creature.left_to_gm import everything_had, is_ignored
from tracker.rules.creature.profile import Profile, of_the_build
from tracker.rules.creature.status import shown_conditions, ties, told_as
from tracker.rules.creature.terms import worded
from tracker.rules.creature.weapon_numbers import damage_dice, standing_attack, standing_damage
from tracker.rules.creature.weapons import all_weapons, in_hand, is_held, unusable
from tracker.rules.features import Has
from tracker.rules.space.threat import threat_weapons
from tracker.rules.turns.pool import has_immediate, pool_left, pool_size
from tracker.rules.vocabulary.times import ordinal


def _turn(desk: Desk, it: Profile) -> Iterator[Part]:
    if it.id == desk.current:
        left = whats_left(desk.fight, it.id)[1].lower()
        yield Fact("Left", left, f"What {it} has not yet used of this turn.")
    elif it.unable:
        yield Fact("Cannot act", it.unable)
    hint = "Attacks of opportunity and reactions such as Quick Dodge each take one."
    yield Fact("Actions of opportunity", f"{pool_left(it)} of {pool_size(it)}", hint)
    hint = "It pays for a reaction when no action of opportunity is left."
    yield Fact("Immediate action", "ready" if has_immediate(it) else "none", hint)


def _in_a_line(working: Breakdown) -> str:
    return f"{working.title}: {', '.join(map(str, working.terms)) or '+0'}"


@of_the_build
def _attack_line(it: Profile, weapon: Weapon) -> tuple[str, list[str]]:
    """`+9/+4  1d8+3/19–20`, and the lines of its working."""
    attack, flat = standing_attack(it, weapon), standing_damage(it, weapon)
    swings = [each for each in full_attack(it, weapon) if each.weapon == weapon.name]
    bonuses = "/".join(f"{each.bonus - weapon.bonus + attack.total:+}" for each in swings)
    dice = damage_dice(it, weapon)
    damage = dice and replace(dice, flat=flat.total)
    threat = f"/{weapon.threat}–20" if weapon.threat < 20 else ""
    critical = threat + (f"/×{weapon.multiplier}" if weapon.multiplier != 2 else "")
    working = [attack, *([flat] if dice and flat.terms else [])]
    return f"{bonuses}  {damage or ''}{critical}".strip(), list(map(_in_a_line, working))


def _weapon(desk: Desk, it: Profile, weapon: Weapon) -> Fact:
    line, working = _attack_line(it, weapon)
    riders = "".join(f" plus {rider.name}" for rider in weapon.riders)
    stowed = is_held(weapon) and not in_hand(it, weapon)
    state = unusable(desk.fight, it.id, weapon.name) or ("not in hand" if stowed else "")
    summary = f"{weapon.name} {line}{riders}{f'; {state}' if state else ''}."
    hint = "\n".join([summary, *working])
    option = Option(MakeAttack, {"actor": it.id, "weapon": weapon.name})
    name = capital(weapon.name)
    return Fact(
        name,
        line,
        f"{hint}\nClick to attack with it.",
        bool(state),
        partial(carry_out, desk, option),
    )


def _attacks(desk: Desk, it: Profile) -> Iterator[Part]:
    yield "Attacks"
    weapons = it.weapons or all_weapons(it)
    yield from (_weapon(desk, it, weapon) for weapon in weapons)
    if not it.weapons and not threat_weapons(desk.fight, it):
        hint = "Give it a weapon under Edit numbers, such as “longsword”."
        yield Fact("Unarmed, so it threatens nothing", hint=hint, dim=True)


def _duration(desk: Desk, effects: list[Effect]) -> str:
    timers = [rounds_left(desk.fight, each.ends) for each in effects if each.ends]
    return f"{briefly(max(timers))}  " if timers else ""


def _conditions(desk: Desk, it: Profile) -> Iterator[Part]:
    marks = [
        *flank_words(desk.fight, it, players=False),
        *(each.text for each in ties(desk.fight, it)),
    ]
    yield from (Fact(capital(each)) for each in dict.fromkeys(marks))
    for name in shown_conditions(it, secrets=True):
        causes = [each for each in it.effects if name in each.conditions]
        end = partial(desk.act, EndCondition(actors=(it.id,), condition=name)) if causes else None
        hint = CONDITIONS[name].help + ("\nClick to end it." if causes else "")
        yield Fact(name.capitalize(), _duration(desk, causes) + "×" * bool(causes), hint, do=end)


def _effects(desk: Desk, it: Profile) -> Iterator[Part]:
    others = [each for each in it.effects if not each.quiet and told_as(each) not in CONDITIONS]
    for name in dict.fromkeys(each.name for each in others):
        causes = [each for each in others if each.name == name]
        terms = (m for effect in causes for m in effect.modifiers if m.value)
        lines = [worded(each) for each in terms]
        hint = "\n".join(filter(None, [causes[0].note, *lines, "Click to end it."]))
        end = partial(desk.act, EndEffect(actors=(it.id,), effect=name))
        yield Fact(capital(name), _duration(desk, causes) + "×", hint, do=end)


def _powers(desk: Desk, it: Profile) -> Iterator[Part]:
    for power in powers_of(it):
        figures, reason = (
            write_power(power.printed) if power.printed else "",
            why_not_now(desk, it, power),
        )
        hint = "\n".join(filter(None, [figures, power_hint(power), reason or "Click to use it."]))
        use = partial(use_power, desk, it.id, power)
        yield Fact(capital(power.name), readiness(desk.fight, it, power), hint, bool(reason), use)


def _slots(desk: Desk, it: Profile) -> Iterator[Part]:
    for caster in as_each_class(it):
        slots = slots_of(desk.fight, caster)
        left = slots_worded(slots).split()
        hint = "Slots left at this level. One after a plus is for a domain or a specialty."
        tiles = [Fact(ordinal(n) if n else "0", each, hint) for n, each in enumerate(left)]
        tiles = tiles[not any(each.level == 0 and each.have for each in slots) :]
        half = (len(tiles) + 1) // 2
        rows = [tiles] if len(tiles) <= _LEVELS_IN_A_ROW else [tiles[:half], tiles[half:]]
        title = capital(f"{class_of(caster)} spell slots left".strip())
        yield from _headed(title, [Tiles(tuple(row)) for row in rows if row])


_LEVELS_IN_A_ROW, _FEW_EFFECTS = 6, 3
_STANDINGS = {
    "applied": "The tracker applies this.",
    "included": "It is already in the printed numbers.",
    "no bearing": "It has no bearing on a fight.",
    "left": "The tracker does not apply this, so it is yours to remember.",
}


def _feature(it: Profile, has: Has) -> Fact:
    feature, ignored = has.feature, is_ignored(it, has)
    left, need = feature.left if feature else "", it.lapsed.get(has)
    standing = _STANDINGS["left" if ignored else feature.standing if feature else "applied"]
    if need:
        value, standing = "lapsed", f"It does nothing just now, as it needs {need}."
    elif left and not ignored:
        value, standing = "in part", "The tracker applies part of this."
    else:
        value = "not applied" if ignored else ""
    hint = "\n".join(filter(None, [has.printed, feature.help if feature else "", standing, left]))
    name = re.sub(r"^[DS]r\b", lambda short: short[0].upper(), capital(has.printed))
    return Fact(name, value, hint, ignored or bool(need))


def _headed(title: str, parts: Sequence[Part]) -> list[Part]:
    return [title, *parts] if parts else []


@of_the_build
def _defences(it: Profile) -> list[Part]:
    speed = number("Speed", it.speed_working)
    return ["Defences", Tiles((*armor_classes(it), speed)), saves_and_initiative(it)]


@of_the_build
def _standing_facts(it: Profile) -> list[Part]:
    features = [_feature(it, has) for has in everything_had(it) if not has.effect]
    notes = [Fact(line, hint=line, dim=True) for line in it.sheet.notes.splitlines()[:30] if line]
    return [
        "Traits",
        *traits(it),
        *_headed("Feats and qualities", features),
        *_headed("Notes", notes),
    ]


def facts_about(desk: Desk, it: Profile) -> list[Part]:
    """What it can do now comes before any long list of effects."""
    effects = list(_effects(desk, it))
    few, many = ([], effects) if effects[_FEW_EFFECTS:] else (effects, [])
    return [
        *(_turn(desk, it) if desk.fight.one(Clock).started else ()),
        *_headed("Conditions and effects", [*_conditions(desk, it), *few]),
        *_attacks(desk, it),
        *_headed("Special abilities", list(_powers(desk, it))),
        *_slots(desk, it),
        *_defences(it),
        *_headed("Spells and effects", many),
        *_standing_facts(it),
    ]
