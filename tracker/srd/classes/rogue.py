"""Trapfinding, and the special abilities that a rogue chooses, which its qualities name."""

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import dex_denied
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.resolve import RESOLVED, STRUCK, AttackOutcome
from tracker.rules.casting.stored_spells import count_use
from tracker.rules.creature.checks import SKILLS, TAKES_TEN
from tracker.rules.creature.effects import (
    RAN_OUT,
    add_effect,
    after_rounds,
    effects_named,
    effects_on,
    end_openly,
    until_next_turn,
)
from tracker.rules.creature.holders import holders
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.profile import own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.features import Has
from tracker.rules.harm.ability_damage import weaken
from tracker.rules.harm.damage import INCOMING, Blow, Defence
from tracker.rules.harm.saves import SAVE_ROLLED, Peril, Saving, resists
from tracker.rules.movement.searching import FINDS_TRAPS
from tracker.rules.space.ground import within_reach_of
from tracker.srd.classes.gifts import class_feature
from tracker.srd.classes.sneak_attack import SNEAKED

CRIPPLING_STRIKE = class_feature("Crippling strike", "A sneak attack also deals 2 Strength damage.")
DEFENSIVE_ROLL = class_feature(
    "Defensive roll",
    "Once a day, a Reflex save against the damage halves a blow that would drop it, if it has its "
    "Dexterity bonus.",
)
OPPORTUNIST = class_feature(
    "Opportunist", "Once a round, an attack of opportunity on a foe that another wounds in melee."
)
SLIPPERY_MIND = class_feature(
    "Slippery mind", "A round after failing a save against an enchantment, it saves once more."
)
class_feature(
    "Skill mastery",
    "Takes 10 on the skills in its brackets whenever that makes the DC, even in a fight.",
    modifiers=lambda has: [
        Modifier(1, stat=TAKES_TEN + each) for each in SKILLS if each in has.choice
    ],
)
TRAPFINDING = class_feature("Trapfinding", "Can find traps of a DC over 20.", flags=(FINDS_TRAPS,))
gains("rogue", 1, TRAPFINDING)
class_feature("Poison use", "Never poisons itself with its own blade.", standing="no bearing")

_ROLLED, _SEIZED, _SLIPPING = "defensive roll", "has been an opportunist", "slippery mind"


@CRIPPLING_STRIKE.on(STRUCK, of_attacker)
def _cripple(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if outcome.damage and SNEAKED in attack.modifiers and not profile(fight, attack.target).dead:
        weaken(fight, attack.target, "str", 2)


@DEFENSIVE_ROLL.on(INCOMING, own, Defence.SHARING)
def _roll_with_it(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    it, damage = profile(fight, id), sum(part.amount for part in blow.parts if not part.nonlethal)
    drops = 0 < it.creature.hp + it.temporary_hp <= damage
    struck = any(part.weapon for part in blow.parts) and fight.exists(blow.source)
    if not (drops and struck) or _ROLLED in it.creature.used:
        return
    weapon = usual_weapon(fight, profile(fight, blow.source))
    if not dex_denied(fight, Attack(blow.source, id, weapon, weapon.bonus)):
        count_use(fight, id, _ROLLED)
        fight.log("{} tries to roll with the blow.", it.creature)
        if resists(fight, id, Peril(_ROLLED, "ref", difficulty(damage))):
            blow.scale(0.5, _ROLLED, lambda part: True)


@RESOLVED.add
def _seize_the_moment(fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    """The chance is spent only if it is taken."""
    if attack.weapon.ranged or not outcome.damage or not fight.exists(attack.target):
        return
    if not holders(fight, OPPORTUNIST):
        return
    foe = profile(fight, attack.target)
    around = within_reach_of(fight, foe.space) if foe.creature.at and not foe.helpless else []
    for id in [it.id for it in around if it.having(OPPORTUNIST) and it.id != attack.attacker]:
        if fight.exists(id) and fight.exists(foe.id) and not effects_named(fight, id, _SEIZED):
            before = fight.creature(id)
            mark = Effect(on=id, name=_SEIZED, quiet=True, until=until_next_turn(id))
            mark = add_effect(fight, mark)
            provoke(fight, foe.id, "reels from the blow", [id])
            if fight.exists(id) and fight.creature(id) == before:
                fight.remove(mark.id)


@SLIPPERY_MIND.on(SAVE_ROLLED, own)
def _keep_wriggling(has: Has, fight: Fight, id: Id, saving: Saving) -> None:
    peril = saving.peril
    if not saving.made and "enchantment" in peril.kinds and peril.name != _SLIPPING:
        chance = Effect(
            on=id,
            name=_SLIPPING,
            source=peril.source,
            note=peril.name,
            amount=peril.dc.total,
            flags=tuple(f"{_SLIPPING}: {kind}" for kind in peril.against),
            secret=True,
            quiet=True,
            ends=after_rounds(fight, 1),
        )
        add_effect(fight, chance)


@RAN_OUT.add
def _wriggle_free(fight: Fight, chance: Effect) -> None:
    if chance.name != _SLIPPING or not fight.exists(id := chance.on):
        return
    held = [e for e in effects_on(fight, id) if e.origin and e.origin.spell.name == chance.note]
    kinds = tuple(flag.partition(": ")[2] for flag in chance.flags)
    again = Peril(_SLIPPING, "will", difficulty(chance.amount), against=kinds, source=chance.source)
    if held and resists(fight, id, again):
        for effect in held:
            end_openly(fight, effect)
