"""What a spell does in one caster's hands, with its metamagic applied."""

from collections.abc import Iterable, Iterator

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.table import kept_by_state
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.sheet import ability_modifier
from tracker.model.spell import Origin, Recipe, Spell
from tracker.rules.casting.casters import (
    HIGHEST_LEVEL,
    caster_for,
    caster_level,
    casting_score,
    spell_level,
    tradition,
)
from tracker.rules.casting.repertoire import draw
from tracker.rules.casting.templates import Template, ground_template, trimmed
from tracker.rules.creature.profile import ABILITY_NAMES, Profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.features import Feature
from tracker.rules.vocabulary import figures
from tracker.rules.vocabulary.entries import entry_named
from tracker.rules.vocabulary.figures import Duration, Range
from tracker.rules.vocabulary.metamagic import HEIGHTENS, METAMAGIC, metamagic_in, multiple_of
from tracker.rules.vocabulary.times import CastingTime, read_casting_time

SCHOOLS = (
    *("abjuration", "conjuration", "divination", "enchantment"),
    *("evocation", "illusion", "necromancy", "transmutation"),
)
SPELL_DC = "spell dc"
"""The stat of a bonus on the DC of a caster's spells. For one school, `spell dc evocation`."""
PENETRATION = "penetration"
"""The stat of a bonus on checks against spell resistance."""
CASTER_LEVEL = "caster level"
"""The stat of a bonus to caster level. For a school or a descriptor, `caster level good`."""

CASTING_MODIFIERS: Hook[[Fight, Profile, Recipe], Iterable[Modifier]] = Hook()
"""For one casting, on the stats `spell dc` and `penetration`. They add even to a printed DC."""
VARIED: Hook[[Profile, Recipe], Spell | None] = Hook()
"""A caster's own version of a spell, where its figures are not the usual ones."""
_BY_ITEM = ("scroll", "trigger")


def true_level(caster: Profile, recipe: Recipe) -> int:
    """The spell's level for a caster, before any heightening."""
    if recipe.way == "spell":
        level = spell_level(caster_for(caster, recipe), recipe.spell)
    else:
        level = figures.level_for(recipe.spell, "")
    if level is None:
        raise Refused(f"The level of {recipe.spell} is not known. Give it, such as level=3.")
    return level


def school_modifiers(caster: Profile, spell: Spell) -> list[Modifier]:
    """What a caster adds to a spell's DC. A spell of no stated school is of any."""
    school = figures.traits_of(spell).school[:4]
    schools = (each for each in SCHOOLS if each.startswith(school))
    found = caster.modifiers(SPELL_DC, *(f"{SPELL_DC} {each}" for each in schools))
    return list({each.source: each for each in found}.values())


@kept_by_state
def origin_of(fight: Fight, caster: Profile, recipe: Recipe) -> Origin:
    """Fix a casting's numbers. A creature with no caster level has the least that it needs."""
    recipe = recipe if recipe.source else draw(fight, caster, recipe).recipe
    caster, by_class = caster_for(caster, recipe), recipe.way == "spell"
    spell, base = recipe.spell, true_level(caster, recipe)
    level = max(base, recipe.heighten)
    power = caster_level(caster) if caster.caster_level else max(1, 2 * base - 1)
    kinds = (f"{CASTER_LEVEL} {kind}" for kind in figures.traits_of(spell).kinds)
    raised = stack("Caster level", caster.modifiers(CASTER_LEVEL, *kinds)).total
    power = recipe.caster_level or max(1, power + raised)
    ability = tradition(caster).ability if by_class else "cha"
    score = casting_score(caster, base) if by_class else caster.score("cha")
    assumed = "" if caster.score_given(ability) else f" {score}, assumed"
    more = sorted(joined(CASTING_MODIFIERS(fight, caster, recipe)), key=lambda each: each.source)
    to_dc = [each for each in more if each.stat == SPELL_DC]
    if recipe.dc is None:
        dc = difficulty(
            10,
            Modifier(level, "spell level"),
            Modifier(ability_modifier(score), ABILITY_NAMES[ability] + assumed),
            *(school_modifiers(caster, spell) if by_class else ()),
            *to_dc,
        )
    else:
        dc = difficulty(recipe.dc, Modifier(level - base, "heightened"), *to_dc)
    penetration = [
        Modifier(power, "caster level"),
        *(caster.modifiers(PENETRATION) if recipe.way in ("spell", "spell-like") else ()),
        *(each for each in more if each.stat == PENETRATION),
    ]
    metamagic = (*recipe.added, *recipe.prepared)
    checks = stack("Penetration", penetration)
    spell = next(filter(None, VARIED(caster, recipe)), spell)
    origin = Origin(spell, caster.id, level, power, metamagic, dc, checks, recipe.choice)
    entry = entry_named(spell.name)
    return entry.becomes(origin) if entry and entry.becomes else origin


