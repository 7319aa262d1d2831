"""Bodies that burn or freeze whoever touches them, and creatures set on fire."""

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.resolve import STRUCK, AttackOutcome
from tracker.rules.attacks.riders import afflict, harm, on_hit, rolled
from tracker.rules.creature.ability_figures import Hurt, figures_of, lacks_figures
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.immunity import immune_to, immunity
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.space.land import underfoot
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.lasting import Escape, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.srd.abilities.corrosion import ruin_weapon
from tracker.srd.abilities.kit.blows import held_by, is_bodily, maul
from tracker.srd.abilities.kit.declaring import ability, supernatural
from tracker.srd.abilities.kit.steps import Printed, harms, peril_from, printed_in
from tracker.srd.special_attacks.grapple.holds import partners

BURN = ability(
    "Burn",
    "Its slam sets fire on a failed Reflex save: 1d6 a round, until it is put out with `escape`. "
    "Whoever hits it with a bare body is scorched and must save too.",
    "dc",
)
HEAT = ability(
    "Heat",
    "Whoever hits it with a bare body takes this damage. With a DC, a weapon that hits it must "
    "save or be destroyed. Its own attacks have it as printed.",
)
COLD = ability("Cold", "Whoever hits it with a bare body takes this damage.", "harm")
COMBUSTION = ability(
    "Combustion",
    "A hit sets fire on a failed Reflex save, for this damage each round.",
    "harm",
    "dc",
)
FLAMING_BODY = supernatural("Flaming body", "Burns those who grapple it, each round.", "harm")
_FLAMES = Dice(1, 6)
for _kind, _other in ("fire", "cold"), ("cold", "fire"):
    ability(
        f"{_kind.title()} traits",
        f"Immune to {_kind}, and vulnerable to {_other}.",
        flags=(*immune_to(_kind), f"vulnerable to {_other}"),
    )


def in_water(fight: Fight, it: Profile) -> bool:
    return any(spot.ground.endswith("water") for spot in underfoot(fight, it))


ABLAZE = Lasting(
    "on fire",
    escape=Escape(cost=Cost.MOVE, attempt=lambda *_: True),
    dispellable=False,
)


SEARING = Lasting("burning fiercely", escape=Escape(cost=Cost.FULL_ROUND, attempt=lambda *_: True))


def _set_fire(has: Has, fight: Fight, it: Profile, id: Id) -> None:
    figures = figures_of(has)
    flames = SEARING if "hard to put out" in figures.words else ABLAZE
    burning = flames.lasting(str(figures.lasts or "1d4 rounds"))
    if not immunity(profile(fight, id), "fire"):
        Printed(has, Save(*harms(figures.harm), burning)).befall(fight, it, [id])


@ABLAZE.each_round
def _burn_on(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and in_water(fight, profile(fight, id)):
        end_openly(fight, has.effect)
    elif has.effect:
        hurts = printed_in(impact_of(fight, has.effect)).harm
        harm(
            fight, id, rolled(fight, "", "flames", hurts[0].dice if hurts else _FLAMES), "fire", ""
        )


SEARING.each_round(_burn_on)


def _ignites(feature: Feature) -> None:
    @on_hit(feature)
    def ignite(fight: Fight, attack: Attack, rider: Rider) -> None:
        it = profile(fight, attack.attacker)
        if (has := it.having(feature)) and not lacks_figures(has):
            _set_fire(has, fight, it, attack.target)
        else:
            afflict(fight, attack, rider)


_ignites(BURN)
_ignites(COMBUSTION)


@BURN.on(STRUCK, of_target)
def _scorch(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    it = profile(fight, attack.target)
    if is_bodily(attack) and not it.having(HEAT):
        riders = (rider for weapon in it.weapons for rider in weapon.riders)
        flames = [Hurt(r.damage, "fire") for r in riders if r.damage and r.damage_type == "fire"]
        maul(fight, it, attack.attacker, "flames", flames[:1])
        _set_fire(has, fight, it, attack.attacker)


def _sear(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    """An azer's heat, which has neither `touch` nor a DC, is only in its own blows."""
    it, figures = profile(fight, attack.target), figures_of(has)
    if is_bodily(attack) and (has.feature is COLD or has.dc or "touch" in figures.words):
        maul(fight, it, attack.attacker, has.key, figures.harm)
    elif has.dc:
        ruin_weapon(fight, attack, peril_from(fight, it, has, objects=True))


HEAT.on(STRUCK, of_target)(_sear)
COLD.on(STRUCK, of_target)(_sear)


@FLAMING_BODY.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _burn_grapplers(has: Has, fight: Fight, id: Id) -> None:
    for foe in partners(fight, id):
        maul(fight, profile(fight, id), foe, "flames", figures_of(has).harm)


@HEAT.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _burn_the_held(has: Has, fight: Fight, id: Id) -> None:
    for foe in held_by(fight, id) if "while holding" in figures_of(has).words else ():
        maul(fight, profile(fight, id), foe, has.key, figures_of(has).harm)
