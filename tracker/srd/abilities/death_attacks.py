"""Attacks that slay outright or devour the dead, and a death that is an attack."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Aim
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import strike
from tracker.rules.attacks.riders import leave_to_gm, on_hit, rolled
from tracker.rules.casting.templates import Template, lay
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature import cues
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.effects import add_effect
from tracker.rules.creature.gear import befall
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import DIED, Damage, Remains, kill
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.who import living, type_of
from tracker.rules.vocabulary.wounds import Kill
from tracker.srd.abilities.kit.blows import natural_weapon
from tracker.srd.abilities.kit.declaring import ability, power, supernatural
from tracker.srd.abilities.kit.steps import Printed

SLAYING = ability("Slaying", "Its arrows slay whatever kind they hit (Fortitude DC 20).")
TRAP_ESSENCE = supernatural(
    "Trap essence",
    "An attack that deals no damage, but whoever is hit saves or dies.",
    "dc",
    left="The essence’s store of spell-like uses, and that it cannot be raised until it is freed.",
)
FEED = supernatural("Feed", "Devours a humanoid’s corpse, so that it cannot be raised.")
DEATH_THROES = ability("Death throes", "It explodes as it dies.", "harm", "dc", "feet")
_SLAYING_DC = 20


@on_hit(SLAYING)
def _slay(fight: Fight, attack: Attack, rider: Rider) -> None:
    it = profile(fight, attack.target)
    against, dc = () if it.lifeless else ("death",), difficulty(_SLAYING_DC)
    peril = Peril(rider.name, "fort", dc, against=against, source=attack.attacker, objects=True)
    if not (it.dead or resists(fight, it.id, peril)):
        kill(fight, it.id)


@power(TRAP_ESSENCE)
def _trap(has: Has, it: Profile) -> list[Usable]:
    claw = natural_weapon(it, "claw")

    def reach_in(fight: Fight, use: Use) -> None:
        assert claw
        attack = plain_attack(it.id, use.targets[0], replace(claw, damage=None, riders=()))
        if strike(fight, attack).hit:
            does = Printed(has, If(living, Save(Kill())), save="Fortitude negates")
            does.befall(fight, profile(fight, it.id), [attack.target])

    return [Usable(reach_in, aimed="creature", feet=it.reach, hostile=True)] if claw else []


@power(FEED, Cost.FULL_ROUND)
def _feed(has: Has, it: Profile) -> Usable:
    def no_corpse(fight: Fight, use: Use) -> Iterator[str]:
        body = profile(fight, use.targets[0])
        if not body.dead or type_of(body) != "humanoid":
            yield f"{body} is no humanoid’s corpse."

    def devour(fight: Fight, use: Use) -> None:
        add_effect(fight, Effect(on=use.targets[0], name=Remains.NONE, flags=(Remains.NONE,)))
        fight.log("{} is devoured.", fight.creature(use.targets[0]))
        if profile(fight, use.targets[0]).hit_dice >= it.hit_dice:
            leave_to_gm(fight, it.id, "growth: a Hit Die for every three such corpses")

    return Usable(devour, aimed="creature", feet=5, hindrances=no_corpse)


@DEATH_THROES.on(DIED, own)
def _explode(has: Has, fight: Fight, id: Id) -> None:
    it, figures = profile(fight, id), figures_of(has)
    if lacks_figures(has) or not it.creature.at:
        return
    fight.log("{} explodes.", it.creature, heading=True)
    parts = tuple(Damage(rolled(fight, "", has.key, h.dice), (h.kind,)) for h in figures.harm)
    laid = lay(fight, Template("burst", figures.feet, centred=True), Aim(), it)
    blast = Hazard(has.key, "ref", difficulty(has.dc or 0), parts, area=True)
    expose(fight, [each.id for each in laid.caught], blast)
    cues.unleashed(fight, id, has.key, laid.squares, laid.origin)
    for weapon in it.creature.holding:
        befall(fight, id, weapon, broken=True)
