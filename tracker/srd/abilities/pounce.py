"""Pounce, and the rakes that come with it."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.effect import Effect, Until
from tracker.model.weapon import Swing, Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.full_attack import full_attack, give_swings
from tracker.rules.attacks.resolve import RESOLVED, Outcome
from tracker.rules.creature.effects import When, add_effect, bonus, effects_named
from tracker.rules.creature.profile import MORE_WEAPONS, Profile, mine, own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.turns.economy import FORBIDS, Deed, turn_of
from tracker.srd.special_attacks.grapple.holds import partners

POUNCE = Feature(
    "Pounce", "A charge ends in a full attack, with two rakes.", kind="ability", bodily=True
)
RAKE = Feature(
    "Rake",
    "Hind claws that it can use in a pounce, or on a foe that it holds.",
    kind="ability",
    bodily=True,
    left="In a grapple, its two rakes are extra attacks and take no penalty.",
)
_POUNCING = "pouncing"


@POUNCE.on(RESOLVED, of_attacker)
def _pounce(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    """The charge has made the first attack. Each of the others is an `attack` of its own."""
    it = profile(fight, attack.attacker)
    if not attack.charge or turn_of(fight, it.id).swings is not None:
        return
    rakes = [Swing(each.name, each.bonus) for each in it.weapons if each.name == "rake"]
    swings = [*full_attack(it, attack.weapon), *rakes * 2]
    swings.remove(next(swing for swing in swings if swing.weapon == attack.weapon.name))
    give_swings(fight, it.id, tuple(swings), made=1)
    momentum, until = (bonus("melee attack", 2),), (Until(When.TURN_ENDS, it.id),)
    add_effect(fight, Effect(on=it.id, name=_POUNCING, modifiers=momentum, until=until))
    fight.log("{} pounces.", it.creature)


@RAKE.on(MORE_WEAPONS, mine)
def _hind_claws(has: Has, it: Profile) -> Iterator[Weapon]:
    """They hit as its front claws do, or else as its first natural weapon, with half Strength."""
    natural = [each for each in it.body.weapons if each.grip == "natural" and not each.ranged]
    like = min(natural, key=lambda each: each.name != "claw", default=None)
    if like and has.dice:
        cuts = ("piercing", "slashing")
        yield Weapon("rake", like.bonus, has.dice, grip="natural", secondary=True, traits=cuts)


def _of_the_actor(fight: Fight, deed: Deed) -> list[Has]:
    return own(fight, deed.actor)


@RAKE.on(FORBIDS, _of_the_actor)
def _needs_a_hold(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, AttackDeed) and deed.weapon_name(fight) == "rake":
        held = deed.target in partners(fight, deed.actor)
        if not held and not effects_named(fight, deed.actor, _POUNCING):
            yield f"{fight.creature(deed.actor)} can rake only in a pounce, or a foe that it holds."
