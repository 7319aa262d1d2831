"""The arithmetic of an augmented ritual: its levels, time, gold, check and backlash."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.spell import Origin, Recipe, Spell
from tracker.rules.casting import cast_spell
from tracker.rules.casting.cast_spell import (
    CASTING_MODIFIERS,
    PENETRATION,
    SPELL_DC,
    casting_time,
    feat_objections,
    knows_all,
    origin_of,
    school_modifiers,
    slot_levels,
    true_level,
)
from tracker.rules.casting.casters import caster_for, highest_level
from tracker.rules.casting.summary import idle_reason
from tracker.rules.creature.checks import TYPICAL_CHECK_PENALTY, chance_to_meet, skill_bonus
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.switches import Switch
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.metamagic import METAMAGIC
from tracker.rules.vocabulary.times import HOUR, MINUTE, ordinal
from tracker.srd.feats.casting import HEIGHTEN_SPELL, SPELL_FOCUS, SPELL_PENETRATION

GOLD_PER_LEVEL = 25
NEVER_ADDED = ("quicken", "silent", "still")
ADDABLE = tuple(feat for feat in METAMAGIC if feat not in NEVER_ADDED)
COUNTED = ("heighten", "focus", "penetration")
"""The augments that take a number. Each is a field of the recipe."""
_FEATS = {word: each.feature for word, each in METAMAGIC.items()} | {
    "heighten": HEIGHTEN_SPELL,
    "focus": SPELL_FOCUS,
    "penetration": SPELL_PENETRATION,
}
FEAT_NAMES = {word: feat.name for word, feat in _FEATS.items()}

SMALL_FOCUS = Switch(
    "spell-focus",
    "Spell Focus starts from +1 in a ritual, as in any other casting",
    "A ritual that adds it starts from +2, as written.",
)


class Plan(NamedTuple):
    recipe: Recipe
    level: int
    """The spell's own."""
    added: Breakdown
    limit: int
    base_rounds: int
    bonus: Breakdown
    """On the Ritual Casting check."""

    @property
    def rounds(self) -> int:
        return self.base_rounds * self.added.total

    @property
    def gold(self) -> int:
        return GOLD_PER_LEVEL * self.added.total

    @property
    def dc(self) -> Breakdown | None:
        return difficulty(10, Modifier(self.level, "spell level")) if self.rounds > HOUR else None

    @property
    def chance(self) -> float:
        return chance_to_meet(self.bonus, self.dc) if self.dc else 1.0

    @property
    def backlash(self) -> int:
        return self.level + self.added.total

    @property
    def slot(self) -> int:
        return self.level + slot_levels(self.recipe)


def augments(recipe: Recipe) -> list[str]:
    return [*recipe.added, *(name for name in COUNTED if getattr(recipe, name))]


def plan_of(caster: Profile, recipe: Recipe) -> Plan:
    level, time = true_level(caster, recipe), casting_time(recipe)
    added = [
        *(Modifier(METAMAGIC[feat].levels, feat.title()) for feat in recipe.added),
        Modifier(max(0, recipe.heighten - level), f"Heighten to {ordinal(recipe.heighten)}"),
        Modifier(recipe.focus, FEAT_NAMES["focus"]),
        Modifier(recipe.penetration, FEAT_NAMES["penetration"]),
    ]
    base = {"swift": 1, "standard": 5, "round": 5 * MINUTE}.get(time.kind, 10 * time.rounds)
    working = Breakdown("Added levels", tuple(term for term in added if term.value))
    return Plan(
        recipe,
        level,
        working,
        highest_level(caster_for(caster, recipe)),
        base,
        ritual_bonus(caster),
    )


def knows(caster: Profile, feat: str, spell: Spell | None = None) -> bool:
    """Whether a caster has an augment's feat; given a spell, Spell Focus must be for its school."""
    if feat == "focus" and spell and not knows_all(caster):
        return any(each.source == SPELL_FOCUS.name for each in school_modifiers(caster, spell))
    return cast_spell.knows(caster, _FEATS[feat])


def ritual_bonus(caster: Profile) -> Breakdown:
    if caster.listed_skill("ritual") is not None:
        return skill_bonus(caster, "ritual")
    synergy = Modifier(2 * (caster.ranks("concentration") >= 5), "5 Concentration ranks")
    armor = Modifier(TYPICAL_CHECK_PENALTY[caster.armor], f"typical {caster.armor} armor")
    return skill_bonus(caster, "ritual", synergy, armor)


@CASTING_MODIFIERS.add
def _augmented(fight: Fight, caster: Profile, recipe: Recipe) -> Iterator[Modifier]:
    yield Modifier(recipe.penetration, "ritual penetration", stat=PENETRATION)
    yield Modifier(recipe.focus, "ritual focus", stat=SPELL_DC)
    if recipe.focus and recipe.dc is None and not SMALL_FOCUS.on(fight):
        focused = any(
            each.source == SPELL_FOCUS.name for each in school_modifiers(caster, recipe.spell)
        )
        yield Modifier(int(focused), "Spell Focus in a ritual", stat=SPELL_DC)


