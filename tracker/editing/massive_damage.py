"""The save against massive damage, when only the GM knows that a number was one blow."""

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.rules.creature.profile import profile
from tracker.rules.harm.damage import MASSIVE, massive_damage, risks_massive_damage


class MassiveDamage(Action, frozen=True, kw_only=True):
    """Save against death by massive damage (Fortitude DC 15), after a plain `NAME -60`."""

    verb = "massive"
    title = "Save against massive damage"
    menu = "Health"
    edit = True

    actors: tuple[Who, ...]

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return not actor or risks_massive_damage(profile(fight, actor))

    def perform(self, fight: Fight) -> None:
        if not any(risks_massive_damage(profile(fight, id)) for id in self.actors):
            raise Refused(f"Massive damage cannot kill {fight.creature(self.actors[0])}.")
        for id in self.actors:
            massive_damage(fight, id, MASSIVE)


def mention_massive_damage(fight: Fight, id: Id, taken: int) -> None:
    """Tell the GM of the save that this much damage calls for, if it was a single blow."""
    if taken >= MASSIVE and fight.exists(id) and risks_massive_damage(profile(fight, id)):
        words = "Left to the GM: if that was one blow, {} must save against massive damage. {}"
        how = "Type “massive” after its name, or choose the save in its Health menu."
        fight.log(words, fight.creature(id), how, secret=True)
