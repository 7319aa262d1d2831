"""Music that captivates, stuns, charms or sets its hearers dancing."""

import dataclasses

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import DENIES_DEX
from tracker.rules.attacks.compulsions import APPROACHES, PEACEFUL
from tracker.rules.attacks.menace import ENTRANCED, JOLTED
from tracker.rules.attacks.resolve import RESOLVED, AttackOutcome
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.usables import Usable
from tracker.rules.casting.zone_steps import SILENCED
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import end_effects, end_openly, rounds_left
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.saves import SAVE_ROLLED, Saving, resists
from tracker.rules.movement.walking import STEPPING, Leaving, Walk
from tracker.rules.space.land import land, swims, underfoot
from tracker.rules.space.threat import distance
from tracker.rules.turns.rounds import TURN_ENDS, TurnEnd
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Choice, If
from tracker.rules.vocabulary.who import all_of, none_of, of_kind, up_to_hit_dice
from tracker.rules.vocabulary.wounds import hazard_of
from tracker.srd.abilities.kit.declaring import power, supernatural
from tracker.srd.abilities.kit.exposure import PROOF, make_proof, once_a_day, unproven
from tracker.srd.abilities.kit.kinship import is_kin, sprite
from tracker.srd.abilities.kit.steps import AsSpell, Printed, around_it, as_fear
from tracker.srd.abilities.sonic_attacks import DEAF, ENTHRALLING, hears

CAPTIVATING_SONG = supernatural(
    "Captivating song",
    "Those who fail a Will save can only walk towards it, and put up no defense beside it, while "
    "it sings and for a round after.",
    "dc",
    "feet",
)
TRILL = supernatural(
    "Trill",
    "Stuns those who fail a Will save, while it trills and for 1d4 rounds after. An attack on one, "
    "or a full round of shaking, gives it a new save.",
    "dc",
    "feet",
)
PIPES = supernatural("Pipes", "A tune of charm, sleep or fear for all but satyrs.", "dc", "feet")
FIDDLE = supernatural(
    "Fiddle", "All but sprites save or dance, until it does not play on its turn.", "dc", "feet"
)
_CAPTIVE = (APPROACHES, PEACEFUL, NO_SPELLS, Flag.NO_THREAT)


def _goes_on(impact: Impact, it: Profile) -> bool:
    """Its maker keeps it up by itself, for as long as it can act."""
    return bool(impact.caster and not impact.caster.unable and SILENCED not in impact.caster.flags)


CAPTIVATED = Lasting(
    "captivated",
    flags=_CAPTIVE,
    holds=_goes_on,
    then=Gives("", "1 round", name="spellbound", flags=_CAPTIVE[1:]),
)


@power(CAPTIVATING_SONG)
def _sing(has: Has, it: Profile) -> Usable:
    does = Printed(has, If(hears, once_a_day(CAPTIVATED)), traits=f"{ENTHRALLING}, charm")
    return around_it(does, figures_of(has).feet)


@CAPTIVATED.on(DENIES_DEX, of_target)
def _no_resistance(has: Has, fight: Fight, attack: Attack) -> str:
    singer = has.effect and has.effect.source == attack.attacker
    gap = distance(profile(fight, attack.attacker), profile(fight, attack.target))
    return has.title if singer and gap <= FEET_PER_SQUARE else ""


@power(TRILL)
def _trill(has: Has, it: Profile) -> Usable:
    """Trilling again renews it."""
    stupor = TRANSFIXED.lasting("1d4+1 rounds")
    does = Printed(
        has,
        If(
            hears,
            If(lambda _, it: TRANSFIXED.effects_on(it), stupor, otherwise=once_a_day(stupor)),
        ),
        traits=f"{ENTHRALLING}, compulsion",
    )
    return around_it(does, figures_of(has).feet)


TRANSFIXED = Lasting("transfixed", "stunned", flags=(ENTRANCED,))


