"""An attack or a maneuver with weapons that have to be drawn first."""

from collections.abc import Iterator

from tracker.engine.action import Action, Who, action_of, command_of
from tracker.engine.fight import Fight
from tracker.engine.wording import listed
from tracker.model.ongoing import Command
from tracker.rules.attacks.base_actions import WeaponDeed
from tracker.rules.attacks.make_attack import DeclaredRoutine
from tracker.rules.attacks.stowed import is_stowed, to_drop
from tracker.rules.attacks.whole_attack import WholeAttack
from tracker.rules.attacks.wielding import DrawWeapon, DropWeapon
from tracker.rules.creature.profile import profile
from tracker.rules.creature.weapons import is_held, weapon_named
from tracker.rules.turns.economy import Cost, actions_left, turn_of


class DrawFirst(Action, frozen=True, kw_only=True):
    """Drop whatever is in the way, draw at the usual cost, and go on to another action."""

    verb = "drawfirst"
    title = "Draw and attack"
    typed = False

    actor: Who
    weapons: tuple[str, ...]
    """All that the action needs in hand."""
    then: Command

    def _draws(self, fight: Fight) -> list[DrawWeapon]:
        it = profile(fight, self.actor)
        return [
            DrawWeapon(actor=it.id, weapon=name) for name in self.weapons if is_stowed(it, name)
        ]

    def _is_free(self, fight: Fight) -> bool:
        return self._draws(fight)[0].costs(fight) is Cost.FREE

    def _dropped(self, fight: Fight) -> list[str]:
        return to_drop(profile(fight, self.actor), self.weapons)

    def preparation(self, fight: Fight) -> str:
        """`drops rapier and dagger, draws shortbow (move action)`."""
        dropped, drawn = self._dropped(fight), [draw.weapon for draw in self._draws(fight)]
        drops = f"drops {listed(dropped)}, " if dropped else ""
        return f"{drops}draws {listed(drawn)} ({'free' if self._is_free(fight) else 'move'} action)"

    def price(self) -> str:
        return f"draw, then {action_of(self.then).price()}"

    def objections(self, fight: Fight) -> Iterator[str]:
        it, turn, then = (
            profile(fight, self.actor),
            turn_of(fight, self.actor),
            action_of(self.then),
        )
        yield from then.objections(fight)
        if self._is_free(fight):
            return
        names = listed([draw.weapon for draw in self._draws(fight)])
        if then.price() == Cost.FULL_ROUND:
            yield f"Drawing the {names} takes a move action, which leaves no time for this."
        elif turn.attacks or actions_left(fight, it) - (not turn.attacking) < 1:
            yield f"{it} has no move action to spare for drawing the {names}."

    def perform(self, fight: Fight) -> None:
        for name in self._dropped(fight):
            DropWeapon(actor=self.actor, weapon=name).perform(fight)
        # In mid-attack it is free, and the attack itself hands the routine over to the new weapon.
        for draw in () if turn_of(fight, self.actor).attacks else self._draws(fight):
            draw.perform(fight)
        action_of(self.then).perform(fight)


def with_drawing(fight: Fight, action: Action) -> Action:
    """The action, with the drawing of any stowed weapon that it names paid for first."""
    if isinstance(action, DeclaredRoutine):
        names = [swing.weapon for swing in action.swings(fight)]
    elif isinstance(action, WeaponDeed | WholeAttack):
        names = [action.weapon] if action.weapon else []
    else:
        return action
    it = profile(fight, action.actor)
    held = tuple(name for name in dict.fromkeys(names) if is_held(weapon_named(it, name)))
    if not any(is_stowed(it, name) for name in held):
        return action
    return DrawFirst(actor=it.id, weapons=held, then=command_of(action))
