"""Heads and tentacles that can be severed, volleys of spikes, and rocks."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import cycle, islice
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.engine.rolling import Result
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.history import Entry
from tracker.model.record import Id
from tracker.model.weapon import Routine, Swing, Weapon
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.bonuses import WAIVES, dex_denied
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.full_attack import give_swings, swings_left
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.opposed_rolls import add_leverage, improved, opposed_attack, plain_attack
from tracker.rules.attacks.resolve import (
    DEFLECTS,
    RESOLVED,
    Outcome,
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
    until_next_turn,
)
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.status import STATUS
from tracker.rules.creature.weapons import UNUSABLE, unarmed_strike
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Damage, Defence, deal, kill
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.movement.moves import of_the_actor
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Deed, spend, turn_of
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import Forecast
from tracker.srd.abilities.printed import (
    Acts,
    Printed,
    ability,
    expected,
    for_the_turn,
    is_one_of,
    natural_weapon,
    power,
)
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
SPIKES = ability(
    "Spikes", "Looses a volley as a standard action, with no penalty for range.", "times", "range"
)
ROCK_CATCHING = ability(
    "Rock catching", "Once a round, a Reflex save catches a rock that would hit it, if it is ready."
)
ability("Rock throwing", "Its rocks are among its attacks, with their +1.", standing="included")

_STUMP, _SEARED, _GROWN = "stump", "seared stump", "extra head"
_SEARS, _SPREAD = 5, 30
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
def _the_other_heads(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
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
    """Each 5 points sear one. Cold does for a hydra that fire cannot harm."""
    sears = {"acid", "cold" if immunity(profile(fight, id), "fire") else "fire"}
    _sear(fight, id, sum(part.amount for part in blow.parts if sears.intersection(part.traits)))


def _sear(fight: Fight, id: Id, damage: int) -> None:
    stumps = effects_named(fight, id, _STUMP)[: damage // _SEARS]
    for stump in stumps:
        fight.put(replace(stump, name=_SEARED, ends=None))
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
        _sear(fight, id, sum(p.amount for p in parts if {"fire", "acid"}.intersection(p.traits)))
    else:
        add_effect(fight, Effect(on=id, name=f"severed {part}"))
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


def _is_a_spike(fight: Fight, deed: Deed) -> bool:
    return isinstance(deed, AttackDeed) and is_one_of(deed.planned(fight).weapon.name, ["spike"])


@SPIKES.on(FORBIDS, of_the_actor)
def _limits_of_a_volley(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if lacks_figures(has) or not (isinstance(deed, AttackDeed) and _is_a_spike(fight, deed)):
        return
    it, foe, figures = profile(fight, deed.actor), profile(fight, deed.target), figures_of(has)
    turn = turn_of(fight, it.id)
    if distance(it, foe) > figures.range:
        yield f"{it}’s spikes carry {figures.range} ft."
    if has.per_day and not turn.attacks and it.creature.used.count(has.key) >= has.per_day:
        yield f"{it} has no spikes left today."
    others = (profile(fight, id) for _, id in turn.hits if fight.exists(id))
    if any(distance(foe, other) > _SPREAD for other in others):
        yield f"A volley’s targets must be within {_SPREAD} ft of each other."


@SPIKES.on(RESOLVED, of_attacker)
def _the_rest_of_the_volley(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    id, spike, turn = attack.attacker, attack.weapon, turn_of(fight, attack.attacker)
    if is_one_of(spike.name, ["spike"]) and turn.attacks == 1 and not turn.swings_paid:
        give_swings(fight, id, (Swing(spike.name, spike.bonus),) * (figures_of(has).times - 1))
        fight.update(id, used=(*fight.creature(id).used, has.key))


@SPIKES.on(WAIVES, of_attacker)
def _no_increments(has: Has, fight: Fight, attack: Attack, hindrance: str) -> str:
    return has.title if hindrance == "range" and is_one_of(attack.weapon.name, ["spike"]) else ""


@power(SPIKES)
def _volley(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)

    def loose(spike: Weapon, impact: Impact, it: Profile) -> None:
        fight = impact.fight
        for id in islice(cycle(impact.aim.targets), figures.times):
            if fight.exists(id) and not profile(fight, id).dead:
                strike(fight, plain_attack(it.id, id, spike))

    for spike in (each for each in it.weapons if is_one_of(each.name, ["spike"])):
        each_hit = spike.damage.average if spike.damage else 0
        does = Does(Acts(partial(loose, spike), Forecast(damage=each_hit * figures.times / 2)))
        yield Usable(does, aimed="creatures", feet=figures.range, hostile=True, provokes=True)


@ROCK_CATCHING.on(DEFLECTS, of_target)
def _catch(has: Has, fight: Fight, attack: Attack, result: Result) -> str:
    """A Large thrower's rock is DC 15, and each size more is 5 more."""
    it, thrower = profile(fight, attack.target), profile(fight, attack.attacker)
    ready = not (it.unable or dex_denied(fight, attack) or effects_named(fight, it.id, has.key))
    if not (ready and is_one_of(attack.weapon.name, ("rock", "boulder"))):
        return ""
    add_effect(fight, Effect(on=it.id, name=has.key, quiet=True, until=until_next_turn(it.id)))
    dc = difficulty(10 + 5 * min(3, max(1, thrower.size_rank)) + attack.weapon.enhancement)
    peril = Peril("a rock", "ref", dc, modifiers=(Modifier(has.amount, has.title),))
    return "it is caught" if resists(fight, it.id, peril) else ""


JETS = ability(
    "Jets",
    "Its heads breathe together, for this damage from each that it has now.",
    "harm",
    "dc",
    "feet",
    left="The jets are 10 feet wide: add those beside the line.",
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
    return Usable(does, aimed="area", template=Template("line", figures.feet), hostile=True)
