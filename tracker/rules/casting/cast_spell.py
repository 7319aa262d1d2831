"""What a spell does in one caster's hands, with its metamagic applied."""

import re

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.sheet import ability_modifier
from tracker.model.spell import Recipe, Weave
from tracker.rules.casting import figures
from tracker.rules.casting.casters import (
    caster_level,
    casting_score,
    class_of,
    has_for_school,
    tradition,
)
from tracker.rules.casting.figures import Duration, Range
from tracker.rules.casting.payload import FORMULA
from tracker.rules.casting.templates import Template
from tracker.rules.creature.profile import ABILITY_NAMES, Profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.switches import Switch

METAMAGIC = {
    "empower": 2,
    "enlarge": 1,
    "extend": 1,
    "maximize": 3,
    "widen": 3,
    "quicken": 4,
    "silent": 1,
    "still": 1,
}
"""Each feat's levels. Heighten's vary."""
_ADJECTIVES = {"silent": "silent", "still": "stilled"}

SMALL_FOCUS = Switch("spell-focus", "Spell Focus adds +1, as in 3.5", "It adds +2, as written.")


def true_level(it: Profile, recipe: Recipe) -> int:
    """Before any heightening."""
    level = figures.level_for(recipe.spell, class_of(it))
    if level is None:
        raise Refused(f"The level of {recipe.spell} is not known. Give it, such as level=3.")
    return level


def weave_of(fight: Fight, it: Profile, recipe: Recipe) -> Weave:
    """A creature with no caster level casts at the least that the spell needs."""
    spell, base = recipe.spell, true_level(it, recipe)
    level = max(base, recipe.heighten)
    power = caster_level(it) if it.sheet.caster_level else max(1, 2 * base - 1)
    power = recipe.caster_level or power
    focus, ability = 1 if SMALL_FOCUS.on(fight) else 2, tradition(it).ability
    assumed = "" if ability in it.sheet.scores else f" {casting_score(it, base)}, assumed"
    dc = difficulty(
        10,
        Modifier(level, "spell level"),
        Modifier(ability_modifier(casting_score(it, base)), ABILITY_NAMES[ability] + assumed),
        *(
            Modifier(focus, feat.title())
            for feat in ("spell focus", "greater spell focus")
            if has_for_school(it, feat, spell.school)
        ),
        Modifier(recipe.focus, "ritual focus"),
    )
    if recipe.dc is not None:
        dc = difficulty(
            recipe.dc, Modifier(level - base, "heightened"), Modifier(recipe.focus, "ritual focus")
        )
    feats = ("spell penetration", "greater spell penetration")
    penetration = [
        Modifier(power, "caster level"),
        *(Modifier(2, feat.title()) for feat in feats if it.has(feat)),
        Modifier(recipe.penetration, "ritual penetration"),
    ]
    metamagic = (*recipe.added, *recipe.prepared)
    return Weave(spell, it.id, level, power, metamagic, dc, stack("Penetration", penetration))


def title_of(recipe: Recipe) -> str:
    """`empowered fireball`."""
    feats = [*recipe.added, *recipe.prepared, *["heighten"] * bool(recipe.heighten)]
    words = [_ADJECTIVES.get(feat, f"{feat.removesuffix('e')}ed") for feat in feats]
    return " ".join([*words, recipe.spell.name])


def range_of(weave: Weave) -> Range | None:
    reach = figures.range_of(weave.spell, weave.caster_level)
    doubled = reach and reach.kind == "growing" and "enlarge" in weave.metamagic
    return Range("growing", reach.feet * 2) if reach and doubled else reach


def template_of(weave: Weave) -> Template | None:
    template = figures.template_of(weave.spell, weave.caster_level)
    if template and "widen" in weave.metamagic:
        return template._replace(feet=template.feet * 2)
    return template


def duration_of(weave: Weave) -> Duration | None:
    duration = figures.duration_of(weave.spell.duration, weave.caster_level)
    if duration and "extend" in weave.metamagic:
        return duration._replace(unit=duration.unit * 2)
    return duration


def is_rolled(weave: Weave, dice: Dice) -> bool:
    return bool(dice.count) and ("maximize" not in weave.metamagic or "empower" in weave.metamagic)


def boosted(weave: Weave, dice: Dice, rolled: int) -> Breakdown:
    """Empower adds half of what was rolled, even to a maximized spell."""
    maximized = "maximize" in weave.metamagic
    terms = [
        Modifier(dice.most, f"{dice}, maximized") if maximized else Modifier(rolled, str(dice))
    ]
    if "empower" in weave.metamagic and dice.count:
        terms.append(Modifier(rolled // 2, f"empowered: half of {rolled}"))
    return Breakdown("Total", tuple(terms))


def idle_reason(weave: Weave, feat: str) -> str:
    """Why a feat would do nothing for the spell. A figure that is not known rules nothing out."""
    spell, power = weave.spell, weave.caster_level
    reach = figures.range_of(spell, power)
    described = any((spell.damage, spell.effect, spell.summons))
    dice = re.search(
        r"\dd\d", " ".join((spell.damage, *FORMULA.findall(spell.effect), spell.saved, spell.notes))
    )
    timeless = spell.duration and not figures.duration_of(spell.duration, power)
    idle = {
        "enlarge": (reach and reach.kind != "growing", "its range is fixed"),
        "extend": (timeless and "see text" not in spell.duration.lower(), "no set duration"),
        "widen": (reach and not spell.area, "it has no area"),
        "empower": (described and not dice and not spell.summons, "it rolls no dice"),
        "maximize": (described and not dice and not spell.summons, "it rolls no dice"),
        "focus": (spell.save.lower() in ("none", "no"), "it allows no save"),
        "penetration": (spell.resistance.lower() == "no", "it ignores resistance"),
    }
    applies, reason = idle.get(feat, (False, ""))
    return reason if applies else ""
