"""Creatures inside others: swallowed whole, or engulfed."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import SIZES
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.bonuses import MODIFIERS, dex_denied
from tracker.rules.attacks.full_attack import swings_left
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import STRUCK, AttackOutcome, strike, touch
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.armor import armor_terms
from tracker.rules.creature.checks import grapple_bonus, opposed, skill_bonus
from tracker.rules.creature.effects import EFFECT_ENDED, bonus, end_effect, end_openly, knock_down
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Defence, deal
from tracker.rules.harm.saves import IMMUNE, Peril, roll_saves
from tracker.rules.movement.falling import fall
from tracker.rules.space.carrying import carry, passengers, set_down
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor, spend, turn_of
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do
from tracker.srd.abilities.blood_drain import MOUTHS
from tracker.srd.abilities.kit.blows import fits, in_its_grip, maul, natural_weapon
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import (
    Acts,
    Printed,
    aimed_square,
    expected,
    for_the_turn,
    peril_from,
    printed_in,
)
from tracker.srd.abilities.trampling import in_its_path, run_over
from tracker.srd.special_attacks.grapple.holds import (
    GRAPPLE,
    automatic_hit,
    draw_in,
    partners,
    step_clear,
    take_hold,
)
from tracker.srd.special_attacks.grapple.starting import wins_check

INSIDE, ENCLOSED = "inside another", "enclosed"
"""The flags of an effect that lasts while its source carries it, and of one that also hides it."""
_MOUTHS_TO_ENGULF = 3
_ROOM_FOR = 2
"""How many of the largest size fit. Four of a size take the room of one that is larger."""

SWALLOW_WHOLE = ability(
    "Swallow whole",
    "Swallows a foe that it held as its turn began, and digests it each round. The foe can cut "
    "its way out with a light blade, or `escape` back into the mouth.",
    "harm",
    "ac",
    "hp",
    bodily=True,
)
ENGULF = ability(
    "Engulf",
    "With a DC, it moves over creatures and takes in those who fail a Reflex save. With none, it "
    "wraps one in a grapple, bites it at +4, and shares the damage of attacks with it. With an "
    "`attack +4`, it takes in a foe that three mouths hold, and doubles its bites.",
    bodily=True,
)


def is_carried(impact: Impact, it: Profile) -> bool:
    host = impact.caster
    return bool(host and not host.dead and it.creature.carried_by == host.id)


def _wins_free(impact: Impact, it: Profile, artist: bool) -> bool:
    fight, host = impact.fight, impact.roller

    def own_check() -> Breakdown:
        now = profile(fight, it.id)
        return skill_bonus(now, "escape artist") if artist else grapple_bonus(now)

    theirs = host, lambda: grapple_bonus(profile(fight, host))
    return opposed(fight, "escape", (it.id, own_check), theirs) >= 0


def _climbs_to_the_mouth(impact: Impact, it: Profile, artist: bool) -> bool:
    if won := _wins_free(impact, it, artist):
        take_hold(impact.fight, impact.roller, it.id)
    return won


SWALLOWED, ENGULFED = (
    Lasting(
        name,
        "grappling",
        flags=(INSIDE, ENCLOSED),
        escape=Escape(cost=Cost.STANDARD, attempt=attempt),
        holds=is_carried,
    )
    for name, attempt in (("swallowed", _climbs_to_the_mouth), ("engulfed", _wins_free))
)


def take_inside(impact: Impact, it: Profile, lasting: Lasting) -> None:
    carry(impact.fight, impact.roller, it.id)
    for link in GRAPPLE.links(impact.fight, it.id):
        impact.fight.remove(link.id)
    lasting.apply(impact, [it.id])
    impact.fight.settle()


def those_inside(fight: Fight, id: Id, lasting: Lasting) -> list[Profile]:
    carried = (profile(fight, each.id) for each in passengers(fight, id))
    return [each for each in carried if lasting.effects_on(each) and not each.dead]


@EFFECT_ENDED.add
def _come_out(fight: Fight, effect: Effect) -> None:
    if INSIDE in effect.flags and fight.exists(effect.on):
        set_down(fight, effect.on)
        if fight.creature(effect.on).height and not profile(fight, effect.on).fly_speed:
            fall(fight, effect.on)
        if not partners(fight, effect.on):
            step_clear(fight, effect.on)


def _bulk(it: Profile) -> float:
    return 4.0 ** SIZES.index(it.size)


@power(SWALLOW_WHOLE)
def _swallow_whole(has: Has, it: Profile) -> Usable:
    up_to = figures_of(has).up_to

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        prey = profile(fight, use.targets[0])
        just_seized = any(id == prey.id for _, id in turn_of(fight, it.id).hits)
        if prey.id not in partners(fight, it.id) or just_seized:
            yield f"{it} can swallow only a foe that it held as its turn began."
        room = _ROOM_FOR * 4.0 ** (SIZES.index(up_to) if up_to else SIZES.index(it.size) - 1)
        for size in (size for size in SIZES if f"room for 2 {size}" in figures_of(has).words):
            room = _ROOM_FOR * 4.0 ** SIZES.index(size)
        inside = those_inside(fight, it.id, SWALLOWED)
        if not fits(it, prey, up_to):
            yield f"{prey} is too large for {it} to swallow."
        elif inside and sum(map(_bulk, [prey, *inside])) > room:
            yield f"{it} has no room inside for {prey}."

    does = Printed(has, Do(_swallow, expected(has)._replace(harm=1)))
    return Usable(does, aimed="creature", hostile=True, hindrances=hindrances)


def _swallow(impact: Impact, prey: Profile) -> None:
    fight, it = impact.fight, profile(impact.fight, impact.roller)
    if not wins_check(fight, "grapple", it.id, prey.id):
        return
    fight.log("{} swallows {}.", it.creature, prey.creature)
    take_inside(impact, prey, SWALLOWED)
    if bite := natural_weapon(it, "bite"):
        automatic_hit(fight, it.id, prey.id, replace(bite, riders=()))


@SWALLOW_WHOLE.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _digest(has: Has, fight: Fight, id: Id) -> None:
    it, figures = profile(fight, id), figures_of(has)
    victims = [each.id for each in those_inside(fight, id, SWALLOWED)]
    for victim in victims:
        maul(fight, it, victim, "gullet", figures.harm)
    if figures.condition and figures.dc:
        numbing = Save(Gives(figures.condition, str(figures.lasts or "1 round")))
        Printed(has, numbing).befall(fight, it, victims)


def _from_within(fight: Fight, attack: Attack, *_: object) -> list[Has]:
    it = profile(fight, attack.attacker)
    return it.features if it.creature.carried_by == attack.target else []


@SWALLOWED.on(MODIFIERS, _from_within)
def _gullet(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if has.effect and not attack.touch:
        outside = armor_terms(profile(fight, attack.target), (), denied=dex_denied(fight, attack))
        ac = printed_in(impact_of(fight, has.effect)).ac
        yield Modifier(ac - stack("AC", outside).total, "from inside", stat="ac")


@SWALLOWED.on(STRUCK, _from_within)
def _cut_out(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    effect = fight.get(Effect, has.effect.id) if has.effect else None
    if effect and {"slashing", "piercing"}.intersection(attack.weapon.traits):
        effect = fight.put(replace(effect, amount=effect.amount + outcome.damage))
        if effect.amount >= printed_in(impact_of(fight, effect)).hp:
            fight.log("{} cuts a way out.", fight.creature(effect.on))
            end_openly(fight, effect)


def _apart(one: Profile, other: Profile) -> Profile | None:
    """Whichever of two is shut away from the other."""
    for it, outsider in (one, other), (other, one):
        hosts = outsider.id, outsider.creature.carried_by
        if ENCLOSED in it.flags and it.creature.carried_by not in hosts:
            return it
    return None


@FORBIDS.add
def _shut_in(fight: Fight, deed: Deed) -> Iterator[str]:
    if not isinstance(deed, AttackDeed):
        return
    it = profile(fight, deed.actor)
    if shut := _apart(it, profile(fight, deed.target)):
        yield f"{shut} is {shut.flags[ENCLOSED]}, so has total cover."
    elif ENCLOSED in it.flags:
        weapon = deed.planned(fight).weapon
        if weapon.ranged or weapon.grip in ("one-handed", "two-handed"):
            yield f"{it} is {it.flags[ENCLOSED]}, so cannot use a {weapon.name}."


def _shut_away(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    outside = fight.exists(peril.source) and peril.source != id
    return has.title if outside and _apart(profile(fight, id), profile(fight, peril.source)) else ""


for _lasting in (SWALLOWED, ENGULFED):
    _lasting.on(IMMUNE, own)(_shut_away)

WRAPPED = Lasting("wrapped", holds=in_its_grip)


@power(ENGULF)
def _engulf(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    if figures.attack:
        return _drag_under(has, it)
    if figures.dc:
        does = Printed(has, Acts(lambda impact, it: _flow_over(has, impact, it), HARMS))
        return Usable(does, aimed="square", hostile=True, hindrances=in_its_path(has, it.speed))

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if not fits(it, prey := profile(fight, use.targets[0]), figures.up_to):
            yield f"{prey} is too large for {it} to engulf."

    does, feet = Printed(has, Do(_wrap, HARMS)), max(it.reach, FEET_PER_SQUARE)
    return Usable(does, aimed="creature", feet=feet, hostile=True, hindrances=hindrances)


def _drag_under(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        prey = profile(fight, use.targets[0])
        if sum(each.amount for each in MOUTHS.effects_on(prey)) < _MOUTHS_TO_ENGULF:
            yield f"{it} needs {_MOUTHS_TO_ENGULF} mouths on {prey}."
        if not fits(it, prey, figures_of(has).up_to):
            yield f"{prey} is too large for {it} to engulf."

    def bury(impact: Impact, prey: Profile) -> None:
        for mouths in MOUTHS.effects_on(prey):
            end_effect(impact.fight, mouths)
        knock_down(impact.fight, prey.id)
        take_inside(impact, prey, ENGULFED)

    does = Printed(has, Save(Do(bury, HARMS)))
    return Usable(does, aimed="creature", hostile=True, hindrances=hindrances)


@ENGULF.on(TURN_BEGINS, own, TurnStart.STANCES)
def _twice_the_mouths(has: Has, fight: Fight, id: Id) -> None:
    if (edge := figures_of(has).attack) and those_inside(fight, id, ENGULFED):
        swings = swings_left(fight, profile(fight, id))
        spend(fight, id, swings=tuple(each for each in swings if each.weapon == "bite") * 2)
        for_the_turn(fight, id, "feeding", modifiers=(bonus("melee attack", edge),))


@ENGULFED.on(FORBIDS, of_actor)
def _smothered(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, AttackDeed) and has.effect:
        buried = printed_in(impact_of(fight, has.effect)).attack
        yield from [f"{fight.creature(deed.actor)} cannot attack from within."] * bool(buried)


def _flow_over(has: Has, impact: Impact, it: Profile) -> None:
    fight = impact.fight
    wary, open_to_it = run_over(fight, it, has, aimed_square(impact), "flows")
    open_to_it += [id for id in wary if profile(fight, id).helpless]
    saves = roll_saves(
        fight, [id for id in wary if id not in open_to_it], peril_from(fight, it, has)
    )
    for id in filter(fight.exists, dict.fromkeys([*open_to_it, *saves])):
        if saves.get(id):
            step_clear(fight, id)
        else:
            engulf(impact, profile(fight, id))


def engulf(impact: Impact, prey: Profile) -> None:
    take_inside(impact, prey, ENGULFED)
    _dissolve(impact.fight, profile(impact.fight, impact.roller), prey.id)


def _dissolve(fight: Fight, it: Profile, id: Id) -> None:
    """Whatever its slam brings, without the blow."""
    if (slam := natural_weapon(it, "slam")) and it.type == "ooze":
        automatic_hit(fight, it.id, id, replace(slam, damage=None))


@ENGULF.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _go_on_dissolving(has: Has, fight: Fight, id: Id) -> None:
    for victim in those_inside(fight, id, ENGULFED):
        _dissolve(fight, profile(fight, id), victim.id)


def _wrap(impact: Impact, prey: Profile) -> None:
    fight, it = impact.fight, profile(impact.fight, impact.roller)
    hands = touch_attack(it)
    held = prey.id in partners(fight, it.id)
    if not (held or touch(fight, plain_attack(it.id, prey.id, hands), "grabs at")):
        return
    if wins_check(fight, "grapple", it.id, prey.id):
        if not held:
            draw_in(fight, it.id, prey.id)
            take_hold(fight, it.id, prey.id)
        WRAPPED.apply(impact, [prey.id])
        if bite := natural_weapon(it, "bite"):
            strike(fight, plain_attack(it.id, prey.id, bite))


@WRAPPED.on(MODIFIERS, of_target)
def _easy_to_bite(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if has.effect and has.effect.source == attack.attacker and attack.weapon.name == "bite":
        yield Modifier(4, "its foe is engulfed", stat="attack")
        yield Modifier(4, "engulf: no penalty for grappling", stat="attack")


@ENGULF.on(INCOMING, own, Defence.SHARING)
def _share_the_blow(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    wrapped = (each for each in partners(fight, id) if WRAPPED.effects_on(profile(fight, each)))
    victim = next(wrapped, "")
    if victim and blow.source != victim and any(part.weapon for part in blow.parts):
        blow.scale(0.5, "half goes to its victim", bool)
        deal(fight, victim, list(blow.parts), source=blow.source)


ONLY_WITH = INSIDE, ENCLOSED
