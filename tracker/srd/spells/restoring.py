"""Spells that restore, end afflictions and raise the dead."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import ABILITIES, Ability
from tracker.rules.casting.lost_spells import lose_spells_by_chance
from tracker.rules.creature.conditions import FEAR
from tracker.rules.creature.effects import (
    add_effect,
    apply_condition,
    bonus,
    effects_on,
    end_openly,
    relieve,
)
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import (
    ABILITY_NAMES,
    DAMAGE,
    DRAIN,
    DRAINED,
    HIT_DICE,
    Profile,
    own,
    profile,
)
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.features import Has
from tracker.rules.harm.ability_damage import restore
from tracker.rules.harm.damage import Remains, announce_state, kill
from tracker.rules.harm.saves import IMMUNE, Peril, resists
from tracker.rules.vocabulary.afflictions import MAGICAL
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of
from tracker.rules.vocabulary.negative_levels import LEVEL_PAID, LOST_LEVELS, change_lost_levels
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, Choice, Do, Step
from tracker.rules.vocabulary.who import Test, flagged, in_condition, none_of, of_kind
from tracker.rules.vocabulary.wounds import CURSE, DISEASE, POISON, Cure, hazard_of


def _lost(it: Profile, ability: Ability, kind: str) -> int:
    return -sum(each.value for each in it.modifiers(ability) if each.type == kind)


def _cure_ability_damage(impact: Impact, it: Profile) -> None:
    for ability in ABILITIES:
        restore(impact.fight, it.id, ability, _lost(it, ability, DAMAGE))


MEND_ABILITIES = Do(_cure_ability_damage, HELPS)


def _by_ability(function: Callable[[Ability | None, Impact, Profile], None], dice: bool) -> Step:
    """The caster names an ability, or leaves it to the one that has lost most."""
    options: dict[str, Ability | None] = {"worst": None}
    options |= {name.lower(): ability for ability, name in ABILITY_NAMES.items()}
    return Choice({w: Do(partial(function, a), HELPS, dice=dice) for w, a in options.items()})


def _magical_penalties(it: Profile, ability: Ability, *, curses: bool = False) -> list[Effect]:
    """A change of size is none, and only heal ends feeblemind."""
    magical = (each for each in it.effects if each.origin and (curses or CURSE not in each.flags))
    magical = (each for each in magical if each.name != "feeblemind")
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


def _restore_all(impact: Impact, it: Profile) -> None:
    for ability in ABILITIES:
        for effect in _magical_penalties(it, ability, curses=True):
            end_openly(impact.fight, effect)
        restore(
            impact.fight, it.id, ability, _lost(it, ability, DAMAGE) + _lost(it, ability, DRAIN)
        )


_REVIVE = Cure(DRAINED, "fatigued", "exhausted")
Entry("lesser restoration", _by_ability(_restore_a_little, dice=True))
Entry(
    "restoration",
    _by_ability(_restore_fully, dice=False),
    _REVIVE,
    Do(lambda impact, it: change_lost_levels(impact.fight, it.id, -1), HELPS),
)
Entry(
    "greater restoration",
    Do(_restore_all, HELPS),
    _REVIVE,
    Cure("confused", effects=(LOST_LEVELS, "insanity", "song of discord")),
)
Entry("remove disease", Save(Cure(effects=(DISEASE,))))


def _restore_a_sense(impact: Impact, it: Profile) -> None:
    Cure("blinded" if it.is_("blinded") else "deafened").affect(impact, it)


Entry(
    "remove blindness/deafness",
    Save(
        Choice(
            {
                "either": Do(_restore_a_sense, HELPS),
                "blindness": Cure("blinded"),
                "deafness": Cure("deafened"),
            }
        )
    ),
)

DEFANGED = Lasting("harmless venom")


@DEFANGED.on(IMMUNE, lambda fight, id, peril: own(fight, peril.source))
def _does_nothing(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return "it is neutralized" if POISON in peril.against and "spells" not in peril.against else ""


_PROOF = Gives(name="neutralize poison", flags=immune_to(POISON))
Entry(
    "neutralize poison",
    Save(Choice({"victim": (Cure(effects=(POISON,)), _PROOF), "venom": DEFANGED})),
)


def is_fear(effect: Effect) -> bool:
    """Whether an effect is fear, by its conditions or by its spell."""
    frightens = any(each in (*FEAR, "cowering") for each in effect.conditions)
    return frightens or bool(effect.origin and "fear" in traits_of(effect.origin.spell).kinds)


COURAGE = Lasting("remove fear", "+4 morale saves against fear", opposes=("cause fear",))


@COURAGE.on(SUPPRESSES, own)
def _steadies(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    """Only the fear that it had already: effects are filed oldest first."""
    order = [each.id for each in effects_on(fight, id)]
    earlier = has.effect and order.index(effect.id) < order.index(has.effect.id)
    return has.title if earlier and is_fear(effect) else ""


Entry("remove fear", Save(COURAGE))


def _peril_behind(fight: Fight, effect: Effect) -> Peril | None:
    """The save that let a paralysis in: its spell's, or that of its source's attack."""
    impact = impact_of(fight, effect)
    if impact.origin.dc.terms:
        throw = impact.traits.throw
        return replace(hazard_of(impact), save=throw.save if throw else "will")
    weapons = profile(fight, effect.source).weapons if fight.exists(effect.source) else ()
    for rider in (rider for weapon in weapons for rider in weapon.riders):
        if rider.condition == "paralyzed" and rider.dc:
            return Peril(rider.name, rider.save or "fort", difficulty(rider.dc))
    return None


def _free(impact: Impact, it: Profile) -> None:
    fight, shared_by = impact.fight, len(set(impact.aim.targets))
    aid = Modifier(4 if shared_by == 2 else 2, "remove paralysis", "resistance")
    for effect in it.effects:
        if "paralyzed" not in effect.conditions and effect.name != "slow":
            continue
        peril = _peril_behind(fight, effect)
        if shared_by <= 1 or (peril and resists(fight, it.id, replace(peril, modifiers=(aid,)))):
            end_openly(fight, effect)
        elif not peril:
            words = "Left to the GM: {} saves again at +{}, against a DC that was never given."
            fight.log(words, it.creature, aid.value, secret=True)


Entry("remove paralysis", Do(_free, HELPS))


def _soften(impact: Impact, it: Profile) -> None:
    fight = impact.fight
    Cure("petrified").affect(impact, it)
    if not resists(fight, it.id, Peril("the shock", "fort", difficulty(15))):
        kill(fight, it.id)


Entry(
    "stone to flesh",
    Do(_soften, HELPS),
    unaffected={"it is not petrified": none_of(in_condition("petrified"))},
)


_FRAILER = "Constitution lost to death"


def _pay_for_life(fight: Fight, it: Profile) -> None:
    """A level, or 2 Constitution at 1st level. The effect has no origin, so nothing cures it."""
    if it.hit_dice == 1:
        fight.log("{} loses 2 Constitution for good.", it.creature)
        add_effect(fight, Effect(on=it.id, name=_FRAILER, modifiers=(bonus("con", -2),)))
        return
    costs = dict.fromkeys(("attack", "saves", "checks", "caster level", HIT_DICE), 1)
    costs["hp"] = it.at_rest.max_hp // it.at_rest.hit_dice
    count = sum(LEVEL_PAID in each.flags for each in it.effects)
    name = LEVEL_PAID + f" ({count + 1})" * bool(count)
    modifiers = tuple(bonus(stat, -cost) for stat, cost in costs.items())
    add_effect(fight, Effect(on=it.id, name=name, flags=(LEVEL_PAID,), modifiers=modifiers))
    fight.log("{} loses a level.", it.creature)
    words = (
        "Left to the GM: the feats, skills and spells of {}’s lost level. “{}” stands for its "
        "numbers, until “leveldown” takes the level off a sheet that has classes."
    )
    fight.log(words, it.creature, name, secret=True)


def _too_frail(impact: Impact, it: Profile) -> bool:
    """Ability damage does not count, since raising mends enough of that."""
    score = it.at_rest.score("con")
    paid = 2 * sum(each.name == _FRAILER for each in it.effects)
    return it.hit_dice == 1 and score is not None and score - paid <= 2


def _raise(impact: Impact, it: Profile, *, whole: bool, costly: bool) -> None:
    """Whatever killed it is undone just far enough for it to live."""
    fight = impact.fight
    if costly:
        _pay_for_life(fight, it)
    hit_dice = profile(fight, it.id).hit_dice
    for effect in effects_on(fight, it.id):
        ailment = effect.rider or not {POISON, DISEASE, *Remains}.isdisjoint(effect.flags)
        drained = it.negative_levels >= hit_dice and DRAINED in effect.conditions
        if drained or (ailment and MAGICAL not in effect.flags):
            fight.remove(effect.id)
    relieve(fight, it.id, "dead")
    for ability in ABILITIES:
        restore(fight, it.id, ability, whole * _lost(it, ability, DAMAGE))
        for _ in range(_lost(it, ability, DAMAGE) + _lost(it, ability, DRAIN)):
            if profile(fight, it.id).changed_score(ability) == 0:
                restore(fight, it.id, ability, 1)
    now = profile(fight, it.id)
    hp = now.max_hp if whole else min(now.max_hp, now.hit_dice)
    fight.update(it.id, hp=hp, nonlethal=0, hp_from_effects=now.hp_from_effects)
    announce_state(fight, it)
    if not whole:
        lose_spells_by_chance(fight, it.id, 50)


def _raising(
    name: str, barred: str, *beyond: Remains, whole: bool = True, costly: bool = True
) -> None:
    """It fails on the `barred` types, unless they are native, and on some remains."""
    unaffected: dict[str, Test] = {
        "it is not dead": none_of(in_condition("dead")),
        "its kind cannot be raised": lambda impact, it: (
            "native" not in it.subtypes and of_kind(*barred.split())(impact, it)
        ),
    }
    unaffected |= {f"it was {each}": flagged(each) for each in beyond}
    if costly:
        unaffected["it has too little Constitution to lose"] = _too_frail
    step = Do(partial(_raise, whole=whole, costly=costly), HELPS, dead=True)
    Entry(name, step, unaffected=unaffected)


_SOULLESS = "construct elemental outsider undead"
_raising("raise dead", _SOULLESS, *Remains, whole=False)
_raising("resurrection", _SOULLESS, Remains.NONE)
_raising("true resurrection", "construct undead", costly=False)
