"""A check or a saving throw that the GM calls for."""

from functools import partial
from typing import Annotated, Literal

from tracker.editing.effects import checked_rounds
from tracker.editing.health import ConditionName, DamageKind, amount_of, described
from tracker.engine.action import Action, Suggest, Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret, private
from tracker.errors import Refused
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.model.weapon import Save
from tracker.rules.creature import cues
from tracker.rules.creature.checks import (
    FIELDS_OF_KNOWLEDGE,
    SAVE_NAMES,
    SKILLS,
    TRAINED_ONLY,
    ability_check,
    family,
    meets,
    numbers,
    skill_bonus,
    skill_dice,
)
from tracker.rules.creature.profile import ABILITY_NAMES, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.hazards import Hazard, expose

RESULT = "Result"
"""The title of the working that adds up to a check's total."""
_ABILITIES = {name.lower(): ability for ability, name in ABILITY_NAMES.items()}


def check_names(fight: Fight, *_: object) -> list[str]:
    listed = {skill for sheet in fight.all(Sheet) for skill in (*sheet.skills, *sheet.ranks)}
    lore = (f"knowledge ({field})" for field in FIELDS_OF_KNOWLEDGE)
    return [*sorted({*SKILLS, *lore, *listed}), *_ABILITIES]


class Check(Action, frozen=True, kw_only=True):
    """Everyone named makes a skill or ability check, as one question: `party check listen 15`.

    The tracker rolls a `secret` one itself, and players see nothing of it.
    """

    verb = "check"
    title = "Skill or ability check"
    menu = "Other"
    edit = True

    actors: tuple[Who, ...]
    skill: Annotated[str, Suggest(check_names, closed=True)]
    dc: int | None = None
    secret: bool = False

    def _bonus(self, fight: Fight, id: Id) -> Breakdown:
        roller, ability = profile(fight, id), _ABILITIES.get(self.skill)
        return ability_check(roller, ability) if ability else skill_bonus(roller, self.skill)

    def _caveat(self, fight: Fight, id: Id) -> Secret:
        """A sheet need not list every skill, so the GM is told and the check still counts."""
        roller = profile(fight, id)
        trained = roller.ranks(self.skill) or roller.listed_skill(self.skill) is not None
        lacking = family(self.skill) in TRAINED_ONLY and not trained
        return Secret(". The skill needs training, and the sheet lists none" * lacking)

    def perform(self, fight: Fight) -> None:
        purpose = f"{self.skill.title()} check"
        dc = None if self.dc is None else partial(difficulty, self.dc)
        asks = [
            Ask(
                "" if self.secret else id,
                purpose,
                skill_dice(profile(fight, id), self.skill, dc() if dc else None),
                bonus=partial(self._bonus, fight, id),
                against=dc,
            )
            for id in self.actors
        ]
        with fight.doing("{}", Secret(purpose, "" if self.secret else purpose)):
            results = fight.roll_all(asks)
        rollers = self.actors if self.secret else [result.roll.roller for result in results]
        for id, result in zip(rollers, results, strict=True):
            creature = fight.creature(id)
            die = Modifier(result.natural, "d20") if result.faces else Modifier(10, "takes 10")
            whole = Breakdown(RESULT, (die, *result.roll.bonus.terms))
            verb = "rolls" if dc is None else "makes" if meets(result) else "fails"
            shown = private(creature, numbers(result).text)
            words = "{} {} the {}{}{}.", creature, verb, purpose, shown, self._caveat(fight, id)
            fight.log(*words, secret=self.secret, working=(whole,))
            if dc and not self.secret:
                cues.checked(fight, result, meets(result))


class SaveAgainst(Action, frozen=True, kw_only=True):
    """Everyone named saves, as one question: `Orc,Ogre save reflex 15 6d6 fire`.

    Damage is rolled once, and halved by a save unless it `negates`; evasion and resistances count.
    Those who fail also get any `condition=`, for `rounds=`. `against=poison` or `fear` brings in
    immunities and special bonuses.
    """

    verb = "save"
    title = "Saving throws"
    edit = True

    actors: tuple[Who, ...]
    save: Literal["fortitude", "reflex", "will"]
    dc: int
    damage: Dice | None = None
    kinds: tuple[DamageKind, ...] = ()
    condition: ConditionName = ""
    rounds: int | None = None
    against: str = ""
    negates: bool = False

    def perform(self, fight: Fight) -> None:
        if self.kinds and not self.damage:
            raise Refused("A kind of damage needs damage. For a condition, write condition=NAME.")
        save: Save = next(key for key, name in SAVE_NAMES.items() if name.lower() == self.save)
        amount = amount_of(fight, self.damage, "damage") if self.damage else None
        hazard = Hazard(
            self.against or self.condition or "the hazard",
            save,
            difficulty(self.dc),
            () if amount is None else (described(amount, self.kinds),),
            not self.negates,
            self.condition,
            checked_rounds(self.rounds),
            against=tuple(self.against.lower().replace(",", " ").split()),
            objects=True,
        )
        with fight.doing("{} saves", SAVE_NAMES[save]):
            expose(fight, self.actors, hazard)
