"""A sheet's numbers in brief, whether or not it is yet a creature."""

from collections.abc import Iterator

from tracker.display.emblems import creature_icon
from tracker.engine.wording import capital
from tracker.gm.kit.facts import Fact, Part, Tiles
from tracker.model.breakdown import Breakdown
from tracker.model.creature import Creature
from tracker.model.sheet import ABILITIES, Power, Sheet
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import SAVE_NAMES, grapple_bonus, initiative_bonus, save_bonus
from tracker.rules.creature.profile import ABILITY_NAMES, Profile


def as_creature(sheet: Sheet) -> Profile:
    """Unhurt, with no effects."""
    return Profile(Creature(id="", name=sheet.name, hp=sheet.hp), sheet, [])


def icon_of(sheet: Sheet, *, party: bool = False) -> str:
    return sheet.icon or creature_icon(sheet.name, sheet.type, sheet.calling() if party else "")


def kind_of(sheet: Sheet, size: str = "") -> str:
    """`Large giant`, or `Fighter 5`."""
    classes = " / ".join(f"{name} {level}" for name, level in sheet.classes.items())
    return (classes or f"{size or sheet.size} {sheet.type}").strip().capitalize()


def number(name: str, working: Breakdown, form: str = "{}") -> Fact:
    return Fact(name, form.format(working.total), working)


def armor_classes(creature: Profile) -> tuple[Fact, ...]:
    return (
        number("AC", standing_ac(creature)),
        number("Touch", standing_ac(creature, touch=True)),
        number("Flat-foot", standing_ac(creature, flat_footed=True)),
    )


def saves_and_initiative(creature: Profile) -> Tiles:
    saves = (number(save.capitalize(), save_bonus(creature, save), "{:+}") for save in SAVE_NAMES)
    return Tiles((*saves, number("Init", initiative_bonus(creature), "{:+}")))


def main_numbers(sheet: Sheet) -> Iterator[Part]:
    from tracker.importers.attacks import write_attacks

    creature = as_creature(sheet)
    dice = " + ".join(map(str, sheet.hit_dice))
    yield Tiles((Fact("HP", str(sheet.hp), dice and f"Hit Dice {dice}"), *armor_classes(creature)))
    yield saves_and_initiative(creature)
    for weapon in sheet.weapons:
        riders = "".join(f" + {rider.name}" for rider in weapon.riders)
        value = f"{weapon.bonus:+}  {weapon.damage or ''}{riders}".strip()
        routines = [each for each in sheet.routines if any(s.weapon == weapon.name for s in each)]
        names = {weapon.name, *(swing.weapon for each in routines for swing in each)}
        line = write_attacks([each for each in sheet.weapons if each.name in names], routines)
        yield Fact(capital(weapon.name), value, line)


def _facts(values: dict[str, str]) -> Iterator[Fact]:
    return (Fact(name, value, value) for name, value in values.items() if value)


def traits(creature: Profile) -> Iterator[Part]:
    scores = {
        each: "—" if (score := creature.score(each)) is None else str(score) for each in ABILITIES
    }
    yield Tiles(
        tuple(Fact(name.title(), score, ABILITY_NAMES[name]) for name, score in scores.items())
    )
    values = {
        "Base attack": f"{creature.bab:+}",
        "Grapple": f"{grapple_bonus(creature).total:+}",
        "Alignment": creature.alignment,
        "Space, reach": f"{creature.space_feet:g} ft, {creature.reach} ft",
        "Damage reduction": ", ".join(f"{r.amount}/{r.bypass or '—'}" for r in creature.reductions),
        "Resists": ", ".join(f"{kind} {amount}" for kind, amount in creature.resistances.items()),
        "Immune": ", ".join(creature.immunities),
        "Vulnerable": ", ".join(creature.vulnerabilities),
        "Spell resistance": str(creature.spell_resistance or ""),
        "Fast healing": str(creature.fast_healing or ""),
        "Regeneration": str(creature.regeneration or ""),
        "Caster": f"{creature.caster_class} {creature.caster_level}"
        if creature.caster_level
        else "",
    }
    yield from _facts(values)


def other_numbers(sheet: Sheet) -> Iterator[Part]:
    speeds = [f"{sheet.speed} ft", *(f"{way} {feet}" for way, feet in sheet.other_speeds.items())]
    creature = as_creature(sheet)
    had = (has.printed for has in (*creature.features, *creature.lapsed))
    yield from traits(creature)
    values = {
        "Speed": ", ".join(speeds),
        "Powers": ", ".join(each.name for each in sheet.powers),
        "Feats": ", ".join(sheet.feats),
        "Qualities": ", ".join(each for each in had if each not in sheet.feats),
        "Skills": ", ".join(f"{name} {bonus:+}" for name, bonus in sheet.skills.items()),
    }
    yield from _facts(values)


def write_power(power: Power) -> str:
    dc = "" if power.dc is None else f"DC {power.dc}"
    details = (
        power.shape and f"{power.feet}-ft. {power.shape}",
        power.damage and f"{power.damage} {power.damage_type}".strip(),
        dc and (f"{SAVE_NAMES[power.save]} {dc}" if power.save else dc),
        power.per_day and f"{power.per_day}/day",
        power.recharge and f"every {power.recharge} rounds",
    )
    text = ", ".join(str(each) for each in details if each)
    return f"{power.name} ({text})" if text else power.name
