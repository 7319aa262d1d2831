"""Paralysis, by a hit or in a hold."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import IMMUNE, Peril, of_source
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do
from tracker.srd.abilities.kit.blows import held_by, in_its_grip, maul
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import Printed, lasts
from tracker.srd.special_attacks.grapple.holds import partners

PARALYSIS = Feature(
    "Paralysis",
    "A hit paralyzes unless a Fortitude save is made. A ghoul’s is `paralysis (except elves)`.",
    kind="ability",
    also=("paralyzing touch",),
    bodily=True,
)
PARALYTIC_TENTACLES = ability(
    "Paralytic tentacles",
    "Moves a foe that it holds to its tentacles, which paralyze and gnaw it each round.",
    "harm",
    "dc",
)


@PARALYSIS.on(IMMUNE, of_source)
def _spares_elves(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    spared = has.choice == "except elves" and "elf" in profile(fight, id).kinds
    return "an elf" if spared and "paralysis" in peril.kinds else ""


@PARALYSIS.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _bite_the_held(has: Has, fight: Fight, id: Id) -> None:
    if "while holding" in figures_of(has).words:
        numb = Save(Gives("paralyzed", lasts(has)))
        awake = (each for each in held_by(fight, id) if not profile(fight, each).is_("paralyzed"))
        Printed(has, numb, traits="paralysis").befall(fight, profile(fight, id), awake)


IN_TENTACLES = Lasting("in its tentacles", holds=in_its_grip)


@power(PARALYTIC_TENTACLES, Cost.MOVE)
def _to_the_tentacles(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if use.targets[0] not in partners(fight, it.id):
            yield f"{it} is not holding {fight.creature(use.targets[0])}."

    def transfer(impact: Impact, prey: Profile) -> None:
        IN_TENTACLES.apply(impact, [prey.id])
        _numb(has, impact.fight, it.id)

    does = Printed(has, Do(transfer, HARMS))
    return Usable(does, aimed="creature", hostile=True, hindrances=hindrances)


@PARALYTIC_TENTACLES.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _numb(has: Has, fight: Fight, id: Id) -> None:
    it, figures = profile(fight, id), figures_of(has)
    held = [each for each in partners(fight, id) if IN_TENTACLES.effects_on(profile(fight, each))]
    Printed(has, Save(Gives("paralyzed", str(figures.lasts or "6 rounds")))).befall(fight, it, held)
    for each in held:
        maul(fight, it, each, "mandibles", figures.harm)
