"""A full attack played out as one action."""

from collections.abc import Iterator, Sequence

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.model.weapon import Routine
from tracker.rules.attacks.base_actions import WeaponName, first_to_reach
from tracker.rules.attacks.full_attack import describe, hastened, swings_left
from tracker.rules.attacks.make_attack import FullAttack, MakeAttack
from tracker.rules.attacks.stowed import is_stowed
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import weapon_named
from tracker.rules.turns.economy import Cost, turn_of, unaffordable


def _to_declare(fight: Fight, it: Profile, weapon: str) -> Routine:
    """The printed routine that is longer than what simply attacking again would give, if any."""
    if turn_of(fight, it.id).swings is not None:
        return ()
    plain = swings_left(fight, it, weapon)
    name = weapon or plain[0].weapon
    fitting = (
        routine
        for routine in it.routines
        if any(swing.weapon == name for swing in routine)
        and not any(is_stowed(it, swing.weapon) for swing in routine if swing.weapon != name)
    )
    longest = max(fitting, key=len, default=())
    return longest if longest and len(hastened(it, longest)) > len(plain) else ()


def whole_routine(fight: Fight, it: Profile, weapon: str = "") -> Routine:
    """The attacks that a full attack would make from now on. Empty if the turn has no room."""
    turn = turn_of(fight, it.id)
    if unaffordable(fight, it, Cost.ATTACK if turn.attacking else Cost.FULL_ROUND):
        return ()
    if turn.moves and not turn.swings_paid:
        return ()
    declared = _to_declare(fight, it, weapon)
    return hastened(it, declared) if declared else swings_left(fight, it, weapon)


class WholeAttack(Action, frozen=True, kw_only=True):
    """Make every attack that is left in the turn: `Troll full attack Tor`.

    When the target falls, the rest go to the next that is named. With nobody else named, they are
    kept for you to aim. A routine that you have declared, such as Rapid Shot, is the one used.
    """

    verb = "full attack"
    title = "Full attack"
    menu = "Attack"
    key = "Shift+A"

    actor: Who
    target: Who
    others: tuple[Who, ...] = ()
    weapon: WeaponName = ""

    def price(self) -> str:
        return Cost.FULL_ROUND

    def opening(self, fight: Fight) -> MakeAttack:
        """Its first attack."""
        attack = MakeAttack(actor=self.actor, target=self.target, weapon=self.weapon)
        name = attack.planned(fight).weapon.name
        return MakeAttack(actor=self.actor, target=self.target, weapon=name)

    def swings(self, fight: Fight) -> Routine:
        return whole_routine(fight, profile(fight, self.actor), self.opening(fight).weapon)

    def objections(self, fight: Fight) -> Iterator[str]:
        reasons = list(self.opening(fight).objections(fight))
        yield from reasons
        if not reasons and not self.swings(fight):
            yield f"{fight.creature(self.actor)} has time for only one attack this turn."

    def perform(self, fight: Fight) -> None:
        it, opening = profile(fight, self.actor), self.opening(fight)
        if routine := _to_declare(fight, it, opening.weapon):
            FullAttack(actor=it.id, routine=describe(routine)).perform(fight)
        attack: MakeAttack | None = opening
        while attack:
            attack.perform(fight)
            fight.settle()
            attack = _following(fight, it.id, (self.target, *self.others))


def _following(fight: Fight, id: Id, targets: Sequence[Id]) -> MakeAttack | None:
    """The next attack that the rules allow, on the first target that is still up."""
    it = profile(fight, id)
    names = dict.fromkeys(swing.weapon for swing in turn_of(fight, id).swings or ())
    for foe in (profile(fight, each) for each in targets if fight.exists(each)):
        for name in () if foe.dead or foe.is_("unconscious") else names:
            attack = MakeAttack(actor=id, target=foe.id, weapon=name)
            reaches = first_to_reach(fight, it, [weapon_named(it, name)], foe)
            if reaches and not any(attack.objections(fight)):
                return attack
    return None
