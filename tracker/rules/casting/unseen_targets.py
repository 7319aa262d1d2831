"""A spell's target must be seen or touched."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.rules.casting.cast import Spellwork
from tracker.rules.creature.profile import profile
from tracker.rules.space.perception import sees
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Deed
from tracker.rules.vocabulary.figures import traits_of


@FORBIDS.add
def _unseen_targets(fight: Fight, deed: Deed) -> Iterator[str]:
    """A ray can be fired blind, at its miss chance."""
    if not isinstance(deed, Spellwork) or traits_of(deed.recipe.spell).attack:
        return
    caster = profile(fight, deed.actor)
    for it in (profile(fight, id) for id in dict.fromkeys(deed.aim.targets)):
        if not sees(fight, caster, it) and distance(caster, it) > max(
            caster.reach, FEET_PER_SQUARE
        ):
            yield f"{caster} cannot see {it}."
