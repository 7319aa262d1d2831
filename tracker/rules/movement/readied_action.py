"""A readied action: what triggers it, and what taking it does to the order.

A creature that holds one simply acts off its turn, in the middle of a stop if need be.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.reaction import Event, Reaction
from tracker.errors import Objected
from tracker.model.effect import Effect, Until, flagged
from tracker.model.encounter import Clock, Turn
from tracker.model.history import Entry
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import stand_in
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.resolve import MULTIPLES, AttackDeclared
from tracker.rules.creature.effects import When, add_effect, effects_named, end_effects
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.movement.moves import Step
from tracker.rules.movement.walking import ENTERED, Arriving, LeavingSquare
from tracker.rules.space.perception import aware
from tracker.rules.space.threat import adjacent, threatens
from tracker.rules.turns.economy import ACTING, FORBIDS, Cost, Deed, acts_on_ready, turn_of
from tracker.rules.turns.order import beside, move_to
from tracker.rules.turns.rounds import TURN_ENDS, TurnEnd

READIED = "readied"
_STEP_LEFT, _STEPPED = 1, -1
"""A readied effect's `amount`."""
_SET = "set against a charge"


def waits_for(trigger: str) -> str:
    """The flag of a readied effect. Its source, if any, is the only creature that it watches."""
    return f"waits until a foe {trigger}"


class Triggered(Event):
    by: Id
    trigger: str

    def headline(self, fight: Fight) -> Entry:
        return fight.entry("{} {}", fight.creature(self.by), self.trigger)


def interrupt(fight: Fight, id: Id, trigger: str) -> None:
    """Let those who have readied against this act go first."""
    if fight.filed(Effect, flagged(waits_for(trigger))):
        fight.react(Triggered(id, trigger))


@ENTERED.during(Arriving.READIED)
def _approached(fight: Fight, id: Id) -> bool:
    interrupt(fight, id, "approaches")
    return False


Cue = Triggered | AttackDeclared | LeavingSquare


def woken(fight: Fight, event: Cue) -> Iterator[tuple[Profile, Profile]]:
    """Each creature whose trigger this is, with the foe that has set it off."""
    if isinstance(event, LeavingSquare):
        begins = event.walk.voluntary and event.to == event.walk.squares[0]
        id, trigger = event.walk.mover, "moves" if begins else ""
    else:
        id, trigger = (
            (event.by, event.trigger)
            if isinstance(event, Triggered)
            else (event.attacker, "attacks")
        )
    for effect in fight.filed(Effect, flagged(waits_for(trigger))) if fight.exists(id) else ():
        it, foe = profile(fight, effect.on), profile(fight, id)
        watched = (
            effect.source == id if effect.source else hostile(fight, it.creature, foe.creature)
        )
        able = acts_on_ready(fight, it) and not it.unable and it.creature.at and foe.creature.at
        if watched and able and not foe.helpless and aware(fight, it, foe):
            near = threatens(fight, it, foe) or adjacent(fight, it, foe)
            if near or trigger != "approaches":
                yield it, foe


def _can_attack(fight: Fight, it: Profile, foe: Profile) -> bool:
    return not any(MakeAttack(actor=it.id, target=foe.id).objections(fight))


class ReadiedAttack(Reaction[Cue]):
    """Your trigger has come: attack whoever set it off, before it goes on.

    To do anything else that you readied, choose it from your menu or type it while this is on
    offer. A spear set against a charge deals double damage.
    """

    verb = "readied"
    title = "Readied attack"
    cost = "the readied action"
    effect = "attack {target} first"
    events = (Triggered, AttackDeclared, LeavingSquare)
    rank = -2
    replaceable = True
    foes = "offer"

    def offers(self, fight: Fight, event: Cue) -> Iterator[Offer]:
        awake = woken(fight, event)
        return (Offer(it.id, self.verb, foe.id) for it, foe in awake if _can_attack(fight, it, foe))

    def take(self, fight: Fight, event: Cue, offer: Offer) -> None:
        plain = MakeAttack(actor=offer.actor, target=offer.target)
        deed = stand_in(offer.instead) if offer.instead else plain
        if reasons := list(deed.objections(fight)):
            raise Objected(" ".join(reasons))
        deed.perform(fight)


class KeepWaiting(Reaction[Cue]):
    """Your trigger has come, but you cannot attack whoever set it off.

    Choose the readied action from your menu or type it now, and it comes first. Or keep waiting.
    """

    verb = "wait"
    title = "Readied: act now, or wait"
    cost = "free"
    effect = "your trigger has come"
    events = ReadiedAttack.events
    rank = -2
    foes = "offer"

    def offers(self, fight: Fight, event: Cue) -> Iterator[Offer]:
        awake = woken(fight, event)
        return (Offer(it.id, self.verb) for it, foe in awake if not _can_attack(fight, it, foe))

    def take(self, fight: Fight, event: Cue, offer: Offer) -> None:
        fight.log("{} keeps waiting.", fight.creature(offer.actor), secret=True)


@TURN_ENDS.during(TurnEnd.UNSPENT)
def _keep_the_step(fight: Fight, id: Id) -> None:
    turn = turn_of(fight, id)
    for effect in effects_named(fight, id, READIED) if not (turn.feet or turn.stepped) else ():
        fight.put(replace(effect, amount=_STEP_LEFT))


@FORBIDS.add
def _one_step(fight: Fight, deed: Deed) -> Iterator[str]:
    it = profile(fight, deed.actor)
    for effect in effects_named(fight, it.id, READIED) if acts_on_ready(fight, it) else ():
        if isinstance(deed, Step) and effect.amount != _STEP_LEFT:
            yield f"{it} has already moved this round, so cannot take a 5-foot step."
        elif deed.travels and effect.amount == _STEPPED:
            yield f"{it} has taken a 5-foot step, so cannot move as well."


@ACTING.during(Phase.LATE)
def _acting(fight: Fight, deed: Deed) -> None:
    it = profile(fight, deed.actor)
    if not acts_on_ready(fight, it):
        if not deed.declaration:
            interrupt(fight, it.id, "acts")
    elif isinstance(deed, Step):
        for effect in effects_named(fight, it.id, READIED):
            fight.put(replace(effect, amount=_STEPPED))
    elif not deed.declaration and deed.costs(fight) is not Cost.SWIFT:
        spring(fight, it)


def spring(fight: Fight, it: Profile) -> None:
    """It moves ahead of whoever it interrupts, and has had its turn for this round."""
    clock, turn = fight.one(Clock), fight.one(Turn)
    end_effects(fight, it.id, READIED)
    move_to(fight, it.id, beside(fight, clock.place, ahead=True))
    fight.log("{} takes the readied action.", fight.update(it.id, last_turn=clock.round))
    if turn.done[-1:] == ("charge",):
        until = Until(When.ATTACKS, it.id), Until(When.TURN_ENDS, turn.of)
        add_effect(fight, Effect(on=it.id, name=_SET, against=turn.of, quiet=True, until=until))


@MULTIPLES.add
def _set_spear(fight: Fight, attack: Attack) -> int:
    spear = not attack.weapon.ranged and "braces" in weapon_kind(attack.weapon).flags
    braced = (each.against == attack.target for each in effects_named(fight, attack.attacker, _SET))
    return 2 if spear and any(braced) else 1
