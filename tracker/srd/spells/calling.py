"""Gate, and the other spells that call a creature from its plane."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.model.spell import Origin
from tracker.rules.casting.summoning import Summon
from tracker.rules.casting.zone_absence import Banish
from tracker.rules.casting.zone_steps import OnASquare
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.entries import Entry, Unplayed
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import Choice, Do, Forecast
from tracker.srd.spells.summoning import run_wild


class _Gate(Summon):
    def objections(self, impact: Impact) -> Iterator[str]:
        aim, level = impact.aim, impact.origin.caster_level
        total = aim.count * sum(each.count for each in aim.summon.hit_dice) if aim.summon else 0
        if aim.count > 1 and total > level:
            yield f"That is {total} Hit Dice, and a gate calls several only up to {level}."


def _unless_too_mighty(impact: Impact, it: Profile) -> None:
    if it.hit_dice > 2 * impact.origin.caster_level:
        impact.fight.log("{} is not under control.", it.creature, secret=True)
        run_wild(impact, it)


def _step_through(impact: Impact, it: Profile) -> bool:
    Banish().apply(impact, [it.id])
    return True


def _called(origin: Origin) -> Origin:
    """A called creature serves without its caster's concentration."""
    if origin.choice == "portal":
        return origin
    return replace(origin, spell=replace(origin.spell, duration="1 round/level"))


Entry(
    "gate",
    Choice(
        {
            "calling": _Gate(Do(_unless_too_mighty, Forecast()), summoned=False),
            "portal": OnASquare(each_step=_step_through, look="magic"),
        }
    ),
    becomes=_called,
)

for _degree in ("lesser ", "", "greater "):
    Unplayed(f"{_degree}planar ally", left="Add whatever answers.")
    Unplayed(f"{_degree}planar binding", left="Add what is called, and settle its tries at escape.")
