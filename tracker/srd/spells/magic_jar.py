"""Magic jar, which takes over another's body."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.sheet import Ability
from tracker.rules.creature.effects import EFFECT_ENDED
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Has
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, of_effect
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import OnCaster


def _take_over(impact: Impact, it: Profile, effect: Effect) -> Effect:
    """The body goes over to the caster's side, and remembers its own."""
    if caster := impact.caster:
        impact.fight.update(it.id, side=caster.creature.side)
    return replace(effect, note=it.creature.side)


def _mind_of_the_caster(impact: Impact, it: Profile) -> str:
    caster = impact.caster or it
    gaps = ((each, (caster.score(each) or 0) - (it.score(each) or 0)) for each in _MENTAL)
    return ", ".join(f"{gap:+} {ability}" for ability, gap in gaps if gap)


_MENTAL: tuple[Ability, ...] = ("int", "wis", "cha")
POSSESSED = Lasting("possessed", _mind_of_the_caster, shape=_take_over)


@POSSESSED.on(EFFECT_ENDED, of_effect)
def _give_back(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on):
        fight.update(effect.on, side=effect.note)


Entry(
    "magic jar",
    Save(POSSESSED, OnCaster(Gives("helpless", name="soulless")), against=("possession",)),
    left="The round in the jar, the caster’s spells, base attack and saves in the host, moving "
    "between bodies, and deaths out of range.",
)
