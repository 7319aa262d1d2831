"""Combat Reflexes and Quick Draw."""

from tracker.rules.attacks.wielding import DRAWS_FREELY
from tracker.rules.features import Feature
from tracker.rules.turns.pool import QUICK_TO_REACT

Feature(
    "Combat Reflexes",
    "Adds its Dexterity bonus to its actions of opportunity, which it can take while flat-footed.",
    kind="feat",
    flags=(QUICK_TO_REACT,),
)
Feature("Quick Draw", "Drawing a weapon is a free action.", kind="feat", flags=(DRAWS_FREELY,))