def _idle(origin: Origin, feat: str) -> str:
    """Why an augment would do nothing for a spell."""
    traits = traits_of(origin.spell)
    if feat == "focus" and traits.no_save:
        return "it allows no save"
    if feat == "penetration" and traits.irresistible:
        return "it ignores resistance"
    return idle_reason(origin, METAMAGIC[feat]) if feat in METAMAGIC else ""


def objections(caster: Profile, plan: Plan) -> Iterator[str]:
    recipe, added = plan.recipe, plan.added.total
    if not caster.caster_level:
        yield f'{caster} is no caster. Give it a class and a level, such as caster="wizard 12".'
        return
    for feat in recipe.added:
        if feat in NEVER_ADDED:
            yield f"{FEAT_NAMES[feat]} can never be added to a ritual, only prepared."
    yield from feat_objections(caster, recipe)
    for feat in ("focus", "penetration"):
        if getattr(recipe, feat) and not knows(caster, feat, recipe.spell):
            school = f" for {recipe.spell.school.lower()}" if knows(caster, feat) else ""
            yield f"{caster} does not know {FEAT_NAMES[feat]}{school}."
    if not augments(recipe):
        yield "A ritual adds at least one level: name a feat to augment the spell with."
    if plan.level + added > plan.limit:
        casts = f"casts spells up to level {plan.limit}" if plan.limit >= 0 else "can cast no spell"
        yield f"Level {plan.level} + {added} added is {plan.level + added}, and {caster} {casts}."


def warnings(fight: Fight, caster: Profile, plan: Plan) -> Iterator[str]:
    """What the GM should know of a plan that the rules allow."""
    recipe, origin = plan.recipe, origin_of(fight, caster, plan.recipe)
    if plan.level + plan.added.total <= plan.limit < plan.slot + plan.added.total:
        yield (
            f"Counted from its {ordinal(plan.slot)}-level slot it would be over the limit; "
            "the spell’s own level counts."
        )
    for feat in recipe.prepared:
        if METAMAGIC[feat].waives:
            yield f"{FEAT_NAMES[feat]} is negated: the component returns, and the slot is spent."
    for feat in augments(recipe):
        if reason := _idle(origin, feat):
            yield f"{FEAT_NAMES[feat]} does nothing for {recipe.spell}: {reason}."
    if any(mark in recipe.spell.time.lower() for mark in ("see text", "/")):
        yield f"The casting time is listed as “{recipe.spell.time}”; its first figure is used."


def with_augment(caster: Profile, recipe: Recipe, feat: str) -> Recipe:
    """The recipe with a feat added, or with one more of a counted one."""
    if feat == "heighten":
        return replace(recipe, heighten=max(recipe.heighten, true_level(caster, recipe)) + 1)
    if feat in COUNTED:
        return replace(recipe, **{feat: getattr(recipe, feat) + 1})
    return replace(recipe, added=(*recipe.added, feat))


def barred(fight: Fight, caster: Profile, recipe: Recipe, feat: str) -> str:
    """In a few words, why a feat, or one more point of it, cannot be added."""
    if feat in NEVER_ADDED:
        return "never in a ritual"
    if not knows(caster, feat, recipe.spell):
        return "another school" if knows(caster, feat) else "feat not known"
    if feat in recipe.prepared:
        return "already prepared"
    if reason := _idle(origin_of(fight, caster, recipe), feat):
        return reason
    more = plan_of(caster, with_augment(caster, recipe, feat))
    return "over the limit" if more.level + more.added.total > more.limit else ""


def what_fits(
    fight: Fight, caster: Profile, recipe: Recipe, rounds: int | None, gold: int | None
) -> list[Plan]:
    """Every useful combination within a time and a purse, the strongest first."""
    bare = Recipe(recipe.spell, prepared=recipe.prepared)
    empty = plan_of(caster, bare)
    room = empty.limit - empty.level
    room = room if rounds is None else min(room, rounds // empty.base_rounds)
    room = room if gold is None else min(room, gold // GOLD_PER_LEVEL)
    usable = [feat for feat in (*ADDABLE, *COUNTED) if not barred(fight, caster, bare, feat)]
    feats = [feat for feat in usable if feat in ADDABLE]
    plans = []
    for added in (each for size in range(len(feats) + 1) for each in combinations(feats, size)):
        spare = room - sum(METAMAGIC[feat].levels for feat in added)
        for points in product(*(range(spare + 1 if name in usable else 1) for name in COUNTED)):
            raised, focus, penetration = points
            if sum(points) <= spare and (added or any(points)):
                heighten = empty.level + raised if raised else 0
                found = Recipe(bare.spell, added, bare.prepared, heighten, focus, penetration)
                plans.append(plan_of(caster, found))
    return sorted(plans, key=lambda plan: (-plan.added.total, -len(plan.recipe.added)))


def augments_worded(plan: Plan) -> str:
    """`Empower, Spell Focus +1`."""
    counted = (FEAT_NAMES["focus"], FEAT_NAMES["penetration"])
    return ", ".join(
        term.source + f" +{term.value}" * (term.source in counted) for term in plan.added.terms
    )
