"""A shocker lizard's shocks, and a shambler's growth from one."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import ROUNDS_IN, figures_of
from tracker.rules.creature.effects import add_effect, after_rounds, bonus
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Damage, Defence
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.srd.abilities.kit.declaring import ability, power, supernatural
from tracker.srd.abilities.kit.exposure import others_within
from tracker.srd.abilities.kit.steps import Acts, Printed, around_it, expected, harms

STUNNING_SHOCK = supernatural(
    "Stunning shock", "Nonlethal damage to a living neighbour.", "harm", "dc"
)
LETHAL_SHOCK = supernatural(
    "Lethal shock",
    "With others of its kind within 20 feet: this damage and +1 to a DC of 10 for each, up to six.",
    "harm",
    "feet",
)
INVIGORATED = ability(
    "Invigorated by electricity", "Each shock gives it 1d4 Constitution for some hours."
)
_VIGOR = "invigorated"
_MOST_LIZARDS = 6


@power(STUNNING_SHOCK)
def _shock(has: Has, it: Profile) -> Usable:
    def open_to_it(impact: Impact, foe: Profile) -> bool:
        return not (foe.lifeless or immunity(foe, "electricity"))

    does = Printed(has, If(open_to_it, Save(*harms(figures_of(has).harm))))
    return Usable(does, aimed="creature", feet=figures_of(has).range or 5, hostile=True)


@power(LETHAL_SHOCK)
def _shock_together(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)

    def lizards(fight: Fight) -> int:
        kin = (each for each in others_within(fight, it, figures.feet) if each.having(LETHAL_SHOCK))
        return 1 + sum(not each.unable for each in kin)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if lizards(fight) < 2:
            yield f"{it} needs another of its kind within {figures.feet} ft."

    def discharge(impact: Impact, it: Profile) -> None:
        fight, hurt = impact.fight, figures.harm[0]
        dice = hurt.dice.times(min(_MOST_LIZARDS, lizards(fight)))
        damage = (Damage(rolled(fight, it.id, has.key, dice), (hurt.kind,)),)
        shock = Hazard(has.key, "ref", difficulty(10 + lizards(fight)), damage, area=True)
        expose(fight, impact.aim.targets, shock)

    return around_it(Does(Acts(discharge, expected(has))), figures.feet, hindrances=hindrances)


def _invigorate(fight: Fight, id: Id) -> None:
    points = rolled(fight, "", "Constitution gained", Dice(1, 4))
    ends = after_rounds(fight, points * ROUNDS_IN["hour"])
    name = f"{_VIGOR} ({1 + sum(_VIGOR in each.flags for each in profile(fight, id).effects)})"
    gain = (bonus("con", points),)
    add_effect(fight, Effect(on=id, name=name, flags=(_VIGOR,), modifiers=gain, ends=ends))
    fight.log("{} swells with vigor.", fight.creature(id))


@INVIGORATED.on(INCOMING, own, Defence.REACTS)
def _shocked(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    if any("electricity" in part.traits for part in blow.parts):
        _invigorate(fight, id)
