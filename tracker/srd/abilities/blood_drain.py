"""Monsters that fasten on a victim and drain its blood."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.dice import Dice
from tracker.model.effect import Effect, Link
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import STRUCK, AttackOutcome
from tracker.rules.attacks.riders import harm, rolled
from tracker.rules.creature.ability_figures import ROUNDS_IN, Hurt, figures_of
from tracker.rules.creature.effects import after_rounds, effects_named, end_openly
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has, read_feature
from tracker.rules.harm.damage import Damage, deal, gain_temporary
from tracker.rules.turns.economy import ACTED, FORBIDS, Cost, Deed, of_actor
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Lasting, impact_of
from tracker.srd.abilities.kit.blows import maul, natural_weapon, of_its_holders
from tracker.srd.abilities.kit.declaring import ability
from tracker.srd.abilities.kit.steps import (
    Printed,
    for_the_turn,
    its_maker_lives,
    printed_in,
    struggle,
)
from tracker.srd.special_attacks.grapple.holds import GRAPPLE, automatic_hit, holds_on, partners
from tracker.srd.special_attacks.grapple.starting import ATTACH, wins_check

BLOOD_DRAIN = ability(
    "Blood drain",
    "Takes Constitution from whoever it holds as its turn begins. `sated at 4` then lets go.",
    "harm",
    bodily=True,
)
_SEVERED = "severed mouth"
_FED = "fed"


@BLOOD_DRAIN.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _drink(has: Has, fight: Fight, id: Id) -> None:
    figures = figures_of(has)
    fill = next((read_feature(each).amount for each in figures.words if "sated" in each), 0)
    elsewhere = figures.burst or "once pinned" in figures.words
    for link in () if elsewhere else GRAPPLE.made_by(fight, id):
        for hurt in figures.harm[:1]:
            amount = rolled(fight, id, "blood drain", hurt.dice)
            taken = harm(fight, link.target, amount, hurt.kind, id, drain=hurt.drain)
            fight.update(id, used=(*fight.creature(id).used, *[has.key] * taken * bool(fill)))
        if fill and fight.creature(id).used.count(has.key) >= fill and fight.get(Link, link.id):
            fight.log("{} is sated, and lets go.", fight.creature(id))
            fight.remove(link.id)


@ATTACH.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _gnaw(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    bite = None if it.having(BLOOD_DRAIN) else natural_weapon(it, "bite")
    for link in GRAPPLE.made_by(fight, id):
        if bite:
            automatic_hit(fight, id, link.target, replace(bite, riders=()))


@ATTACH.on(FORBIDS, of_its_holders)
def _only_a_pin(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if deed.verb == "escape":
        yield f"{fight.creature(deed.actor)} must pin what has attached itself, to be rid of it."


@ATTACH.on(ACTED, of_its_holders)
def _pulled_off(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    for link in GRAPPLE.made_on(fight, deed.actor):
        if (it := profile(fight, link.source)).having(ATTACH) and it.is_("pinned"):
            fight.log("{} pulls {} off.", fight.creature(deed.actor), it.creature)
            fight.remove(link.id)


def _tear_one_off(impact: Impact, it: Profile, artist: bool) -> bool:
    """True once the last is off."""
    if not struggle(impact, it, artist):
        return False
    deal(impact.fight, it.id, [Damage(1)])
    mouths = MOUTHS.effects_on(it)[0]
    impact.fight.put(replace(mouths, amount=mouths.amount - 1))
    return mouths.amount == 1


MOUTHS = Lasting(
    "bitten fast",
    amount=1,
    escape=Escape(cost=Cost.STANDARD, attempt=_tear_one_off),
    holds=its_maker_lives,
)


@BLOOD_DRAIN.on(STRUCK, of_attacker, Phase.LATE)
def _fasten(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    """Of a creature with many mouths, which a Strength check tears off one at a time."""
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    bites = figures_of(has).burst and attack.weapon.name == "bite" and not attack.crushing
    if bites and not foe.dead and wins_check(fight, "grapple", it.id, foe.id):
        if earlier := MOUTHS.effects_on(foe):
            fight.put(replace(earlier[0], amount=earlier[0].amount + 1))
        else:
            MOUTHS.apply(Printed(has).impact(fight, it), [foe.id])


def sever_a_mouth(fight: Fight, mouths: Effect) -> None:
    """It goes on biting for a while, as an effect of its own."""
    rounds = rolled(fight, "", "rounds that it bites on", Dice(1, 4))
    loose = replace(mouths, id="", amount=1, ends=after_rounds(fight, rounds), note=_SEVERED)
    fight.add(replace(loose, name=_SEVERED, features=LOOSE_MOUTH.features()))
    if mouths.amount > 1:
        fight.put(replace(mouths, amount=mouths.amount - 1))
    else:
        end_openly(fight, mouths)


LOOSE_MOUTH = Lasting(_SEVERED)


@MOUTHS.each_round
def _suck(has: Has, fight: Fight, id: Id) -> None:
    impact = impact_of(fight, has.effect) if has.effect else None
    if has.effect and impact and impact.caster:
        bite = natural_weapon(impact.caster, "bite")
        wounds = [Hurt(bite.damage)] * has.effect.amount if bite and bite.damage else []
        maul(fight, impact.caster, id, "mouths", wounds)
        for hurt in printed_in(impact).harm:
            amount = rolled(fight, "", "blood drain", hurt.dice.times(has.effect.amount))
            harm(fight, id, amount, hurt.kind, impact.roller)


LOOSE_MOUTH.each_round(_suck)


@BLOOD_DRAIN.on(ACTED, of_actor)
def _sink_fangs(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    """A pin lasts only until its next turn, so a vampire drinks as it pins, once a round."""
    id, figures = deed.actor, figures_of(has)
    if deed.verb != "pin" or "once pinned" not in figures.words or effects_named(fight, id, _FED):
        return
    for foe in partners(fight, id):
        for hurt in figures.harm[:1] if holds_on(profile(fight, foe), id, "pinned") else ():
            for_the_turn(fight, id, _FED, secret=True, quiet=True)
            amount = rolled(fight, id, "blood drain", hurt.dice)
            if harm(fight, foe, amount, hurt.kind, id, drain=hurt.drain):
                gain_temporary(fight, id, "drained life", 5, after_rounds(fight, ROUNDS_IN["hour"]))
