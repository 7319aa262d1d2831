"""Starting or joining a grapple, and hurting a foe that is held."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.reaction import Event, Reaction
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.history import Entry
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.model.sheet import SIZES
from tracker.model.weapon import Rider, Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.full_attack import iteratives
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.opposed_rolls import plain_attack, reasons_not_to_wrestle, without_weapon
from tracker.rules.attacks.resolve import AttackOutcome, finish, strike, touch
from tracker.rules.attacks.riders import leave_to_gm, on_hit, rolled
from tracker.rules.casting.zone_forces import resisting_grapple
from tracker.rules.casting.zone_steps import SILENCED
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.checks import grapple_bonus, opposed
from tracker.rules.creature.conditions import FREE_MOVEMENT, Flag
from tracker.rules.creature.effects import add_effect, bonus
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.creature.weapons import unarmed_strike
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.movement.routes import Going
from tracker.rules.movement.walking import Walk, walk_along
from tracker.rules.turns.economy import turn_of
from tracker.srd.special_attacks.grapple.holds import (
    GRABBED,
    HELD,
    WON_CHECK,
    automatic_hit,
    draw_in,
    holds_on,
    partners,
    restrain,
    take_hold,
)

IMPROVED_GRAPPLE = Feature(
    "Improved Grapple",
    "+4 on grapple checks, and starting a grapple does not provoke.",
    kind="feat",
    modifiers=lambda _: [bonus("grapple", 4)],
    needs=(score("dex", 13),),
)
GRABS = "grabs"
"""The flag of a creature whose hits can start a grapple."""
IMPROVED_GRAB = Feature(
    "Improved grab",
    "A hit on a smaller creature, or one `up to` a size, can start a grapple without provoking.",
    kind="ability",
    bodily=True,
    also=("grab",),
    flags=(GRABS,),
)
CONSTRICT = Feature(
    "Constrict", "Each grapple check that it wins deals damage.", kind="ability", bodily=True
)
ATTACH = Feature(
    "Attach",
    "A hit takes hold with no check. It then has no Dexterity bonus.",
    kind="ability",
    bodily=True,
)


def later_attack(attack: Attack) -> Modifier:
    return Modifier(min(0, attack.place), "place in the full attack")


def wins_check(fight: Fight, purpose: str, id: Id, foe: Id, *extra: Modifier) -> bool:
    if FREE_MOVEMENT in profile(fight, foe).flags:
        fight.log("{} cannot be held.", fight.creature(foe))
        return False
    mine = id, lambda: grapple_bonus(profile(fight, id), *extra)
    return opposed(fight, purpose, mine, (foe, lambda: resisting_grapple(profile(fight, foe)))) >= 0


def reasons_against_another_check(fight: Fight, it: Profile) -> Iterator[str]:
    """Grapple checks come by base attack bonus, however many claws a creature has."""
    if partners(fight, it.id) and turn_of(fight, it.id).attacks >= len(iteratives(it.bab)):
        yield f"{it}’s base attack bonus gives it no more grapple checks this turn."


def _coils(has: Has) -> Weapon | None:
    """`constrict 2d6+4 plus 2d6 acid` as a weapon."""
    if not (hurts := figures_of(has).harm):
        return None
    riders = tuple(Rider(each.kind, each.dice, each.kind) for each in hurts[1:])
    crush = ("bludgeoning",)
    return Weapon("constrict", 0, hurts[0].dice, grip="natural", traits=crush, riders=riders)


def _squeeze(
    fight: Fight, id: Id, foe: Id, weapon: Weapon | None, limb: str = ""
) -> AttackOutcome | None:
    """The damage of a won check, and of constriction by a `limb`, if it has several kinds."""
    it = profile(fight, id)
    weapons = [replace(weapon, riders=())] if weapon else []
    ways = [has for has in it.features if has.feature is CONSTRICT]
    limb = limb or (weapon.name if weapon else "")
    has = min(ways, key=lambda has: not is_one_of(limb, figures_of(has).on), default=None)
    if has and (coils := _coils(has)):
        weapons.append(coils)
    elif has:
        leave_to_gm(fight, it.id, "constriction, whose damage is not given")
    outcomes = [automatic_hit(fight, id, foe, each) for each in weapons]
    if foe in partners(fight, id):
        _choke(fight, id, foe)
    WON_CHECK(fight, id, foe)
    return AttackOutcome(True, damage=sum(each.damage for each in outcomes)) if outcomes else None


def _choke(fight: Fight, id: Id, foe: Id) -> None:
    """Coils with a save give their condition for as long as they hold, and its duration more."""
    has = profile(fight, id).having(CONSTRICT)
    if not (has and has.dc and (condition := figures_of(has).condition)):
        return
    peril, lasts = (
        Peril("constriction", "fort", difficulty(has.dc), source=id),
        figures_of(has).lasts,
    )
    if not (holds_on(profile(fight, foe), id, condition) or resists(fight, foe, peril)):
        rounds = rolled(fight, "", "duration", lasts.dice) * lasts.rounds_each if lasts else 0
        fight.log("{} is {} in the coils.", fight.creature(foe), condition)
        restrain(fight, foe, id, condition, amount=rounds)


class Grapple(AttackDeed, frozen=True, kw_only=True):
    """Grab a foe with a touch attack, then win a grapple check to hold it and enter its space.

    It provokes from the foe, and damage from that attack spoils it. The hold deals unarmed damage.
    Joining a grapple needs only the check. Against a foe that you already hold, a won check deals
    damage again. The check is base attack bonus, Strength and 4 for each size; Improved Grapple
    adds 4 and provokes nothing.
    """

    verb = "grapple"
    title = "Grapple"
    menu = "Maneuver"
    stands_in = True

    def adapted(self, fight: Fight, attack: Attack) -> Attack:
        return without_weapon(profile(fight, self.actor), attack)

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        it, foe = profile(fight, self.actor), profile(fight, self.target)
        if foe.id not in partners(fight, it.id):
            yield from reasons_not_to_wrestle(it, foe, self.verb)
        yield from reasons_against_another_check(fight, it)

    def deliver(self, fight: Fight, attack: Attack) -> AttackOutcome | None:
        it = profile(fight, self.actor)
        holding = self.target in partners(fight, it.id)
        if not partners(fight, self.target) and not self._grabs(fight, attack):
            return None
        won = wins_check(fight, "grapple", it.id, attack.target, later_attack(attack))
        hands = attack.weapon if attack.weapon.grip == "natural" else unarmed_strike(it)
        outcome = _squeeze(fight, it.id, attack.target, hands) if won else None
        finish(fight, attack)
        if won and not holding and _moves_in(fight, it.id, attack.target):
            take_hold(fight, it.id, attack.target)
            if attack.target in partners(fight, it.id):
                _choke(fight, it.id, attack.target)
        return outcome

    def _grabs(self, fight: Fight, attack: Attack) -> bool:
        it = profile(fight, self.actor)
        trained = it.having(IMPROVED_GRAPPLE) or it.having(IMPROVED_GRAB)
        if not trained and provoke(fight, it.id, "tries a grapple", [self.target]).foiled:
            fight.log("{}’s grapple is spoiled.", it.creature)
            return False
        return touch(fight, attack, "grabs at")


def _moves_in(fight: Fight, id: Id, target: Id) -> bool:
    """It provokes from others. False when there is no hold to keep after all."""
    it, foe = profile(fight, id), profile(fight, target)
    if foe.dead or foe.is_("unconscious"):
        return False
    mark = fight.mark()
    draw_in(fight, id, target)
    goal = profile(fight, id).space.corner
    fight.roll_back(mark)
    squares, inside = Going(fight, it).straight([goal]), (target, *partners(fight, target))
    walk = Walk(id, squares, "closes", counted=False, spared_by=inside, may_pass=lambda _: True)
    return (not squares or walk_along(fight, walk)) and not profile(fight, id).helpless


class Seized(Event):
    """A hit by an attack that has improved grab."""

    attacker: Id
    target: Id
    weapon: str = ""

    def headline(self, fight: Fight) -> Entry:
        return fight.entry("{} has hit {}", *map(fight.creature, (self.attacker, self.target)))


@on_hit(IMPROVED_GRAB)
def _after_a_hit(fight: Fight, attack: Attack, _: Rider) -> None:
    has, hit = profile(fight, attack.attacker).having(IMPROVED_GRAB), attack.weapon.name
    both = has and "both" in figures_of(has).words
    if not both or turn_of(fight, attack.attacker).hits.count((hit, attack.target)) > 1:
        fight.react(Seized(attack.attacker, attack.target, hit))


@on_hit(ATTACH)
def _latch_on(fight: Fight, attack: Attack, _: Rider) -> None:
    """A stirge holds on with no check, whatever the size of its prey."""
    id, target = attack.attacker, attack.target
    if target not in partners(fight, id) and not profile(fight, target).is_("unconscious"):
        draw_in(fight, id, target)
        take_hold(fight, id, target)
        if target in partners(fight, id):
            flags = HELD, Flag.NO_DEX
            add_effect(fight, Effect(on=id, name="attached", source=target, flags=flags))


class ImprovedGrab(Reaction[Seized]):
    """After a hit on a smaller creature, make a grapple check to hold it and pull it in.

    It needs no touch attack, provokes nothing, and deals no more damage unless you constrict.
    """

    verb = "grab"
    title = "Improved grab"
    cost = "free"
    effect = "grapple without provoking"
    events = (Seized,)
    foes = "always"

    def offers(self, fight: Fight, event: Seized) -> Iterator[Offer]:
        if not (fight.exists(event.attacker) and fight.exists(event.target)):
            return
        it, foe = profile(fight, event.attacker), profile(fight, event.target)
        busy = foe.id in partners(fight, it.id) or not _has_room_for(fight, it, foe)
        free = not (it.unable or busy or foe.is_("unconscious"))
        has = it.having(IMPROVED_GRAB)
        up_to = figures_of(has).up_to if has else None
        fits = (
            SIZES.index(foe.size) <= SIZES.index(up_to) if up_to else foe.size_rank < it.size_rank
        )
        solid = not any(each.swarm or each.is_("incorporeal") for each in (it, foe))
        if free and fits and solid and not (foe.dead or foe.creature.carried_by == it.id):
            yield Offer(it.id, self.verb)

    def take(self, fight: Fight, event: Seized, offer: Offer) -> None:
        if wins_check(fight, "grapple", event.attacker, event.target, _clawing(fight, event)):
            draw_in(fight, event.target, event.attacker)
            take_hold(fight, event.attacker, event.target)
            _squeeze(fight, event.attacker, event.target, None, event.weapon)
            GRABBED(fight, event.attacker, event.target)


def _has_room_for(fight: Fight, it: Profile, foe: Profile) -> bool:
    """One that constricts `several` can hold any number that are two sizes smaller."""
    coils = it.having(CONSTRICT)
    if coils and "several" in figures_of(coils).words and it.is_("grappling"):
        held = (profile(fight, id) for id in partners(fight, it.id))
        return all(each.size_rank <= it.size_rank - 2 for each in (foe, *held))
    return not it.is_("grappling")


def _clawing(fight: Fight, event: Seized) -> Modifier:
    """`more with each claw` is +2 for each that has hit the foe this turn."""
    has = profile(fight, event.attacker).having(IMPROVED_GRAB)
    hits = turn_of(fight, event.attacker).hits
    claws = sum(is_one_of(name, ["claw"]) and foe == event.target for name, foe in hits)
    counts = has is not None and "more with each claw" in figures_of(has).words
    return Modifier(2 * claws * counts, "claws that have hit")


@IMPROVED_GRAB.on(GRABBED, own)
def _follow_up(has: Has, fight: Fight, id: Id, foe: Id) -> None:
    """`bites` deals its bite's damage at once, `tries a bite` rolls it, and `chokes` silences."""
    words, it = figures_of(has).words, profile(fight, id)
    bite = next((each for each in it.weapons if each.name == "bite"), None)
    bitten = turn_of(fight, id).hits[-1:] == (("bite", foe),)
    if bite and "bites" in words and not bitten:
        automatic_hit(fight, id, foe, replace(bite, riders=()))
    if bite and "tries a bite" in words:
        attack = plain_attack(id, foe, bite)
        attack.modifiers.append(Modifier(4 + 5 * bite.secondary, "its foe is held", stat="attack"))
        strike(fight, attack)
    if "chokes" in words and foe in partners(fight, id):
        add_effect(fight, Effect(on=foe, name="choked", source=id, flags=(HELD, SILENCED)))
