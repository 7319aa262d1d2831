"""Tests that tell the creatures that a step meets apart."""

from collections.abc import Callable

from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.impact import Impact

Test = Callable[[Impact, Profile], object]


def type_of(it: Profile) -> str:
    """A creature of no stated type is a humanoid."""
    return it.type or "humanoid"


def of_kind(*kinds: str) -> Test:
    """It has any of these types, subtypes, races or alignments, such as `plant` or `evil`."""
    return lambda _, it: type_of(it) in kinds or any(kind in it.kinds for kind in kinds)


def up_to_hit_dice(most: int) -> Test:
    return lambda _, it: it.hit_dice <= most


def up_to_hit_points(most: int) -> Test:
    return lambda _, it: it.creature.hp + it.temporary_hp <= most


def in_condition(*conditions: str) -> Test:
    return lambda _, it: any(map(it.is_, conditions))


def flagged(flag: str) -> Test:
    return lambda _, it: flag in it.flags


def all_of(*tests: Test) -> Test:
    return lambda impact, it: all(test(impact, it) for test in tests)


def any_of(*tests: Test) -> Test:
    return lambda impact, it: any(test(impact, it) for test in tests)


def none_of(*tests: Test) -> Test:
    return lambda impact, it: not any(test(impact, it) for test in tests)


def living(impact: Impact, it: Profile) -> bool:
    return not it.lifeless


def mindless(impact: Impact, it: Profile) -> bool:
    return it.score("int") is None


def witless(impact: Impact, it: Profile) -> bool:
    """Its Intelligence is 2 or less, as an animal's is unless one is given."""
    return (it.score("int") or 0) <= 2 or (it.type == "animal" and not it.score_given("int"))


def foe(impact: Impact, it: Profile) -> bool:
    return impact.is_foe(it)


def the_caster(impact: Impact, it: Profile) -> bool:
    return it.id == impact.origin.caster