def title_of(recipe: Recipe) -> str:
    """`empowered fireball`."""
    words = [each.adjective for each in metamagic_in((*recipe.added, *recipe.prepared))]
    return " ".join([*words, *["heightened"] * bool(recipe.heighten), recipe.spell.name])


def slot_levels(recipe: Recipe) -> int:
    """What the metamagic that it was prepared with adds to its slot."""
    return sum(each.levels for each in metamagic_in(recipe.prepared))


def _is_quickened(recipe: Recipe) -> bool:
    return any(each.swift for each in metamagic_in(recipe.prepared))


def casting_time(recipe: Recipe) -> CastingTime:
    """With its metamagic, which quickens nothing that takes over a round."""
    spell, time = recipe.spell, read_casting_time(recipe.spell.time)
    if recipe.way == "potion" or (time and time.kind == "swift" and recipe.way in _BY_ITEM):
        return CastingTime("standard")
    if time is None:
        given = f"is “{spell.time}”" if spell.time else "is not known"
        raise Refused(f'The casting time of {spell} {given}. Give it, such as time="10 minutes".')
    return CastingTime("swift") if _is_quickened(recipe) and time.rounds <= 1 else time


def knows_all(caster: Profile) -> bool:
    """Whether it is only a class and a level, which knows every feat until it is given some."""
    return not caster.id and not any(
        has.feature and has.feature.kind == "feat" for has in caster.features
    )


def knows(caster: Profile, feat: Feature) -> bool:
    return knows_all(caster) or caster.having(feat) is not None


def feat_objections(caster: Profile, recipe: Recipe) -> Iterator[str]:
    """What the rules have against a recipe's metamagic."""
    spell, level = recipe.spell, true_level(caster, recipe)
    words = [*recipe.added, *recipe.prepared]
    for word in dict.fromkeys(words):
        feat = METAMAGIC[word].feature
        if words.count(word) > 1:
            yield f"{feat} cannot be applied twice."
        if not knows(caster, feat):
            yield f"{caster} does not know {feat}."
    if recipe.heighten and HEIGHTENS not in caster.flags and not knows_all(caster):
        yield f"{caster} does not know Heighten Spell."
    if recipe.heighten and not level < recipe.heighten <= HIGHEST_LEVEL:
        yield f"{spell} is level {level}: Heighten raises that, up to {HIGHEST_LEVEL}."
    if _is_quickened(recipe) and casting_time(recipe).kind != "swift":
        yield f"{spell} takes more than a round, so cannot be quickened."
    if _is_quickened(recipe) and tradition(caster_for(caster, recipe)).spontaneous:
        yield f"{caster} casts spontaneously, so cannot quicken a spell."


def range_of(origin: Origin) -> Range | None:
    reach = figures.range_of(origin.spell, origin.caster_level)
    if reach and reach.kind == "growing":
        return Range("growing", reach.feet * multiple_of(origin, "range"))
    return reach


def template_of(origin: Origin) -> Template | None:
    area = figures.area_of(origin.spell, origin.caster_level)
    if area is None:
        blocks = ground_template(origin)
        reach = range_of(origin) if blocks else None
        return blocks._replace(reach=reach.feet) if blocks and reach else blocks
    times = multiple_of(origin, "area")
    whole = Template(area.shape, area.feet * times, area.centred, area.height * times)
    return trimmed(whole, origin.spell.area)


def duration_of(origin: Origin) -> Duration | None:
    duration = figures.duration_of(origin.spell.duration, origin.caster_level)
    return duration and duration._replace(unit=duration.unit * multiple_of(origin, "duration"))
