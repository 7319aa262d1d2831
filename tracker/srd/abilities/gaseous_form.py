"""Monsters that turn to mist or smoke."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.rules.casting.stored_spells import count_use
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.conditions import GASEOUS
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.prerequisites import outside_antimagic
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine, own, profile
from tracker.rules.features import Has, read_feature
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_ENDS, TurnEnd
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, All, Do
from tracker.srd.abilities.kit.blows import fits
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import AsSpell, Printed, harms, its_maker_lives, printed_in
from tracker.srd.abilities.kit.toggles import is_under, on_and_off, way_back

GASEOUS_FORM = ability(
    "Gaseous form", "Turns to mist that flies at 20 feet, or back.", needs=(outside_antimagic,)
)
SMOKE_FORM = ability(
    "Smoke form",
    "Turns to smoke, as by gaseous form, or back, as a free action, for 20 rounds a day.",
)
SMOKE_CLAWS = ability(
    "Smoke claws",
    "As smoke, it enters a creature that fails a Fortitude save, and tears it each round until a "
    "new save is made.",
    "harm",
    "dc",
)
STUCK_AS_MIST = "stuck as mist"


def _quicken_the_mist(impact: Impact, it: Profile) -> None:
    for effect in (each for each in it.effects if GASEOUS in each.flags):
        modifiers = (replace(x, value=20) if x.stat == "fly" else x for x in effect.modifiers)
        impact.fight.put(replace(effect, modifiers=tuple(modifiers)))


AS_MIST = All(AsSpell("gaseous form"), Do(_quicken_the_mist, HELPS))


@power(GASEOUS_FORM)
def _mist(has: Has, it: Profile) -> list[Usable]:
    if STUCK_AS_MIST in it.flags:
        return []
    return way_back(it, GASEOUS, "solid form", Cost.STANDARD) or [Usable(Printed(has, AS_MIST))]


_SMOKE_ROUNDS, _AS_SMOKE = 20, "round as smoke"


@power(SMOKE_FORM, Cost.FREE)
def _smoke(has: Has, it: Profile) -> Iterator[Usable]:
    left = _SMOKE_ROUNDS - it.creature.used.count(_AS_SMOKE)
    if left > 0 or is_under(it, "gaseous form"):
        yield on_and_off(has, it, "gaseous form", Cost.FREE, duration=f"{left} rounds")


@SMOKE_FORM.on(TURN_ENDS, own, TurnEnd.FEATURES)
def _count_the_round(has: Has, fight: Fight, id: Id) -> None:
    if is_under(profile(fight, id), "gaseous form"):
        count_use(fight, id, _AS_SMOKE)


INHALED = Lasting("smoke claws", holds=its_maker_lives)


@power(SMOKE_CLAWS)
def _smoke_claws(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if GASEOUS not in it.flags:
            yield f"{it} is not in smoke form."
        if not fits(it, prey := profile(fight, use.targets[0]), figures.up_to):
            yield f"{prey} is too large."

    does = Printed(has, Save(*harms(figures.harm), INHALED))
    return Usable(does, aimed="creature", feet=5, hostile=True, hindrances=hindrances)


@INHALED.each_round
def _cough(has: Has, fight: Fight, id: Id) -> None:
    if effect := has.effect:
        impact = impact_of(fight, effect)
        out = Do(lambda *_: end_openly(fight, effect), HELPS)
        Save(*harms(printed_in(impact).harm), made=out).apply(impact, [id])


@SMOKE_FORM.on(OWN_MODIFIERS, mine)
def _drift(has: Has, it: Profile) -> Iterator[Modifier]:
    for speed in map(read_feature, figures_of(has).words):
        if speed.key == "fly" and is_under(it, "gaseous form"):
            yield Modifier(speed.amount, has.title, stat="fly")
