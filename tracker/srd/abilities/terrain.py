"""Monsters that turn the ground or its plants against their foes."""

from collections.abc import Iterator

from tracker.grid.squares import FEET_PER_SQUARE
from tracker.rules.attacks.does import Does
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Has
from tracker.rules.space.land import afoot
from tracker.rules.turns.economy import Cost, pay
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.steps import HARMS, Do
from tracker.srd.abilities.kit.declaring import ability, power, supernatural
from tracker.srd.abilities.kit.steps import LikeSpell, Printed

GROUND_MANIPULATION = supernatural(
    "Ground manipulation",
    "Softens the ground beside it. Whoever begins a turn there spends a move action or is mired.",
)
ENTANGLE = ability("Entangle", "Plants round it entangle, as by the spell.")


def _wallow(impact: Impact, it: Profile) -> None:
    if it.having(GROUND_MANIPULATION) or not afoot(it):
        return
    if it.unable or Flag.IMMOBILE in it.flags:
        Gives("pinned", name="mired").apply(impact, [it.id])
    else:
        pay(impact.fight, it.id, Cost.MOVE)
        impact.fight.log("{} spends a move action to keep from sinking.", it.creature)


_MORASS = Zone(name="morass", each_turn=Do(_wallow, HARMS), height=5)


@power(GROUND_MANIPULATION)
def _soften(has: Has, it: Profile) -> Usable:
    mire = Template("spread", FEET_PER_SQUARE, centred=True)
    return Usable(Does(_MORASS, lasts="1 hour"), aimed="area", template=mire)


@power(ENTANGLE, Cost.FREE)
def _wake_the_plants(has: Has, it: Profile) -> Iterator[Usable]:
    if has.dc and (feet := figures_of(has).range):
        spell = LikeSpell("entangle", area=f"{feet}-ft spread, centered on you", duration="1 day")
        yield Usable(Printed(has, spell), aimed="creatures")
