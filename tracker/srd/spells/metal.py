"""Spells that heat, chill, rust or shatter what a creature wears and wields."""

from msgspec import structs

from tracker.engine.fight import Fight
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.model.sheet import SIZE_MODIFIER, SIZES
from tracker.model.spell import Origin
from tracker.model.weapon import Weapon
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.casting.keeping_up import Repeats
from tracker.rules.creature.effects import When, add_effect, bonus, effects_named
from tracker.rules.creature.gear import befall, has_shield, seen_as
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapons import SHIELD, is_held, ready_weapons
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Damage, Defence, deal
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of
from tracker.rules.vocabulary.metamagic import multiple_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, All, Choice, Do, Forecast, ForGood, If
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.natures import (
    crystalline,
    ferrous,
    in_metal_armor,
    is_of_metal,
    metallic,
    submerged,
    wears_magic,
    worn_armor,
)

_DICE_BY_ROUND = (0, 1, 2, 2, 2, 1, 0)


def _has_no_metal(impact: Impact, it: Profile) -> bool:
    carries = it.shield or any(map(is_of_metal, it.weapons)) or it.type in ("", "humanoid")
    return not (in_metal_armor(impact, it) or metallic(impact, it) or (carries and not it.melded))


class _Searing(Lasting):
    """Its effect's amount is what it dealt this round, or below 0 what the opposite energy has."""

    def __init__(self, name: str, energy: str, opposite: str, opposes: str) -> None:
        super().__init__(name, opposes=(opposes,))
        self.energy, self.opposite = energy, opposite
        self.each_round(self._sear)
        self.on(INCOMING, own, Defence.SHARING)(self._cancel)

    def _sear(self, has: Has, fight: Fight, id: Id) -> None:
        assert has.effect
        impact, it = impact_of(fight, has.effect), profile(fight, id)
        left = ((impact.rounds or 1) - 1) // multiple_of(impact.origin, "duration")
        amount = _DICE_BY_ROUND[min(left, len(_DICE_BY_ROUND) - 1)]
        if amount and (in_metal_armor(impact, it) or metallic(impact, it)):
            amount = impact.amount(f"{amount}d4", "damage")
        if submerged(impact, it):
            amount = amount // 2 if self.energy == "fire" else 0
        amount = max(0, amount + min(0, has.effect.amount))
        if amount and fight.exists(id):
            amount = deal(fight, id, [Damage(amount, (self.energy, "spell"))], source=impact.roller)
        for effect in self.effects_on(profile(fight, id)) if fight.exists(id) else ():
            fight.put(structs.replace(effect, amount=amount))

    def _cancel(self, has: Has, fight: Fight, id: Id, blow: Blow) -> None:
        assert has.effect
        if met := sum(part.amount for part in blow.parts if self.opposite in part.traits):
            blow.stop(max(0, has.effect.amount), has.title, lambda p: self.opposite in p.traits)
            fight.put(structs.replace(has.effect, amount=has.effect.amount - met))

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        each = 2.5 if in_metal_armor(impact, it) else 1
        return Forecast(damage=each * sum(_DICE_BY_ROUND), kinds=(self.energy,))

    def rolls_dice(self, origin: Origin) -> bool:
        return True


for _searing in (
    _Searing("heat metal", "fire", "cold", "chill metal"),
    _Searing("chill metal", "cold", "fire", "heat metal"),
):
    Entry(_searing.name, Save(_searing), unaffected={"it has no metal": _has_no_metal})


def _mundane_weapons(fight: Fight, it: Profile) -> list[Weapon]:
    held = filter(is_held, ready_weapons(fight, it))
    return [each for each in held if not each.enhancement and "magic" not in each.traits]


def _destroy(impact: Impact, it: Profile, items: list[str]) -> None:
    """The first of some items, if there is one."""
    if items:
        befall(impact.fight, it.id, items[0], broken=True)
        impact.fight.log("{}’s {} is destroyed.", it.creature, seen_as(items[0]))
    else:
        impact.fight.log("Nothing of {}’s gives way.", it.creature)


def _rust_weapon(impact: Impact, it: Profile) -> None:
    _destroy(impact, it, [w.name for w in _mundane_weapons(impact.fight, it) if is_of_metal(w)])


def _rust_armor(impact: Impact, it: Profile) -> None:
    """It can take no more than the armor gives."""
    if not in_metal_armor(impact, it) or wears_magic(it, "armor"):
        _destroy(impact, it, [])
        return
    earlier = effects_named(impact.fight, it.id, "rusted armor")
    lost = impact.amount("1d6") - sum(each.value for e in earlier for each in e.modifiers)
    for effect in earlier:
        impact.fight.remove(effect.id)
    rust = Gives(f"-{min(lost, worn_armor(it))} armor AC", name="rusted armor", dispellable=False)
    ForGood(rust).apply(impact, [it.id])


def _harder_to_touch(it: Profile, weapon: Weapon) -> int:
    """What its size adds to its wielder's touch AC."""
    smaller = {"light": 2, "one-handed": 1}.get(weapon.grip, 0)
    size = SIZES[max(0, SIZES.index(it.size) - smaller)]
    return SIZE_MODIFIER[size] - SIZE_MODIFIER[it.size]


class _AtTheWeapon(All):
    """It provokes, and the touch must hit the weapon."""

    def once(self, impact: Impact) -> None:
        fight, caster = impact.fight, impact.roller
        if not caster:
            return
        provoke(fight, caster, "reaches for a weapon", impact.aim.targets)
        for it in (profile(fight, id) for id in filter(fight.exists, impact.aim.targets)):
            for weapon in list(filter(is_of_metal, ready_weapons(fight, it)))[:1]:
                harder = (bonus("attack", -_harder_to_touch(it, weapon)),)
                aim = Effect(on=caster, name="at a weapon", against=it.id, modifiers=harder)
                until = (Until(When.ATTACKS, caster),)
                add_effect(fight, structs.replace(aim, until=until, quiet=True))


Entry(
    "rusting grasp",
    If(
        ferrous,
        Harm("3d6 + 1/level (max 15)"),
        otherwise=Choice(
            {
                "armor": Do(_rust_armor, HARMS, dice=True),
                "weapon": _AtTheWeapon(Do(_rust_weapon, HARMS)),
            }
        ),
    ),
    Repeats(),
)


def _shatter_weapon(impact: Impact, it: Profile) -> None:
    _destroy(impact, it, [each.name for each in _mundane_weapons(impact.fight, it)])


def _shatter_shield(impact: Impact, it: Profile) -> None:
    _destroy(impact, it, [SHIELD] * (has_shield(it) and not wears_magic(it, "shield")))


Entry(
    "shatter",
    If(
        crystalline,
        Save(Harm("1d6/level (max 10d6) sonic"), save="Fortitude half"),
        otherwise=Save(
            Choice({"weapon": Do(_shatter_weapon, HARMS), "shield": Do(_shatter_shield, HARMS)})
        ),
    ),
    unaffected={"it is not aimed at": lambda impact, it: not impact.aim.targets},
    or_target=True,
    left="Any other object of up to 10 lb a level, or the brittle things in a 5-ft spread.",
)
