"""A curse that waits until the GM says that its bearer has broken the terms."""

from tracker.engine.fight import Fight
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Has
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Entry, entry_named
from tracker.rules.vocabulary.lasting import Lasting, impact_of
from tracker.rules.vocabulary.steps import Choice, within
from tracker.rules.vocabulary.who import all_of, foe, in_condition, none_of
from tracker.rules.vocabulary.wounds import CURSE

_BESTOWED = entry_named("bestow curse")
assert _BESTOWED
_CURSES = next(within(_BESTOWED.step, Choice))
MARK = Lasting("unbroken mark", flags=(CURSE,), dispellable=False)


@usable(MARK.feature, Cost.FREE)
def _break_the_terms(has: Has, it: Profile) -> Usable:
    def curse(fight: Fight, use: Use) -> None:
        if has.effect:
            fight.remove(has.effect.id)
            _CURSES.apply(impact_of(fight, has.effect), [use.user])

    return Usable(curse, name="break the terms", any_time=True)


Entry(
    "mark of justice",
    Choice(dict.fromkeys(_CURSES.options, MARK)),
    unaffected={
        "it is neither willing nor restrained": all_of(
            foe, none_of(in_condition("helpless", "pinned"))
        )
    },
)
