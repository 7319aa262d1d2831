"""Pounce, rake, rend and the other ways of striking more or harder than a routine says."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.model.weapon import Rider, Swing, Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.full_attack import full_attack, give_swings, swings_left
from tracker.rules.attacks.resolve import RESOLVED, STRUCK, AttackOutcome
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import bonus, effects_named
from tracker.rules.creature.profile import FIGHTS_ON, MORE_WEAPONS, Profile, mine, own, profile
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.features import Has
from tracker.rules.movement.charge import CHARGES_WITH
from tracker.rules.space.ground import SWIMMING
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor, spend, turn_of, unaffordable
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.srd.abilities.kit.blows import maul, natural_weapon
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import for_the_turn
from tracker.srd.special_attacks.grapple.holds import GRABBED, partners
from tracker.srd.special_attacks.grapple.starting import IMPROVED_GRAB

POUNCE = ability("Pounce", "A charge ends in a full attack, with two rakes.", bodily=True)
RAKE = ability(
    "Rake",
    "Two more claws in a pounce, or with no penalty on a foe that it grapples as its turn begins. "
    "One that neither pounces nor grabs also has them as it swims.",
    "harm",
    bodily=True,
)
REND = ability(
    "Rend",
    "Tears a foe that two of its claws hit in one turn, or with `held` one that it takes hold of.",
    "harm",
    bodily=True,
)
POWERFUL_CHARGE = ability(
    "Powerful charge", "Its charge is a gore for this damage.", "harm", bodily=True
)
LEAP = ability("Leap", "It can give up its bite for four claws.", "attack", bodily=True)
ACID_STING = ability("Acid sting", "Once a round it can sting a foe that it holds.", "harm")
FEROCITY = ability(
    "Ferocity",
    "Fights on unhindered until it is dead.",
    modifiers=lambda _: [bonus(FIGHTS_ON, 2)],
)
_POUNCING, _FREE_TO_RAKE = "pouncing", "free to rake"


def _rakes(it: Profile) -> list[Swing]:
    has = it.having(RAKE)
    rakes = [Swing(each.name, each.bonus) for each in it.weapons if each.name == "rake"]
    return rakes * ((has and figures_of(has).times) or 2)


@POUNCE.on(RESOLVED, of_attacker)
def _pounce(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    """The charge has made the first attack. Each of the others is an `attack` of its own."""
    it = profile(fight, attack.attacker)
    if not attack.charge or turn_of(fight, it.id).attacks:
        return
    swings = [*full_attack(it, attack.weapon), *_rakes(it)]
    swings.remove(next(swing for swing in swings if swing.weapon == attack.weapon.name))
    give_swings(fight, it.id, tuple(swings), made=1)
    for_the_turn(fight, it.id, _POUNCING, modifiers=(bonus("melee attack", 2),))
    fight.log("{} pounces.", it.creature)


@RAKE.on(MORE_WEAPONS, mine)
def _hind_claws(has: Has, it: Profile) -> Iterator[Weapon]:
    """With no printed bonus they hit as its front claws do, or as its first natural weapon."""
    natural = [each for each in it.body.weapons if each.grip == "natural" and not each.ranged]
    like = min(natural, key=lambda each: each.name != "claw", default=None)
    if like and has.dice:
        printed, cuts = figures_of(has).attack, ("piercing", "slashing")
        to_hit = like.bonus if printed is None else printed
        yield Weapon("rake", to_hit, has.dice, grip="natural", secondary=True, traits=cuts)


@ACID_STING.on(MORE_WEAPONS, mine)
def _stinger(has: Has, it: Profile) -> Iterator[Weapon]:
    figures = figures_of(has)
    if figures.harm:
        wound, *more = figures.harm
        riders = tuple(Rider(each.kind, each.dice, each.kind) for each in more)
        sting = Weapon("sting", figures.attack or 0, wound.dice, grip="natural", secondary=True)
        yield replace(sting, traits=(wound.kind,), riders=riders)


def _add_to_the_turn(fight: Fight, it: Profile, more: list[Swing]) -> None:
    spend(fight, it.id, swings=(*swings_left(fight, it), *more))
    for_the_turn(fight, it.id, _FREE_TO_RAKE, quiet=True)


def _rakes_afloat(it: Profile) -> bool:
    return SWIMMING in it.flags and not (it.having(POUNCE) or it.having(IMPROVED_GRAB))


@RAKE.on(TURN_BEGINS, own, TurnStart.STANCES)
def _begin_raking(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    if partners(fight, id) or _rakes_afloat(it):
        _add_to_the_turn(fight, it, _rakes(it))


@ACID_STING.on(TURN_BEGINS, own, TurnStart.STANCES)
def _begin_stinging(has: Has, fight: Fight, id: Id) -> None:
    if partners(fight, id):
        _add_to_the_turn(fight, profile(fight, id), [Swing("sting", figures_of(has).attack or 0)])


def _needs_a_hold(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    name = has.key.split()[-1]
    if isinstance(deed, AttackDeed) and deed.weapon_name(fight) == name:
        it = profile(fight, deed.actor)
        open_to_it = deed.target in partners(fight, it.id) or _rakes_afloat(it)
        ready = open_to_it and effects_named(fight, it.id, _FREE_TO_RAKE)
        if not (ready or effects_named(fight, it.id, _POUNCING)):
            pounce = "in a pounce, or " * bool(it.having(POUNCE))
            yield f"{it} can {name} only {pounce}a foe that it held as its turn began."


def _unhampered(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    grappling = profile(fight, attack.attacker).is_("grappling")
    if attack.weapon.name == has.key.split()[-1] and grappling:
        yield Modifier(4, f"{has.key}: no penalty for grappling", stat="attack")


for _feature in (RAKE, ACID_STING):
    _feature.on(FORBIDS, of_actor)(_needs_a_hold)
    _feature.on(MODIFIERS, of_attacker)(_unhampered)


@REND.on(STRUCK, of_attacker, Phase.LATE)
def _rend(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    figures, foe = figures_of(has), attack.target
    claws = figures.on or ("claw",)
    hits = turn_of(fight, attack.attacker).hits
    landed = sum(is_one_of(weapon, claws) and id == foe for weapon, id in hits)
    second = landed == 2 and is_one_of(attack.weapon.name, claws)
    if second and "held" not in figures.words and not profile(fight, foe).dead:
        maul(fight, profile(fight, attack.attacker), foe, "rend", figures.harm)


@REND.on(GRABBED, own)
def _rend_what_it_holds(has: Has, fight: Fight, id: Id, foe: Id) -> None:
    if "held" in figures_of(has).words:
        maul(fight, profile(fight, id), foe, "rend", figures_of(has).harm)


@POWERFUL_CHARGE.on(CHARGES_WITH, mine)
def _horns(has: Has, it: Profile) -> Weapon | None:
    gore, figures = natural_weapon(it, "gore"), figures_of(has)
    if not (gore and figures.harm):
        return None
    to_hit = gore.bonus if figures.attack is None else figures.attack
    return replace(gore, bonus=to_hit, damage=figures.harm[0].dice)


@power(LEAP, Cost.FREE)
def _leap(has: Has, it: Profile) -> Usable:
    def jump(fight: Fight, use: Use) -> None:
        claws = (Swing("claw", figures_of(has).attack or 0),) * 4
        spend(fight, use.user, full_round=True, standard=True, attacking=True, swings=claws)

    return Usable(jump, hindrances=_needs_a_whole_turn)


def _needs_a_whole_turn(fight: Fight, use: Use) -> Iterator[str]:
    if why := unaffordable(fight, profile(fight, use.user), Cost.FULL_ROUND):
        yield why
