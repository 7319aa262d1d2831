"""Wishes and shadows, which duplicate other spells, and contingency, which holds one."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.model.spell import Origin, Spell
from tracker.rules.creature.profile import own
from tracker.rules.features import Has
from tracker.rules.harm.damage import DAMAGED, Hurting
from tracker.rules.vocabulary.duplicates import duplicate
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.figures import level_for, levels, traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.steps import Step
from tracker.srd.contingency import CONTINGENT, companion, needs_a_square, set_off


class _Unnamed(Step):
    """All that is left of a spell that duplicates others, when it names none."""

    pointing = "nothing"

    def __init__(self, *, allowed: bool) -> None:
        self.allowed = allowed

    def objections(self, impact: Impact) -> Iterator[str]:
        if not self.allowed:
            raise Refused(f"Name the spell for {impact.origin.spell} to mimic: choice=SPELL")
        return iter(())

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """What else it does is the GM's."""


def _duplicating(
    allows: Callable[[Spell], bool], limit: str, **figures: str
) -> Callable[[Origin], Origin]:
    def becomes(origin: Origin) -> Origin:
        if not origin.choice:
            return origin
        copy = duplicate(origin, figures)
        if not allows(duplicate(origin).spell):
            raise Refused(f"{origin.spell} duplicates only {limit}.")
        return copy

    return becomes


def _wish(name: str, own_list: str, highest: int, others: int) -> None:
    def allows(spell: Spell) -> bool:
        known = levels(spell)
        return known.get(own_list, 10) <= highest or min(known.values(), default=10) <= others

    limit = f"{own_list} spells of up to level {highest}, and others of up to {others}"
    Entry(
        name,
        _Unnamed(allowed=True),
        asks="spell",
        becomes=_duplicating(allows, limit),
        left="Any request but the duplicating of a spell.",
    )


_wish("limited wish", "wizard", 6, 5)
_wish("wish", "wizard", 8, 6)
_wish("miracle", "cleric", 8, 7)


def _shadow(name: str, school: str, highest: int, real: int) -> None:
    def allows(spell: Spell) -> bool:
        travels = {"teleportation", "calling", "healing"}.intersection(traits_of(spell).words)
        of_school = traits_of(spell).school == school and not travels
        return of_school and levels(spell).get("wizard", 10) <= highest

    limit = f"a wizard’s {school} spells of up to level {highest}"
    figures = {"traits": f"shadow, {real}% real", "resistance": "yes", "school": "illusion"}
    left = "The chance that a shadow creature’s special attacks fail on one who disbelieves it."
    Entry(
        name,
        _Unnamed(allowed=False),
        asks="spell",
        becomes=_duplicating(allows, limit, **figures),
        left=left if school == "conjuration" else "",
    )


_shadow("shadow conjuration", "conjuration", 3, 20)
_shadow("greater shadow conjuration", "conjuration", 6, 60)
_shadow("shades", "conjuration", 8, 80)
_shadow("shadow evocation", "evocation", 4, 20)
_shadow("greater shadow evocation", "evocation", 7, 60)


class _Companion(Lasting):
    def objections(self, impact: Impact) -> Iterator[str]:
        if not impact.origin.choice:
            raise Refused('Name the spell that it holds: choice=SPELL, or choice="SPELL when hurt"')
        most = min(6, impact.origin.caster_level // 3)
        if (level_for(companion(impact.origin).spell, "wizard") or 0) > most:
            yield f"It holds a spell of at most level {most}."

    def name_for(self, origin: Origin) -> str:
        """A second replaces the first."""
        return self.name


CONTINGENCY = _Companion(
    "contingency",
    flags=(CONTINGENT,),
    shape=lambda impact, it, effect: replace(effect, note=impact.origin.choice),
)


@CONTINGENCY.on(DAMAGED, own, Hurting.FEATURES)
def _come_to_pass(has: Has, fight: Fight, id: Id, taken: int) -> None:
    origin = has.effect.origin if has.effect else None
    if not (has.effect and origin and origin.choice.endswith(" when hurt")):
        return
    if needs_a_square(origin):
        words = "Left to the GM: {}’s contingency is due. Set it off, and name a square."
        fight.log(words, fight.creature(id), secret=True)
    else:
        set_off(fight, has.effect)


Entry(
    "contingency",
    CONTINGENCY,
    asks="spell",
    left="“SPELL when hurt” goes off by itself. For any other condition, choose Set off "
    "contingency in its caster’s Effect menu, or type “trigger” after the name.",
)
