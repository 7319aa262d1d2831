"""Rays and lances, and a yrthak's explosion."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import TRAITS
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import RESOLVED, AttackOutcome
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import add_effect, after_rounds
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapons import UNUSABLE
from tracker.rules.features import Has
from tracker.rules.turns.economy import Cost, turn_of
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.abilities.kit.blows import limit_range
from tracker.srd.abilities.kit.declaring import ability, power, supernatural
from tracker.srd.abilities.kit.steps import LikeSpell, Printed, harms
from tracker.srd.abilities.sprays import is_recharging

EYE_RAYS = supernatural(
    "Eye rays",
    "One ray a round, of fire, cold, electricity or petrification. Each recharges in 4 rounds.",
    "harm",
    "dc",
)
ELECTRICITY_RAY = supernatural("Electricity ray", "A ray of that energy, as far as its range.")
LIGHT_RAY = ability("Light ray", "A ray that no damage reduction stops, as far as its range.")
ENERVATION_RAY = supernatural("Enervation ray", "A ray of 1d4 negative levels.", "range")
SONIC_LANCE = supernatural("Sonic lance", "A ray of sound.", "harm", "range")
EXPLOSION = supernatural(
    "Explosion", "Its lance shatters the ground, in place of a ray.", "harm", "feet"
)


@power(EYE_RAYS, Cost.FREE)
def _eye_rays(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if "use" in turn_of(fight, it.id).done:
            yield f"{it} has fired a ray this round."

    rays = {
        energy: Save(Harm(f"{figures.harm[0].dice} {energy}"), save="Reflex half")
        for energy in ("fire", "cold", "electricity")
    }
    rays["petrification"] = Save(Gives("petrified"), save="Fortitude negates")
    for name, step in rays.items():
        yield Usable(
            Printed(has, step, attack="ranged touch"),
            name=f"{name} ray",
            recharge=Dice(flat=4),
            aimed="creature",
            feet=figures.range,
            hostile=True,
            hindrances=hindrances,
        )


@ELECTRICITY_RAY.on(TRAITS, of_attacker)
def _crackles(has: Has, fight: Fight, attack: Attack) -> list[str]:
    return ["electricity"] * (attack.weapon.name == has.key)


@power(ENERVATION_RAY)
def _enervate(has: Has, it: Profile) -> Usable:
    does = Printed(has, LikeSpell("enervation"))
    return Usable(does, aimed="creature", feet=figures_of(has).range, hostile=True)


for _feature in (ELECTRICITY_RAY, LIGHT_RAY, SONIC_LANCE):
    limit_range(_feature)


@power(SONIC_LANCE)
def _lance(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    does = Does(Harm(f"{figures.harm[0].dice} sonic"), attack="ranged touch")
    return Usable(does, aimed="creature", feet=figures.range, hostile=True, pool=has.key)


@SONIC_LANCE.on(UNUSABLE, own)
def _not_yet(has: Has, fight: Fight, id: Id, weapon: str) -> str:
    return "recharging" if weapon == has.key and is_recharging(profile(fight, id), weapon) else ""


@SONIC_LANCE.on(RESOLVED, of_attacker)
def _spent(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if attack.weapon.name == has.key:
        wait = Effect(on=attack.attacker, name=f"{has.key} recharging", secret=True)
        add_effect(fight, replace(wait, ends=after_rounds(fight, 2)))


@power(EXPLOSION)
def _explosion(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    does, burst = Does(*harms(figures.harm)), Template("burst", figures.feet)
    return Usable(does, aimed="area", template=burst, feet=60, hostile=True, pool="sonic lance")
