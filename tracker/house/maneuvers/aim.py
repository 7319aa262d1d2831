"""Aim: give up a whole full attack for +4 an attack on the next one."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Who
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Phase
from tracker.engine.wording import private
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Link
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.weapon import Swing
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed, TradeOff
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.full_attack import swings_left
from tracker.rules.attacks.make_attack import RoutineName, routine_named
from tracker.rules.attacks.resolve import ATTACK_OVER
from tracker.rules.creature.effects import add_effect, effects_named, end_effects
from tracker.rules.creature.profile import profile
from tracker.rules.creature.relation import Relation
from tracker.rules.creature.weapons import unusable, weapon_named
from tracker.rules.movement.ready import Ready
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.space.perception import sees
from tracker.rules.turns.economy import ACTING, Cost, Deed, require_another
from tracker.rules.turns.pool import REACTED

AIMING = "aiming"


def _holds(fight: Fight, link: Link) -> bool:
    aiming = effects_named(fight, link.source, AIMING)
    return bool(aiming) and not profile(fight, link.source).unable


AIM = Relation("aim", "Aiming at {}", "", _holds)


class TakeAim(Deed, frozen=True, kw_only=True):
    """Give up every attack of a full attack. Your next attack on the target gets +4 for each.

    You are flat-footed until you make it. Any other action, an attack on anyone else or a second
    5-foot move loses the aim; damage does not. Name a routine to count two weapons or Rapid Shot,
    at that routine's penalty.
    """

    verb = "aim"
    title = "Aim"
    menu = "Maneuver"
    cost = Cost.FULL_ROUND

    target: Who
    routine: RoutineName = ""

    def hindrances(self, fight: Fight) -> Iterator[str]:
        aimer, target = profile(fight, self.actor), profile(fight, self.target)
        require_another(fight, self.actor, self.target)
        if not sees(fight, aimer, target):
            yield f"{aimer} cannot see {target}."
        if not self._given_up(fight):
            yield f"{aimer} has no attack to give up."

    def _given_up(self, fight: Fight) -> list[Swing]:
        aimer = profile(fight, self.actor)
        routine = (
            routine_named(fight, aimer.id, self.routine)
            if self.routine
            else swings_left(fight, aimer)
        )
        return [swing for swing in routine if not unusable(fight, aimer.id, swing.weapon)]

    def carry_out(self, fight: Fight) -> None:
        aimer, swings = profile(fight, self.actor), self._given_up(fight)
        first = swings[0] if swings and self.routine else None
        penalty = min(0, first.bonus - weapon_named(aimer, first.weapon).bonus) if first else 0
        value = 4 * len(swings) + penalty
        AIM.link(fight, aimer.id, self.target, bonus=value)
        add_effect(fight, Effect(on=aimer.id, name=AIMING, conditions=("flat-footed",), quiet=True))
        gain = private(aimer.creature, f", for {value:+}")
        fight.log("{} takes aim at {}{}.", aimer.creature, fight.creature(self.target), gain)


class StopAiming(Deed, frozen=True, kw_only=True):
    """Give up the aim, and with it being flat-footed."""

    verb = "not aim"
    title = "Stop aiming"
    menu = "Maneuver"
    cost = Cost.FREE
    declaration = True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not AIM.made_by(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} is not aiming.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        _lose(fight, self.actor)


def _end(fight: Fight, id: Id) -> None:
    for link in AIM.made_by(fight, id):
        fight.remove(link.id)
    end_effects(fight, id, AIMING)


@REACTED.add
def _lose(fight: Fight, id: Id) -> None:
    for link in AIM.made_by(fight, id):
        fight.log("{} is no longer aiming at {}.", fight.creature(id), fight.creature(link.target))
        _end(fight, id)


@ACTING.add
def _other_action(fight: Fight, deed: Deed) -> None:
    """A Ready that names nobody may be for the aimed attack. What it turns out to be decides."""
    target = deed.target if isinstance(deed, AttackDeed | Ready) else None
    aimed = target is not None and (not target or AIM.between(fight, deed.actor, target))
    guarding = isinstance(deed, TradeOff) and deed.buys != "damage"
    if not aimed and (guarding or not deed.declaration):
        _lose(fight, deed.actor)


@ENTERED.during(Arriving.STANCES)
def _moved(fight: Fight, id: Id) -> bool:
    for effect in effects_named(fight, id, AIMING):
        if fight.put(replace(effect, amount=effect.amount + 1)).amount > 1:
            _lose(fight, id)
    return False


@MODIFIERS.add
def _bonus(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if link := AIM.between(fight, attack.attacker, attack.declared):
        yield Modifier(link.bonus, "Aim", "circumstance", "attack")


@ATTACK_OVER.during(Phase.EARLY)
def _used(fight: Fight, attack: Attack) -> None:
    _end(fight, attack.attacker)


@SETTLE.during(Settling.STANCES)
def _guard_again(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """An aim that ends with its target must not leave the aimer flat-footed."""
    for before, after in changes.values():
        if not isinstance(before, Link) or before.kind != AIM.kind or after is not None:
            continue
        if before.source in touched and not AIM.made_by(fight, before.source):
            end_effects(fight, before.source, AIMING)
