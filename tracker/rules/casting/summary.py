"""A spell's figures in words, as the planner shows them."""

import re

from tracker.model.dice import Dice
from tracker.model.spell import Weave
from tracker.rules.casting import figures
from tracker.rules.casting.cast_spell import duration_of, idle_reason, range_of, template_of
from tracker.rules.casting.payload import FORMULA, blows, formula_amount, terms_of
from tracker.rules.creature.checks import SAVE_NAMES


def dice_worded(weave: Weave, dice: Dice) -> str:
    empowered = "empower" in weave.metamagic and dice.count
    if "maximize" in weave.metamagic:
        return f"{dice.most} + half of {dice}" if empowered else str(dice.most)
    return f"{f'({dice})' if dice.flat else dice} × 1½" if empowered else str(dice)


def effect_worded(weave: Weave, text: str) -> str:
    def worked_out(match: re.Match[str]) -> str:
        return dice_worded(weave, formula_amount(match[1], weave.caster_level).dice)

    return FORMULA.sub(worked_out, terms_of(text))


def what_it_does(weave: Weave) -> list[tuple[str, str, str]]:
    """Each figure as its name, its value and its working."""
    spell, power, rows = weave.spell, weave.caster_level, []

    def working(printed: str, *feats: str) -> str:
        applied = [feat.title() for feat in feats if feat in weave.metamagic]
        return "\n".join([f"{printed}, at caster level {power}", *applied])

    for amount in blows(spell.damage, power):
        times = f"{figures.missiles_of(spell, power)} × " if spell.missiles else ""
        kind = "" if amount.rest == "healing" else amount.rest
        value = f"{times}{dice_worded(weave, amount.dice)} {kind}".strip()
        name = "Healing" if amount.rest == "healing" else "Damage"
        rows.append((name, value, working(spell.damage, "empower", "maximize")))
    if spell.effect:
        rows.append(("Effect", effect_worded(weave, spell.effect), working(spell.effect)))
    if spell.range:
        reach = range_of(weave)
        value = (f"{reach.feet:,} ft" if reach.feet else reach.kind) if reach else spell.range
        rows.append(
            ("Range", "0 ft" if value == "fixed" else value, working(spell.range, "enlarge"))
        )
    if spell.area:
        rows.append(("Area", str(template_of(weave) or spell.area), working(spell.area, "widen")))
    if spell.duration:
        lasts = str(duration_of(weave) or spell.duration.lower())
        rows.append(("Duration", lasts, working(spell.duration, "extend")))
    throw = figures.save_of(spell)
    if throw and not throw.harmless:
        value = f"{SAVE_NAMES[throw.save]} {throw.outcome}, DC {weave.dc.total}"
        rows.append(("Save", value, str(weave.dc)))
    elif not throw and not idle_reason(weave, "focus"):
        rows.append(("Save", f"DC {weave.dc.total}, if any", str(weave.dc)))
    if not idle_reason(weave, "penetration"):
        rows.append(("Penetration", f"{weave.penetration.total:+}", str(weave.penetration)))
    return rows
