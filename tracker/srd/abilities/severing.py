"""A hydra's heads and a kraken's arms, which can be cut off."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.history import Entry
from tracker.model.record import Id
from tracker.model.weapon import Routine, Swing
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.full_attack import give_swings, swings_left
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.opposed_rolls import add_leverage, improved, opposed_attack, plain_attack
from tracker.rules.attacks.resolve import (
    RESOLVED,
    AttackOutcome,
    finish,
    interrupted,
    roll_damage,
    strike,
)
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.effects import (
    RAN_OUT,
    add_effect,
    after_rounds,
    bonus,
    effects_named,
    end_effects,
)
from tracker.rules.creature.holders import holders
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.status import STATUS
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.creature.weapons import UNUSABLE, unarmed_strike
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Damage, Defence, deal, kill
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.turns.economy import spend
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.srd.abilities.kit.blows import natural_weapon
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import Acts, Printed, expected, for_the_turn
from tracker.srd.natures import MAIMED
from tracker.srd.special_attacks.grapple.holds import GRAPPLE
from tracker.srd.special_attacks.sunder import IMPROVED_SUNDER

HEADS = ability(
    "Heads",
    "Bites with every head, even after a move or a charge. A head that is cut off with `sever` "
    "comes back as two in 1d4 rounds, unless 5 points of fire or acid sear the stump.",
    "times",
)
LIMBS = ability(
    "Limbs",
    "`sever` cuts off one of these, which costs it an attack and half the limb’s hit points.",
    "hp",
    "on",
)

_STUMP, _SEARED, _GROWN = "stump", "seared stump", "extra head"
_SEARS = 5
_REGROWTH = Dice(1, 4)


def _count(fight: Fight, id: Id, name: str) -> int:
    return len(effects_named(fight, id, name))


def heads_of(fight: Fight, id: Id, has: Has) -> int:
    lost = _count(fight, id, _STUMP) + _count(fight, id, _SEARED)
    return max(0, figures_of(has).times + _count(fight, id, _GROWN) - lost)


def _bites(fight: Fight, id: Id, has: Has) -> Routine:
    bite = natural_weapon(profile(fight, id), "bite")
    return (Swing(bite.name, bite.bonus),) * heads_of(fight, id, has) if bite else ()


@HEADS.on(TURN_BEGINS, own, TurnStart.HEALING)
def _every_head(has: Has, fight: Fight, id: Id) -> None:
    if not lacks_figures(has):
        spend(fight, id, swings=_bites(fight, id, has), swings_paid=True)


@HEADS.on(RESOLVED, of_attacker)
def _the_other_heads(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    """After a charge each is an `attack` of its own. An attack of opportunity has them all."""
    id, rest = attack.attacker, _bites(fight, attack.attacker, has)[1:]
    if attack.charge:
        give_swings(fight, id, rest, made=1)
        for_the_turn(fight, id, "charging", modifiers=(bonus("melee attack", 2),))
    for _ in rest if attack.opportunity else ():
        if fight.exists(attack.target) and not profile(fight, attack.target).dead:
            strike(fight, plain_attack(id, attack.target, attack.weapon))


@HEADS.on(UNUSABLE, own)
def _headless(has: Has, fight: Fight, id: Id, weapon: str) -> str:
    return "gone" if figures_of(has).times and not heads_of(fight, id, has) else ""


@HEADS.on(INCOMING, own, Defence.SHARING)
def _sear_stumps(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    _sear(fight, id, blow.parts)


def _sear(fight: Fight, id: Id, parts: Iterable[Damage]) -> None:
    """Each 5 points sear one stump. Cold does for a hydra that fire cannot harm."""
    sears = {"acid", "cold" if immunity(profile(fight, id), "fire") else "fire"}
    damage = sum(part.amount for part in parts if sears.intersection(part.traits))
    stumps = effects_named(fight, id, _STUMP)[: damage // _SEARS]
    for stump in stumps:
        fight.put(replace(stump, name=_SEARED, flags=(MAIMED,), ends=None))
        fight.log("A stump of {} is seared.", fight.creature(id))
    has = profile(fight, id).having(HEADS)
    if stumps and has and not (heads_of(fight, id, has) or _count(fight, id, _STUMP)):
        kill(fight, id)


@RAN_OUT.add
def _regrow(fight: Fight, effect: Effect) -> None:
    has = (
        effect.name == _STUMP
        and fight.exists(effect.on)
        and profile(fight, effect.on).having(HEADS)
    )
    if has and not profile(fight, effect.on).dead:
        if heads_of(fight, effect.on, has) < 2 * figures_of(has).times:
            add_effect(fight, Effect(on=effect.on, name=_GROWN, quiet=True))
        heads = heads_of(fight, effect.on, has)
        fight.log("{} grows new heads, and has {}.", fight.creature(effect.on), heads)


@HEADS.on(STATUS, own)
def _how_many(has: Has, fight: Fight, id: Id) -> Iterator[Entry]:
    if (heads := heads_of(fight, id, has)) != figures_of(has).times:
        yield fight.entry("{} heads", heads)


def _parts_of(it: Profile) -> dict[str, int]:
    """What can be severed, with its hit points."""
    parts = {}
    for has in (each for each in it.features if not lacks_figures(each)):
        if has.feature is HEADS:
            parts["head"] = it.max_hp // figures_of(has).times
        elif has.feature is LIMBS:
            parts[figures_of(has).on[0]] = figures_of(has).hp
    return parts


def _parts(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return list(_parts_of(profile(fight, inputs["target"])))


class Sever(AttackDeed, frozen=True, kw_only=True):
    """Sunder a hydra's head or a kraken's arm, with a slashing weapon.

    It provokes, except with Improved Sunder, and needs an opposed attack roll. The damage adds up
    until the part comes off, and the body then loses half of the part's hit points.
    """

    verb = "sever"
    title = "Sever"
    menu = "Maneuver"

    part: Annotated[str, Suggest(_parts, closed=True)] = ""

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(it.id != actor for each in (HEADS, LIMBS) for it, _ in holders(fight, each))

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        if not _parts_of(foe := profile(fight, self.target)):
            raise Refused(f"{foe} has nothing that can be severed.")
        if "slashing" not in attack.weapon.traits:
            yield f"Severing needs a slashing weapon, not a {attack.weapon.name}."

    def deliver(self, fight: Fight, attack: Attack) -> None:
        it = profile(fight, self.actor)
        if not it.having(IMPROVED_SUNDER):
            provoke(fight, it.id, "tries a sunder", [self.target])
        if interrupted(fight, it, attack):
            return
        foe = profile(fight, self.target)
        part = self.part or next(iter(_parts_of(foe)))
        defence = plain_attack(foe.id, it.id, natural_weapon(foe, part) or unarmed_strike(foe))
        attack.modifiers.append(improved(it, IMPROVED_SUNDER, "attack"))
        add_leverage(fight, attack, defence)
        if opposed_attack(fight, "sunder", attack, defence, goes_on=True):
            _cut(fight, attack, part, _parts_of(foe)[part])
        finish(fight, attack)


def _cut(fight: Fight, attack: Attack, part: str, hp: int) -> None:
    parts, damage = roll_damage(fight, attack, critical=False)
    id, name = attack.target, f"wounded {part}"
    total = damage.total + sum(each.amount for each in effects_named(fight, id, name))
    end_effects(fight, id, name)
    who, verb = fight.creature(attack.attacker), "severs" if total >= hp else "cuts into"
    fight.log("{} {} one {} of {}.", who, verb, part, fight.creature(id), working=[damage])
    if total < hp:
        add_effect(fight, Effect(on=id, name=name, amount=total, secret=True))
        return
    if part == "head":
        ends = after_rounds(fight, rolled(fight, "", "regrowth", _REGROWTH))
        add_effect(fight, Effect(on=id, name=_STUMP, ends=ends, quiet=True))
        _sear(fight, id, parts)
    else:
        add_effect(fight, Effect(on=id, name=f"severed {part}", flags=(MAIMED,)))
        for link in GRAPPLE.made_by(fight, id):
            if link.target == attack.attacker:
                fight.remove(link.id)
    deal(fight, id, [Damage(hp // 2)], source=attack.attacker)


@LIMBS.on(TURN_BEGINS, own, TurnStart.HEALING)
def _fewer_limbs(has: Has, fight: Fight, id: Id) -> None:
    limbs = figures_of(has).on[:1]
    if lost := sum(_count(fight, id, f"severed {limb}") for limb in limbs):
        swings = list(swings_left(fight, profile(fight, id)))
        for swing in [each for each in swings if is_one_of(each.weapon, limbs)][:lost]:
            swings.remove(swing)
        spend(fight, id, swings=tuple(swings))


JETS = ability(
    "Jets",
    "Its heads breathe together in a line 10 feet wide, for this damage from each that it has now.",
    "harm",
    "dc",
    "feet",
)


@power(JETS)
def _jets(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)

    def breathe(impact: Impact, it: Profile) -> None:
        fight, hurt, heads = impact.fight, figures.harm[0], it.having(HEADS)
        if count := heads_of(fight, it.id, heads) if heads else 1:
            damage = (Damage(rolled(fight, it.id, has.key, hurt.dice.times(count)), (hurt.kind,)),)
            jets = Hazard(has.key, "ref", impact.origin.dc, damage, area=True, source=it.id)
            expose(fight, impact.aim.targets, jets)

    does = Printed(has, Acts(breathe, expected(has)))
    return Usable(
        does, aimed="area", template=Template("line", figures.feet, width=10), hostile=True
    )


ONLY_WITH = HEADS, LIMBS
