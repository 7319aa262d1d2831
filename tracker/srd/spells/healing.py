"""Spells that cure and inflict wounds, restore, and raise the dead."""

from collections.abc import Callable
from functools import partial

from tracker.model.effect import Effect
from tracker.model.sheet import ABILITIES, Ability
from tracker.rules.creature.effects import apply_condition, effects_on, end_openly, relieve
from tracker.rules.creature.profile import ABILITY_NAMES, DAMAGE, DRAIN, DRAINED, Profile, profile
from tracker.rules.harm.ability_damage import restore
from tracker.rules.harm.damage import announce_state
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, Choice, Do, If, Step
from tracker.rules.vocabulary.who import in_condition, living, none_of, of_kind
from tracker.rules.vocabulary.wounds import Cure, Harm

for _degree in ("light", "moderate", "serious", "critical"):
    Entry(f"cure {_degree} wounds", Save(Harm()))
    Entry(f"inflict {_degree} wounds", Save(Harm()))
Entry("cure minor wounds", Save(Harm()))
Entry("mass cure light wounds", Save(Harm()))


def _lost(it: Profile, ability: Ability, kind: str) -> int:
    return -sum(each.value for each in it.modifiers(ability) if each.type == kind)


def _cure_ability_damage(impact: Impact, it: Profile) -> None:
    for ability in ABILITIES:
        restore(impact.fight, it.id, ability, _lost(it, ability, DAMAGE))


def _end_poison(impact: Impact, it: Profile) -> None:
    for effect in it.effects:
        if effect.rider:
            end_openly(impact.fight, effect)


def _by_ability(function: Callable[[Ability | None, Impact, Profile], None], dice: bool) -> Step:
    """The caster names an ability, or leaves it to the one that has lost most."""
    options: dict[str, Ability | None] = {"worst": None}
    options |= {name.lower(): ability for ability, name in ABILITY_NAMES.items()}
    return Choice({w: Do(partial(function, a), HELPS, dice=dice) for w, a in options.items()})


def _magical_penalties(it: Profile, ability: Ability) -> list[Effect]:
    """Curses are beyond it, and so is a change of size."""
    magical = (each for each in it.effects if each.origin and "curse" not in each.flags)
    return [
        effect
        for effect in magical
        if any(m.stat == ability and m.value < 0 and m.type != "size" for m in effect.modifiers)
    ]


def _restore_a_little(ability: Ability | None, impact: Impact, it: Profile) -> None:
    fight = impact.fight
    ability = ability or max(
        ABILITIES, key=lambda each: (bool(_magical_penalties(it, each)), _lost(it, each, DAMAGE))
    )
    if penalties := _magical_penalties(it, ability):
        for effect in penalties:
            end_openly(fight, effect)
    elif lost := _lost(it, ability, DAMAGE):
        restore(fight, it.id, ability, min(lost, impact.amount("1d4")))
    Cure("fatigued", "exhausted").apply(impact, [it.id])
    if it.is_("exhausted"):
        apply_condition(fight, it.id, "fatigued")


def _restore_fully(ability: Ability | None, impact: Impact, it: Profile) -> None:
    ability = ability or max(ABILITIES, key=lambda each: _lost(it, each, DRAIN))
    for effect in (effect for each in ABILITIES for effect in _magical_penalties(it, each)):
        end_openly(impact.fight, effect)
    _cure_ability_damage(impact, it)
    restore(impact.fight, it.id, ability, _lost(it, ability, DRAIN))


def _raise(impact: Impact, it: Profile, *, whole: bool) -> None:
    """Whatever killed it is undone just far enough for it to live."""
    fight = impact.fight
    for effect in effects_on(fight, it.id):
        if effect.rider or (it.negative_levels >= it.hit_dice and DRAINED in effect.conditions):
            fight.remove(effect.id)
    relieve(fight, it.id, "dead")
    for ability in ABILITIES:
        emptied = it.changed_score(ability) == 0
        restore(fight, it.id, ability, max(emptied, whole * _lost(it, ability, DAMAGE)))
    now = profile(fight, it.id)
    hp = now.max_hp if whole else min(now.max_hp, now.hit_dice)
    fight.update(it.id, hp=hp, nonlethal=0, hp_from_effects=now.hp_from_effects)
    announce_state(fight, it)


_BEYOND_RAISING = {
    "it is not dead": none_of(in_condition("dead")),
    "its kind cannot be raised": lambda impact, it: (
        "native" not in it.subtypes
        and of_kind("construct", "elemental", "outsider", "undead")(impact, it)
    ),
}
_LOST_LEVEL = "Take a level off its sheet, or 2 Constitution at 1st level."
_AFFLICTIONS = (
    "blinded confused dazed dazzled deafened exhausted fatigued nauseated sickened stunned"
)

Entry(
    "heal",
    Save(Harm(), save="Will half"),
    If(
        living,
        Cure(*_AFFLICTIONS.split()),
        Do(_cure_ability_damage, HELPS),
        Do(_end_poison, HELPS),
    ),
    left="End any disease or insanity. An undead creature that saves keeps at least 1 hit point.",
)
Entry("lesser restoration", _by_ability(_restore_a_little, dice=True))
Entry(
    "restoration",
    _by_ability(_restore_fully, dice=False),
    Cure(DRAINED, "fatigued", "exhausted"),
    left="Give back one level that was drained for good.",
)
Entry(
    "raise dead",
    Do(partial(_raise, whole=False), HELPS, dead=True),
    unaffected=_BEYOND_RAISING,
    left=f"{_LOST_LEVEL} Each spell it had is lost half the time. It fails after a death effect.",
)
Entry(
    "resurrection",
    Do(partial(_raise, whole=True), HELPS, dead=True),
    unaffected=_BEYOND_RAISING,
    left=_LOST_LEVEL,
)
