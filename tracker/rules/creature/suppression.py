"""Effects that another keeps from working for a while, though their time runs on."""

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Hook
from tracker.model.effect import Effect
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.rules.creature.effects import effects_on, rank_namesakes

SUPPRESSES: Hook[[Fight, Id, Effect], str] = Hook()
"""The name of what suppresses one of a creature's effects. It must follow from its effects."""

_BY = "suppressed by "


@SETTLE.during(Settling.SUPPRESSION)
def _review(fight: Fight, touched: list[Id], changes: Changes) -> None:
    effects = (each for pair in changes.values() for each in pair if isinstance(each, Effect))
    for id in filter(fight.exists, dict.fromkeys(each.on for each in effects)):
        causes = {
            each.id: min(filter(None, SUPPRESSES(fight, id, each)), default="")
            for each in effects_on(fight, id)
        }
        for key, cause in causes.items():
            effect = fight.get(Effect, key)
            if effect and bool(cause) != effect.suppressed.startswith(_BY):
                _set(fight, effect, cause)


def _set(fight: Fight, effect: Effect, cause: str) -> None:
    fight.put(replace(effect, suppressed=_BY + cause if cause else ""))
    rank_namesakes(fight, effect.on, effect.name)
    if not effect.quiet:
        state = f"is {_BY}{cause}" if cause else "works again"
        fight.log("On {}, {} {}.", fight.creature(effect.on), effect.name, state, secret=True)
