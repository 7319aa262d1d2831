"""A skill or ability check that the GM calls for."""

from functools import partial
from typing import Annotated

from tracker.engine.action import Action, Suggest, Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import private
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.creature import cues
from tracker.rules.creature.checks import SKILLS, ability_check, meets, numbers, skill_bonus
from tracker.rules.creature.profile import ABILITY_NAMES, profile
from tracker.rules.creature.stacking import difficulty

RESULT = "Result"
"""The title of the working that adds up to a check's total."""
_ABILITIES = {name.lower(): ability for ability, name in ABILITY_NAMES.items()}


def _names(fight: Fight, *_: object) -> list[str]:
    listed = {skill for sheet in fight.all(Sheet) for skill in (*sheet.skills, *sheet.ranks)}
    return [*sorted({*SKILLS, *listed}), *_ABILITIES]


class Check(Action, frozen=True, kw_only=True):
    """Everyone named makes a skill or ability check, as one question: `party check listen 15`."""

    verb = "check"
    title = "Skill or ability check"
    menu = "Other"
    edit = True

    actors: tuple[Who, ...]
    skill: Annotated[str, Suggest(_names, closed=True)]
    dc: int | None = None

    def _bonus(self, fight: Fight, id: Id) -> Breakdown:
        it, ability = profile(fight, id), _ABILITIES.get(self.skill)
        return ability_check(it, ability) if ability else skill_bonus(it, self.skill)

    def perform(self, fight: Fight) -> None:
        purpose = f"{self.skill.title()} check"
        dc = None if self.dc is None else partial(difficulty, self.dc)
        asks = [
            Ask(id, purpose, bonus=partial(self._bonus, fight, id), against=dc)
            for id in self.actors
        ]
        with fight.doing("{}", purpose):
            results = fight.roll_all(asks)
        for result in results:
            creature = fight.creature(result.roll.roller)
            whole = Breakdown(RESULT, (Modifier(result.natural, "d20"), *result.roll.bonus.terms))
            verb = "rolls" if dc is None else "makes" if meets(result) else "fails"
            shown = private(creature, numbers(result).text)
            fight.log("{} {} the {}{}.", creature, verb, purpose, shown, working=(whole,))
            if dc:
                cues.checked(fight, result, meets(result))