@TRANSFIXED.on(RESOLVED, of_target)
def _attacked(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    _jolted(has, fight, attack.target)


@TRANSFIXED.on(JOLTED, own)
def _jolted(has: Has, fight: Fight, id: Id) -> None:
    if has.effect:
        impact = impact_of(fight, has.effect)
        if resists(fight, id, dataclasses.replace(hazard_of(impact), save="will")):
            end_openly(fight, has.effect)
            if impact.roller:
                make_proof(fight, id, impact.roller, "trill")


@TRANSFIXED.on(SAVE_ROLLED, own)
def _cannot_dodge(has: Has, fight: Fight, id: Id, saving: Saving) -> None:
    peril = saving.peril
    its_breath = has.effect and peril.source == has.effect.source and "breath" in peril.name
    if its_breath and saving.made:
        saving.made = False
        fight.log("{} is transfixed, so the save does not count.", fight.creature(id))


def _is_perilous(fight: Fight, it: Profile, square: Square) -> bool:
    there = it.space.moved_to(square)
    grounds = {spot.ground for spot in underfoot(fight, it, there)}
    fires = (each for each in fight.all(SpellArea) if "fire" in each.origin.spell.traits)
    return bool(
        grounds & {"lava", "chasm"}
        or ("deep water" in grounds and not swims(it))
        or (not it.creature.height and land(fight).edge(it.space, there) < 0)
        or any(square in each.squares for each in fires)
    )


@CAPTIVATED.on(STEPPING, lambda fight, walk, square: own(fight, walk.mover), Leaving.FEATURES)
def _second_thoughts(has: Has, fight: Fight, walk: Walk, square: Square) -> bool:
    """One more save, at the brink. Whoever makes it stops there."""
    it, effect = profile(fight, walk.mover), has.effect
    if not (effect and walk.voluntary) or effect.amount or not _is_perilous(fight, it, square):
        return False
    impact, effect = impact_of(fight, effect), fight.put(replace(effect, amount=1))
    if not resists(fight, it.id, dataclasses.replace(hazard_of(impact), save="will")):
        return False
    end_openly(fight, effect)
    end_effects(fight, it.id, "spellbound")
    if impact.roller:
        make_proof(fight, it.id, impact.roller, CAPTIVATING_SONG.name.lower())
    return True


@power(PIPES)
def _pipe(has: Has, it: Profile) -> Usable:
    charm = Save(AsSpell("charm person", "1 hour/level"), made=PROOF, against=("charm",))
    sleep = Save(AsSpell("sleep", "1 minute/level"), made=PROOF, against=("sleep",))
    tunes = Choice(
        {
            "charm": If(of_kind("humanoid"), charm),
            "sleep": If(up_to_hit_dice(4), sleep),
            "fear": as_fear("1 round/level", PROOF),
        }
    )
    heard = If(all_of(unproven, none_of(is_kin, DEAF)), tunes)
    does = Printed(has, heard, traits="sonic, mind-affecting")
    return around_it(does, figures_of(has).feet, choices=(*tunes.options,))


@power(FIDDLE)
def _fiddle(has: Has, it: Profile) -> Usable:
    """A dance is given until just after the fiddler's next turn begins, and then renewed."""
    dance = AsSpell("irresistible dance", "2 rounds")
    heard = If(none_of(sprite, DEAF), If(_is_dancing, dance, otherwise=Save(dance)))
    does = Printed(has, heard, traits="sonic, mind-affecting, compulsion")
    return around_it(does, figures_of(has).feet)


def _is_dancing(impact: Impact, it: Profile) -> bool:
    return any(each.name == "irresistible dance" for each in it.effects)


@FIDDLE.on(TURN_ENDS, own, TurnEnd.FEATURES)
def _stop_playing(has: Has, fight: Fight, id: Id) -> None:
    for effect in fight.all(Effect):
        hers = (effect.name, effect.source) == ("irresistible dance", id)
        if hers and effect.ends and rounds_left(fight, effect.ends) < 2:
            end_openly(fight, effect)
