"""Feats that add to saves, hit points and initiative."""

from tracker.model.breakdown import Modifier
from tracker.rules.features import Feature


def _bonus(name: str, value: int, stat: str, what: str) -> Feature:
    bonus = [Modifier(value, stat=stat)]
    return Feature(name, f"+{value} on {what}.", kind="feat", modifiers=lambda has: bonus)


_bonus("Great Fortitude", 2, "fort", "Fortitude saves")
_bonus("Lightning Reflexes", 2, "ref", "Reflex saves")
_bonus("Iron Will", 2, "will", "Will saves")
_bonus("Improved Initiative", 4, "initiative", "initiative")

Feature(
    "Toughness",
    "+3 hit points each time it is taken.",
    kind="feat",
    adds_up=True,
    modifiers=lambda has: [Modifier(3 * has.amount, stat="hp")],
)
