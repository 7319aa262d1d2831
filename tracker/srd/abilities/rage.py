"""Frenzies, and a golem that goes berserk."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.model.dice import PERCENTILE
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.compulsions import attack_the_nearest
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import ROUNDS_IN
from tracker.rules.creature.checks import ability_check, log_outcome, meets
from tracker.rules.creature.effects import add_effect, effects_named, end_effects
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import DAMAGED, Hurting
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.presets import apply_named
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import Printed, lasts, tally

BLOOD_FRENZY = ability(
    "Blood frenzy", "Once a day, on the turn after a wound: +2 Strength and Constitution, −2 AC."
)
WOUNDED_RAGE = ability(
    "Wounded rage", "On the turn after a wound: +4 Strength and Constitution, −2 AC, for the fight."
)
BATTLE_FRENZY = ability("Battle frenzy", "A rage with no fatigue afterwards.")
BERSERK = ability(
    "Berserk",
    "Each round of a fight adds 1% to the chance that it runs wild and attacks whoever is nearest. "
    "With a DC, a Charisma check within 60 feet calms it.",
)
_STIRRED = "stirred"
_WILD = "berserk"
_STRAIN = "straining at its bonds"
_FURIES = {BLOOD_FRENZY: "+2 Str and Con, -2 AC", WOUNDED_RAGE: "+4 Str and Con, -2 AC"}


def _stir(has: Has, fight: Fight, id: Id, taken: int) -> None:
    if has.key not in fight.creature(id).used and not effects_named(fight, id, _STIRRED):
        add_effect(fight, Effect(on=id, name=_STIRRED, quiet=True, secret=True))


def _fly_into_it(has: Has, fight: Fight, id: Id) -> None:
    if has.feature and effects_named(fight, id, _STIRRED) and not profile(fight, id).helpless:
        end_effects(fight, id, _STIRRED)
        if not effects_named(fight, id, has.key):
            fight.log("{} flies into a fury.", fight.creature(id))
            apply_named(fight, id, has.key, _FURIES[has.feature])
            fight.update(id, used=(*fight.creature(id).used, *[has.key] * bool(has.per_day)))


for _feature in _FURIES:
    _feature.on(DAMAGED, own, Hurting.FEATURES)(_stir)
    _feature.on(TURN_BEGINS, own, TurnStart.STANCES)(_fly_into_it)
power(BLOOD_FRENZY)(lambda has, it: ())


@power(BATTLE_FRENZY, Cost.FREE)
def _frenzy(has: Has, it: Profile) -> Usable:
    terms = "+4 Str and Con, +2 morale Will, -2 AC"
    return Usable(Printed(has, Gives(terms, lasts(has, "6 rounds"))))


@BERSERK.on(TURN_BEGINS, own, TurnStart.COMPULSIONS)
def _run_wild(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    if not effects_named(fight, id, _WILD):
        chance = tally(fight, id, _STRAIN, 1, ROUNDS_IN["minute"])
        if fight.draw("berserk", PERCENTILE) > chance:
            return
        add_effect(fight, Effect(on=id, name=_WILD))
        fight.log("{} goes berserk.", it.creature)
    attack_the_nearest(fight, it, "on a rampage")


@power(BERSERK, Cost.FREE)
def _calming(has: Has, it: Profile) -> Iterator[Usable]:
    def calm(fight: Fight, use: Use) -> None:
        creator, dc = profile(fight, use.targets[0]), difficulty(has.dc or 0)
        check = partial(ability_check, creator, "cha")
        result = fight.roll(Ask(creator.id, "Charisma check", bonus=check, against=lambda: dc))
        log_outcome(fight, result, meets(result))
        for name in (_WILD, "on a rampage") if meets(result) else ():
            end_effects(fight, it.id, name)

    if has.dc and any(each.name == _WILD for each in it.effects):
        yield Usable(calm, name="heed its creator", aimed="creature", feet=60)
