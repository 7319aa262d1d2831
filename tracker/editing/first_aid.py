"""First aid: a Heal check for the dying."""

from collections.abc import Iterator

from tracker.engine.action import Ally
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.checks import skill_check
from tracker.rules.creature.effects import apply_condition
from tracker.rules.creature.profile import profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.economy import Cost, Deed

FIRST_AID = 15


class FirstAid(Deed, frozen=True, kw_only=True):
    """A Heal check, DC 15, makes a dying creature beside you stable. It provokes."""

    verb = "firstaid"
    title = "First aid"
    menu = "Health"
    cost = Cost.STANDARD

    target: Ally

    def hindrances(self, fight: Fight) -> Iterator[str]:
        healer, patient = profile(fight, self.actor), profile(fight, self.target)
        if not patient.is_("dying"):
            raise Refused(f"{patient} is not dying.")
        if not adjacent(fight, healer, patient):
            yield f"{healer} is not next to {patient}."

    def carry_out(self, fight: Fight) -> None:
        if provoke(fight, self.actor, "gives first aid").stopped:
            return
        made = skill_check(fight, self.actor, "heal", difficulty(FIRST_AID))
        if made and profile(fight, self.target).is_("dying"):
            apply_condition(fight, self.target, "stable")
