"""The one place where modifiers are stacked."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.model.breakdown import Breakdown, Modifier

STACKING_TYPES = frozenset({"", "dodge", "circumstance", "racial"})
BONUS_TYPES = (
    "alchemical",
    "armor",
    "circumstance",
    "competence",
    "cover",
    "deflection",
    "dodge",
    "enhancement",
    "insight",
    "luck",
    "morale",
    "natural",
    "natural enhancement",
    "profane",
    "racial",
    "resistance",
    "sacred",
    "shield",
    "size",
)


def stack(title: str, modifiers: Iterable[Modifier]) -> Breakdown:
    """Of one type only the best bonus and the worst penalty count, and no source counts twice.

    What does not count is kept, with the reason. Zeroes are dropped.
    """
    terms = [modifier for modifier in modifiers if modifier.value]
    best: dict[tuple[str, str, bool], int] = {}
    for index, term in enumerate(terms):
        if term.suppressed:
            continue
        rivals = term.type, term.source if term.type in STACKING_TYPES else "", term.value > 0
        rival = best.setdefault(rivals, index)
        if rival != index:
            winner, loser = (
                (index, rival) if abs(term.value) > abs(terms[rival].value) else (rival, index)
            )
            best[rivals] = winner
            terms[loser] = suppress(terms[loser], f"it does not stack with {terms[winner].source}")
    return Breakdown(title, tuple(terms))


def suppress(modifier: Modifier, reason: str) -> Modifier:
    return modifier if modifier.suppressed or not reason else replace(modifier, suppressed=reason)


def difficulty(base: int, *terms: Modifier) -> Breakdown:
    """A DC with its working."""
    return stack("DC", [Modifier(base, "base"), *terms])
