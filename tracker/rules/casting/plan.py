"""The arithmetic of an augmented ritual: its levels, time, gold, check and backlash."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.spell import Recipe
from tracker.rules.casting.cast_spell import METAMAGIC, idle_reason, true_level, weave_of
from tracker.rules.casting.casters import (
    HIGHEST_LEVEL,
    has_for_school,
    highest_level,
    ritual_bonus,
    tradition,
)
from tracker.rules.casting.times import HOUR, MINUTE, CastingTime, ordinal, read_casting_time
from tracker.rules.creature.checks import chance_to_meet
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.stacking import difficulty

GOLD_PER_LEVEL = 25
NEVER_ADDED = ("quicken", "silent", "still")
ADDABLE = tuple(feat for feat in METAMAGIC if feat not in NEVER_ADDED)
COUNTED = ("heighten", "focus", "penetration")
"""The augments that take a number. Each is a field of the recipe."""
FEAT_NAMES = {feat: f"{feat.title()} Spell" for feat in (*METAMAGIC, "heighten")} | {
    "focus": "Spell Focus",
    "penetration": "Spell Penetration",
}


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
        return self.level + sum(METAMAGIC[feat] for feat in self.recipe.prepared)


def casting_time(recipe: Recipe) -> CastingTime:
    """Quicken works on nothing that takes over a round."""
    spell, time = recipe.spell, read_casting_time(recipe.spell.time)
    if time is None:
        given = f"is “{spell.time}”" if spell.time else "is not known"
        raise Refused(f'The casting time of {spell} {given}. Give it, such as time="10 minutes".')
    return CastingTime("swift") if "quicken" in recipe.prepared and time.rounds <= 1 else time


def augments(recipe: Recipe) -> list[str]:
    return [*recipe.added, *(name for name in COUNTED if getattr(recipe, name))]


def plan_of(it: Profile, recipe: Recipe) -> Plan:
    level, time = true_level(it, recipe), casting_time(recipe)
    added = [
        *(Modifier(METAMAGIC[feat], feat.title()) for feat in recipe.added),
        Modifier(max(0, recipe.heighten - level), f"Heighten to {ordinal(recipe.heighten)}"),
        Modifier(recipe.focus, FEAT_NAMES["focus"]),
        Modifier(recipe.penetration, FEAT_NAMES["penetration"]),
    ]
    base = {"swift": 1, "standard": 5, "round": 5 * MINUTE}.get(time.kind, 10 * time.rounds)
    working = Breakdown("Added levels", tuple(term for term in added if term.value))
    return Plan(recipe, level, working, highest_level(it), base, ritual_bonus(it))


def knows(it: Profile, feat: str, school: str = "") -> bool:
    """A caster that is only a class and a level knows every feat, until it is given some."""
    if not it.id and not it.sheet.feats:
        return True
    name = FEAT_NAMES[feat].lower()
    return has_for_school(it, name, school) if feat == "focus" else it.has(name)


def feat_objections(it: Profile, recipe: Recipe) -> Iterator[str]:
    """What rituals and ordinary spells have in common."""
    spell, level = recipe.spell, true_level(it, recipe)
    feats = [*augments(recipe), *recipe.prepared]
    for feat in dict.fromkeys(feats):
        if feats.count(feat) > 1:
            yield f"{FEAT_NAMES[feat]} cannot be applied twice."
        if not knows(it, feat, spell.school):
            school = f" for {spell.school.lower()}" if knows(it, feat) else ""
            yield f"{it} does not know {FEAT_NAMES[feat]}{school}."
    if recipe.heighten and not level < recipe.heighten <= HIGHEST_LEVEL:
        yield f"{spell} is level {level}: Heighten raises that, up to {HIGHEST_LEVEL}."
    if "quicken" in recipe.prepared and casting_time(recipe).kind != "swift":
        yield f"{spell} takes more than a round, so cannot be quickened."
    if "quicken" in recipe.prepared and tradition(it).spontaneous:
        yield f"{it} casts spontaneously, so cannot quicken a spell."


def objections(it: Profile, plan: Plan) -> Iterator[str]:
    recipe, added = plan.recipe, plan.added.total
    if not it.sheet.caster_level:
        yield f'{it} is no caster. Give it a class and a level, such as caster="wizard 12".'
        return
    for feat in recipe.added:
        if feat in NEVER_ADDED:
            yield f"{FEAT_NAMES[feat]} can never be added to a ritual, only prepared."
    yield from feat_objections(it, recipe)
    if not augments(recipe):
        yield "A ritual adds at least one level: name a feat to augment the spell with."
    if plan.level + added > plan.limit:
        casts = f"casts spells up to level {plan.limit}" if plan.limit >= 0 else "can cast no spell"
        yield f"Level {plan.level} + {added} added is {plan.level + added}, and {it} {casts}."


def warnings(fight: Fight, it: Profile, plan: Plan) -> Iterator[str]:
    """What the GM should know of a plan that the rules allow."""
    recipe, weave = plan.recipe, weave_of(fight, it, plan.recipe)
    if plan.level + plan.added.total <= plan.limit < plan.slot + plan.added.total:
        yield (
            f"Counted from its {ordinal(plan.slot)}-level slot it would be over the limit; "
            "the spell’s own level counts."
        )
    for feat in recipe.prepared:
        if feat in ("silent", "still"):
            yield f"{FEAT_NAMES[feat]} is negated: the component returns, and the slot is spent."
    for feat in augments(recipe):
        if reason := idle_reason(weave, feat):
            yield f"{FEAT_NAMES[feat]} does nothing for {recipe.spell}: {reason}."
    if any(mark in recipe.spell.time.lower() for mark in ("see text", "/")):
        yield f"The casting time is listed as “{recipe.spell.time}”; its first figure is used."


def with_augment(it: Profile, recipe: Recipe, feat: str) -> Recipe:
    """The recipe with a feat added, or with one more of a counted one."""
    if feat == "heighten":
        return replace(recipe, heighten=max(recipe.heighten, true_level(it, recipe)) + 1)
    if feat in COUNTED:
        return replace(recipe, **{feat: getattr(recipe, feat) + 1})
    return replace(recipe, added=(*recipe.added, feat))


def barred(fight: Fight, it: Profile, recipe: Recipe, feat: str) -> str:
    """In a few words, why a feat, or one more point of it, cannot be added."""
    if feat in NEVER_ADDED:
        return "never in a ritual"
    if not knows(it, feat, recipe.spell.school):
        return "another school" if knows(it, feat) else "feat not known"
    if feat in recipe.prepared:
        return "already prepared"
    if reason := idle_reason(weave_of(fight, it, recipe), feat):
        return reason
    more = plan_of(it, with_augment(it, recipe, feat))
    return "over the limit" if more.level + more.added.total > more.limit else ""


def what_fits(
    fight: Fight, it: Profile, recipe: Recipe, rounds: int | None, gold: int | None
) -> list[Plan]:
    """Every useful combination within a time and a purse, the strongest first."""
    bare = Recipe(recipe.spell, prepared=recipe.prepared)
    empty = plan_of(it, bare)
    room = empty.limit - empty.level
    room = room if rounds is None else min(room, rounds // empty.base_rounds)
    room = room if gold is None else min(room, gold // GOLD_PER_LEVEL)
    usable = [feat for feat in (*ADDABLE, *COUNTED) if not barred(fight, it, bare, feat)]
    feats = [feat for feat in usable if feat in ADDABLE]
    plans = []
    for added in (each for size in range(len(feats) + 1) for each in combinations(feats, size)):
        spare = room - sum(METAMAGIC[feat] for feat in added)
        for points in product(*(range(spare + 1 if name in usable else 1) for name in COUNTED)):
            raised, focus, penetration = points
            if sum(points) <= spare and (added or any(points)):
                heighten = empty.level + raised if raised else 0
                found = Recipe(bare.spell, added, bare.prepared, heighten, focus, penetration)
                plans.append(plan_of(it, found))
    return sorted(plans, key=lambda plan: (-plan.added.total, -len(plan.recipe.added)))


def augments_worded(plan: Plan) -> str:
    """`Empower, Spell Focus +1`."""
    counted = (FEAT_NAMES["focus"], FEAT_NAMES["penetration"])
    return ", ".join(
        term.source + f" +{term.value}" * (term.source in counted) for term in plan.added.terms
    )
