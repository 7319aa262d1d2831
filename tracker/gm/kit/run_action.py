"""Carries out a chosen action, asking first for whatever it lacks."""

from functools import partial

from tracker.engine.action import Action
from tracker.gm.kit.desk import Desk, Notice
from tracker.gm.kit.options import Option, as_played, by, target_of
from tracker.gm.kit.picking import pick
from tracker.gm.kit.targets import best_attack
from tracker.model.record import Id
from tracker.rules.attacks.draw_first import DrawFirst, with_drawing
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.whole_attack import WholeAttack
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import allied
from tracker.rules.space.ground import near
from tracker.rules.space.threat import threatened_by
from tracker.rules.turns.economy import Deed


def carry_out(desk: Desk, option: Option) -> None:
    """What can be pointed at is asked for on the map, and anything else in a form."""
    each = option.missing
    if each is None:
        desk.attempt(lambda: desk.act(as_played(desk.fight, option)))
    elif each.kind in ("creature", "square"):
        pick(desk, option, each, partial(carry_out, desk))
    else:
        ask_for_details(desk, option)


def ask_for_details(desk: Desk, option: Option) -> None:
    from tracker.gm.kit.details_dialog import Details

    Details(desk, option, partial(carry_out, desk))


def begin(desk: Desk, kind: type[Action]) -> None:
    """An action's key: a deed is the current creature's, aimed at whoever is pointed at."""
    actors = [desk.actor] if issubclass(kind, Deed | WholeAttack) and desk.actor else desk.subjects
    if not actors:
        desk.tell("Select a creature first.", "danger")
        return
    option, target = by(kind, actors), target_of(kind)
    other = _pointed_at(desk, actors[-1], ally=target.ally) if target else ""
    if target and other and kind is MakeAttack:
        _attack(desk, best_attack(desk.fight, actors[-1], other))
    else:
        carry_out(desk, option.given(target, other) if target and other else option)


def _attack(desk: Desk, attack: MakeAttack) -> None:
    """A key shows nothing beforehand, so one that would change weapons asks first."""
    action = with_drawing(desk.fight, attack)
    if isinstance(action, DrawFirst) and not any(action.objections(desk.fight)):
        it, foe = map(desk.fight.creature, (attack.actor, attack.target))
        text = f"To attack {foe}, {it} {action.preparation(desk.fight)}."
        desk.noticed.emit(Notice(text, "gold", action.title, partial(desk.act, action)))
    else:
        desk.act(action)


def _pointed_at(desk: Desk, actor: Id, *, ally: bool) -> Id:
    """Whoever is pointed at or selected; failing that the last target, or the only one near."""
    fight = desk.fight
    it = profile(fight, actor)

    def fits(id: Id) -> bool:
        other = fight.exists(id) and id != actor and not profile(fight, id).dead
        return other and allied(fight, it.creature, fight.creature(id)) == ally

    if pointed := next(filter(fits, [desk.pointed, *reversed(desk.selection)]), ""):
        return pointed
    if ally:
        beside = near(fight, it.space, 1) if it.creature.at else []
        friends = [each.id for each in beside if fits(each.id) and not each.helpless]
        return friends[0] if len(friends) == 1 else ""
    foes = threatened_by(fight, it) if it.creature.at else []
    standing = [each.id for each in foes if not each.helpless]
    if desk.last_target in standing or (not foes and fits(desk.last_target)):
        return desk.last_target
    return standing[0] if len(standing) == 1 else ""
