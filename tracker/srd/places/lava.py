"""Lava, which burns in it and for a while after."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.grid.squares import Space
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.creature.effects import add_effect, effects_named, end_effects, until_next_turn
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.damage import Damage, deal, massive_damage
from tracker.rules.movement.falling import LANDED
from tracker.rules.movement.routes import fireproof
from tracker.rules.movement.walking import UNDERFOOT, Treading
from tracker.rules.space.land import CLIFF, underfoot
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.turns.timeline import RECURS, ROUND_GOES_BY

EXPOSED, IMMERSED = 2, 20
"""Six-sided dice a round."""
_BURNED, _IN_LAVA, _CLINGING = "burned by lava this round", "in lava", "burning with lava"


def _in_lava(fight: Fight, it: Profile) -> bool:
    return any(spot.ground == "lava" for spot in underfoot(fight, it))


def _burn(fight: Fight, id: Id, dice: int) -> None:
    fight.log("Lava burns {}.", fight.creature(id))
    amount = fight.roll(Ask("", "lava damage", Dice(dice, 6))).total
    massive_damage(fight, id, deal(fight, id, [Damage(amount, ("fire",))]))


def _touch(fight: Fight, id: Id, dice: int = EXPOSED) -> None:
    """Once a round, unless it goes in deeper."""
    it = profile(fight, id)
    if not _in_lava(fight, it) or it.dead or fireproof(it):
        return
    depth = max((each.amount for each in effects_named(fight, id, _IN_LAVA)), default=0)
    if dice > depth or not effects_named(fight, id, _BURNED):
        for name in (_IN_LAVA, _CLINGING, _BURNED):
            end_effects(fight, id, name)
        add_effect(fight, Effect(on=id, name=_IN_LAVA, amount=max(dice, depth), flags=(RECURS,)))
        add_effect(fight, Effect(on=id, name=_BURNED, quiet=True, until=until_next_turn(id)))
        _burn(fight, id, max(dice, depth))


def _come_out(fight: Fight, id: Id) -> None:
    """It clings for 1d3 rounds, at half the dice."""
    for contact in effects_named(fight, id, _IN_LAVA):
        fight.remove(contact.id)
        for _ in range(fight.roll(Ask("", "clinging lava", Dice(1, 3))).total):
            add_effect(fight, replace(contact, id="", name=_CLINGING, amount=contact.amount // 2))


@UNDERFOOT.during(Treading.LAVA)
def _step(fight: Fight, id: Id, left: Space) -> bool:
    if _in_lava(fight, profile(fight, id)):
        _touch(fight, id)
    else:
        _come_out(fight, id)
    return False


@LANDED.add
def _plunge(fight: Fight, id: Id, feet: int) -> None:
    _touch(fight, id, IMMERSED if feet >= CLIFF else EXPOSED)


@ROUND_GOES_BY.add
@TURN_BEGINS.during(TurnStart.LAVA)
def _each_round(fight: Fight, id: Id) -> None:
    if _in_lava(fight, profile(fight, id)):
        end_effects(fight, id, _BURNED)
        _touch(fight, id)
        return
    _come_out(fight, id)
    for clinging in effects_named(fight, id, _CLINGING)[:1]:
        fight.remove(clinging.id)
        _burn(fight, id, clinging.amount)
