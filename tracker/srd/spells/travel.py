"""Spells that fly, float and teleport."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.movement.falling import BREAKS_FALL, fall
from tracker.rules.movement.relocation import relocate
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import spend
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting, use_up
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast, Step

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


class _Door(Step):
    """The caster and any companions arrive at the aim's square, and its turn is over."""

    pointing = "square"

    def _companions(self, impact: Impact) -> list[Profile]:
        ids = (id for id in dict.fromkeys(impact.aim.targets) if id != impact.origin.caster)
        return [profile(impact.fight, id) for id in ids]

    def objections(self, impact: Impact) -> Iterator[str]:
        caster, apart = impact.caster, self._companions(impact)
        if sum(2 ** max(0, it.size_rank) for it in apart) > impact.origin.caster_level // 3:
            yield f"{caster} can take one Medium creature for every three caster levels."
        linked = [caster] if caster else []
        for it in linked:
            touching = [each for each in apart if distance(it, each) <= FEET_PER_SQUARE]
            linked += touching
            apart = [each for each in apart if each not in touching]
        yield from (f"{it} is not in touch with the others." for it in apart)

    def reaches(self, impact: Impact) -> bool:
        return False

    def once(self, impact: Impact) -> None:
        fight, caster, point = impact.fight, impact.caster, impact.aim.point
        if not (caster and point):
            fight.log("No square was named, so place the caster yourself.", secret=True)
            return
        square = Square(int(point[0]), int(point[1]))
        travellers = [caster, *self._companions(impact)]
        shunted = relocate(fight, caster.id, square) != square
        for it in travellers[1:]:
            relocate(fight, it.id, square)
        for id in filter(fight.exists, (it.id for it in travellers)):
            fight.log("{} appears at {}.", creature := fight.creature(id), creature.at)
            if shunted:
                deal(fight, id, [Damage(fight.draw("being shunted", Dice(1, 6)))])
        spend(fight, caster.id, standard=True, full_round=True, feet_left=0)


Entry("dimension door", _Door())
