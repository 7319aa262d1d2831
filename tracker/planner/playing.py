"""Carrying suggested turns out, as one action that stops wherever its parts would."""

from collections.abc import Iterable, Sequence
from functools import partial

from tracker.engine.action import Action, action_of, command_of
from tracker.engine.fight import Fight
from tracker.model.creature import PARTY
from tracker.model.encounter import Turn
from tracker.model.ongoing import Command
from tracker.model.record import Id
from tracker.planner.imagining import is_allowed
from tracker.planner.outlook import Outlook
from tracker.planner.strikes import further_attack
from tracker.planner.suggesting import suggest
from tracker.planner.teamwork import protects
from tracker.planner.worth import is_down
from tracker.rules.casting.cast import Finish
from tracker.rules.creature.profile import profile
from tracker.rules.movement.flying import Fly
from tracker.rules.movement.moves import Move
from tracker.rules.turns.groups import of_one_group
from tracker.rules.turns.initiative import Next

_MOST_FOLLOW_UPS = 12


def _is_acting(fight: Fight, id: Id) -> bool:
    return fight.one(Turn).of == id and fight.exists(id) and bool(fight.creature(id).at)


def _sees_no_foe(fight: Fight, id: Id) -> bool:
    return _is_acting(fight, id) and not Outlook(fight, id).known


def play_turn(fight: Fight, steps: Sequence[Action]) -> None:
    """Take the current creature's steps for as long as the rules allow them, and end its turn.

    Attacks that are left, as when the target falls, go to whoever else is in reach. One that has
    only unleashed a ritual, or has found the foe that it was looking for, then thinks again.
    """
    id = fight.one(Turn).of
    searching = len(steps) == 1 and isinstance(steps[0], Move | Fly) and _sees_no_foe(fight, id)
    for step in steps:
        if not (_is_acting(fight, id) and is_allowed(fight, step)):
            break
        fight.run.perform_part(step)
        news = isinstance(step, Finish) or (searching and not _sees_no_foe(fight, id))
        if news and _is_acting(fight, id):
            rest = fight.run.decide(partial(_best, fight, id))
            play_turn(fight, [action_of(each) for each in rest])
            return
    for _ in range(_MOST_FOLLOW_UPS):
        fight.run.beat()
        swinging = (
            _is_acting(fight, id) and fight.one(Turn).swings and not profile(fight, id).unable
        )
        if not (attack := swinging and further_attack(Outlook(fight, id))):
            break
        fight.run.perform_part(attack)
    if fight.one(Turn).of == id:
        fight.run.perform_part(Next())


def _best(fight: Fight, id: Id) -> Iterable[Command]:
    return map(command_of, suggest(fight, id).steps)


def play_turns(fight: Fight, commands: tuple[Command, ...] | None, *, group: bool) -> None:
    """The current turn, by the given commands or else the best. With `group`, those that follow
    from its group too, and those of any fallen foes among them or just after.
    """
    first = fight.creature(fight.one(Turn).of)
    if first.side != PARTY:
        fight.run.volunteers = partial(protects, fight, first.side)
    played, id = set[Id](), first.id
    while True:
        played.add(id)
        commands = fight.run.decide(partial(_best, fight, id)) if commands is None else commands
        play_turn(fight, [action_of(each) for each in commands])
        id, commands = fight.one(Turn).of, None
        if not (group and id) or id in played:
            return
        it = profile(fight, id)
        fallen = it.creature.side != PARTY and is_down(it)
        if not (fallen or of_one_group(first, it.creature)):
            return
