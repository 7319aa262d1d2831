"""Spells that fly and float."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.creature.profile import Profile, own
from tracker.rules.features import Has
from tracker.rules.movement.falling import BREAKS_FALL, fall
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting, use_up
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast

_FLOAT = 60
"""Feet a round."""


def _burdened(impact: Impact, it: Profile, effect: Effect) -> Effect:
    if it.armor not in ("medium", "heavy"):
        return effect
    slower = (replace(m, value=40) if m.stat == "fly" else m for m in effect.modifiers)
    return replace(effect, modifiers=tuple(slower))


def _float_down(impact: Impact, it: Profile) -> None:
    """The magic fails over 1d6 rounds, and the creature falls whatever height is left."""
    fight, height = impact.fight, it.creature.height
    if not height or it.fly_speed:
        return
    rounds = fight.draw("rounds of floating", Dice(1, 6)) if height > _FLOAT else 1
    rest = height - rounds * _FLOAT
    fall(fight, it.id, rest if rest > 0 else None, gently=rest <= 0)


Entry(
    "fly",
    Save(Lasting("fly", "fly 60", shape=_burdened, then=Do(_float_down, Forecast()))),
    left="It cannot run in the air. If the spell ends aloft it is put down at once, though that "
    "takes a round for each 60 ft.",
)

FEATHER_FALL = Lasting("feather fall")
Entry(
    "feather fall",
    Save(FEATHER_FALL),
    left="Cast out of turn, it needs overruling. Each size above Medium counts double as a target.",
)


@FEATHER_FALL.on(BREAKS_FALL, own)
def _land_softly(has: Has, fight: Fight, id: Id, feet: int) -> int:
    if has.effect:
        use_up(fight, has.effect)
    return feet
