"""Spells that ward against one alignment and also strike at it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.effect import Effect, coming_from
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import touch
from tracker.rules.casting.dispelling import Lasts, is_dispellable, spells_upon, undo
from tracker.rules.casting.lashing import lash_out, when_struck
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_absence import Banish
from tracker.rules.casting.zone_steps import Aura
from tracker.rules.casting.zones import end_origin
from tracker.rules.creature.effects import EFFECT_ENDED, SUMMONED, after_rounds, end_openly
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.creature.weapon_changes import SUPERSEDES, item_name
from tracker.rules.creature.weapon_kinds import DORMANT
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.features import Has
from tracker.rules.harm.saves import IMMUNE
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import (
    Gives,
    Lasting,
    of_effect,
)
from tracker.rules.vocabulary.on_self import OnSelf
from tracker.rules.vocabulary.on_weapon import LastingOnWeapon
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, Do, Step, within
from tracker.rules.vocabulary.wounds import Weaken
from tracker.srd.natures import YIELDS_TO_DISPEL_EVIL
from tracker.srd.spells.afflictions import SLOWED
from tracker.srd.spells.alignment_wards import (
    FOES,
    PROTECTIONS,
    bar_possession,
    is_kept_off,
    keep_the_mind_free,
)
from tracker.srd.spells.armaments import is_for_melee


def _aura(name: str, foe: str, answer: Step, **figures: str) -> None:
    """`answer` meets a creature of the `foe` alignment that hits in melee."""
    terms = f"+4 deflection AC, +4 resistance saves, SR 25 against {foe}"
    aura = Lasting(name, terms, dice=any(within(answer, Weaken)))
    aura.on(SUPPRESSES, own)(keep_the_mind_free)
    aura.on(IMMUNE, own)(bar_possession)
    Entry(name, aura)

    @when_struck(aura)
    def strike_back(fight: Fight, effect: Effect, attack: Attack) -> None:
        if foe in profile(fight, attack.attacker).kinds:
            lash_out(fight, effect, attack.attacker, answer, **figures)


_aura("holy aura", "evil", Save(Gives("blinded", name="blindness")), save="Fortitude negates")
_aura("unholy aura", "good", Save(Weaken("str", "1d6")), save="Fortitude negates")
_aura(
    "cloak of chaos",
    "lawful",
    Save(Gives("confused", name="confusion")),
    save="Will negates",
    duration="1 round",
    traits="mind-affecting, compulsion",
)
_aura(
    "shield of law",
    "chaotic",
    Save(SLOWED),
    save="Will negates",
    duration="1 round/level",
    traits="slow",
)


def _is_tainted(fight: Fight, foe: str, record: Lasts) -> bool:
    """A spell of that alignment, or an enchantment that such a creature has cast."""
    if (
        isinstance(record, SpellArea)
        and YIELDS_TO_DISPEL_EVIL in traits_of(record.origin.spell).words
    ):
        return foe == "evil"
    if not (record.origin and is_dispellable(record)):
        return False
    traits, caster = traits_of(record.origin.spell), record.origin.caster
    theirs = fight.exists(caster) and foe in profile(fight, caster).kinds
    return foe in traits.words or (theirs and traits.school == "enchantment")


def _dispeller(name: str, foe: str) -> None:
    """Either of its two powers discharges it."""
    glow = Lasting(f"dispel {name}", f"+4 deflection AC against {foe}")
    Entry(f"dispel {name}", OnSelf(glow))

    def not_a_visitor(fight: Fight, use: Use) -> Iterator[str]:
        it = profile(fight, use.targets[0])
        visitor = "extraplanar" in it.kinds or any(each.name == SUMMONED for each in it.effects)
        if not (visitor and foe in it.kinds):
            yield f"{it} is no {foe} creature from another plane."

    def untainted(fight: Fight, use: Use) -> Iterator[str]:
        if not spells_upon(fight, use.targets[0], partial(_is_tainted, fight, foe)):
            yield f"{fight.creature(use.targets[0])} has no spell on it that this can end."

    def send_home(effect: Effect, fight: Fight, use: Use) -> None:
        hand = touch_attack(profile(fight, use.user))
        attack = Attack(use.user, use.targets[0], hand, hand.bonus)
        if touch(fight, attack, "reaches for"):
            end_openly(fight, effect)
            home = Save(Banish("back on its own plane"))
            lash_out(fight, effect, attack.target, home, save="Will negates", resistance="yes")

    def cleanse(effect: Effect, fight: Fight, use: Use) -> None:
        for _, records in spells_upon(fight, use.targets[0], partial(_is_tainted, fight, foe))[:1]:
            undo(fight, records)
        end_openly(fight, effect)

    @usable(glow.feature)
    def powers(has: Has, it: Profile) -> Iterator[Usable]:
        if has.effect:
            near = partial(Usable, aimed="creature", feet=max(5, it.reach))
            banish = partial(send_home, has.effect)
            yield near(banish, name=f"banish {name}", hostile=True, hindrances=not_a_visitor)
            yield near(partial(cleanse, has.effect), name=f"end {name}", hindrances=untainted)


for _name, _foe in FOES.items():
    _dispeller(_name, _foe)


def _in_hand_or_fading(impact: Impact, it: Profile) -> bool:
    """Once it is out of the hand, the spell has one round left."""
    fight, soon = impact.fight, after_rounds(impact.fight, 1)
    for effect in fight.filed(Effect, coming_from(impact.origin.id)):
        held = effect.weapon in map(item_name, it.creature.holding)
        if effect.weapon and not held and (effect.ends is None or effect.ends > soon):
            fight.put(replace(effect, ends=soon))
    return True


def _put_out_the_last(impact: Impact, it: Profile) -> None:
    for effect in HOLY_SWORD.effects_on(it):
        end_openly(impact.fight, effect)


def _end_the_circle(has: Has, fight: Fight, effect: Effect) -> None:
    if effect.origin:
        end_origin(fight, effect.origin.id)


HOLY_SWORD = LastingOnWeapon(
    "holy sword",
    "+5 enhancement attack and damage",
    grants=("holy",),
    flags=(DORMANT, SUPERSEDES),
    suits=is_for_melee,
    wanted="melee weapon",
    holds=_in_hand_or_fading,
)
HOLY_SWORD.on(EFFECT_ENDED, of_effect)(_end_the_circle)
_ITS_CIRCLE = Aura(
    10, inside=PROTECTIONS["evil"], bars=partial(is_kept_off, "evil"), dispellable=False
)
Entry("holy sword", Do(_put_out_the_last, HELPS), HOLY_SWORD, _ITS_CIRCLE, asks="weapon")
