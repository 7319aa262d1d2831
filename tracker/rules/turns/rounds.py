"""The passing of turns and rounds."""

from enum import IntEnum, auto

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret
from tracker.model.creature import PARTY, Creature, Place
from tracker.model.dice import PERCENTILE
from tracker.model.effect import Effect, Moment, Until
from tracker.model.encounter import Clock, Turn
from tracker.model.record import Id
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    When,
    add_effect,
    apply_condition,
    end_effect,
    expire,
    run_out,
    until_next_turn,
)
from tracker.rules.creature.profile import profile
from tracker.rules.harm.damage import lose_hit_point
from tracker.rules.switches import Switch
from tracker.rules.turns.order import from_place, roll_initiative


class TurnStart(IntEnum):
    """What happens as a turn begins, in order."""

    CASTING = auto()
    RITUALS = auto()
    ZONES = auto()
    STANCES = auto()
    AFFLICTIONS = auto()
    """What its own features and effects do."""
    BREAKING_FREE = auto()
    HEAT = auto()
    GAZES = auto()
    EXPOSURE = auto()
    SWARMS = auto()
    DAZZLING = auto()
    LAVA = auto()
    DROWNING = auto()
    CONFUSION = auto()
    COMPULSIONS = auto()
    CORNERED = auto()
    MOUNTS = auto()
    HEALING = auto()
    STAKES = auto()


class TurnEnd(IntEnum):
    """What happens as a turn ends, in order."""

    UNSPENT = auto()
    CONCENTRATING = auto()
    FEATURES = auto()
    EXPOSURE = auto()
    FLYING = auto()
    CALTROPS = auto()
    SWIMMING = auto()


TURN_BEGINS: Hook[[Fight, Id], None] = Hook(TurnStart)
"""Once a round for each living creature, even when its turn is skipped."""
TURN_ENDS: Hook[[Fight, Id], None] = Hook(TurnEnd)
FIGHT_BEGINS: Hook[[Fight], None] = Hook()
"""Initiative is rolled, and nobody has had a turn."""
ROUND_BEGINS: Hook[[Fight, int], None] = Hook()

REFILL_BY_ROUND = Switch(
    "round-refill",
    "Actions of opportunity refill at the top of the round",
    "They refill as the owner’s turn starts.",
)

STABILISE_CHANCE = 10


def join_fight(fight: Fight, ids: list[Id]) -> None:
    """Give newcomers to the map their initiative. They are flat-footed until they act."""
    clock = fight.one(Clock)
    if not clock.started:
        return
    ids = [id for id in ids if fight.creature(id).at and fight.creature(id).last_turn is None]
    if unrolled := [id for id in ids if fight.creature(id).initiative is None]:
        fight.settle()  # The roll may stop the action, and players then see the table as it is.
        roll_initiative(fight, list(filter(fight.exists, unrolled)))
    for id in filter(fight.exists, ids):
        it = profile(fight, id)
        if (it.creature.surprised or not clock.alert) and not it.is_("flat-footed"):
            name, until = "flat-footed", until_next_turn(id)
            add_effect(fight, Effect(on=id, name=name, conditions=(name,), until=until))


def end_turn(fight: Fight, id: Id) -> None:
    if fight.exists(id):
        TURN_ENDS(fight, id)
        expire(fight, When.TURN_ENDS, id)
        fight.update(id, immediate_used=False)


def _next_in_round(fight: Fight, place: Place | None) -> Creature | None:
    round = fight.one(Clock).round
    for creature in from_place(fight, place):
        due = creature.waiting or creature.last_turn != round
        if due and not (round == 0 and creature.surprised) and not profile(fight, creature.id).dead:
            return creature
    return None


def advance(fight: Fight, *, from_top: bool = False) -> None:
    """Go on to whoever plays next, passing over the dead and over turns given up."""
    fight.put(Turn())
    while True:
        clock = fight.one(Clock)
        creature = _next_in_round(fight, None if from_top else clock.place)
        from_top = False
        if creature is None:
            if all(profile(fight, each.id).dead for each in from_place(fight, None)):
                return
            begin_round(fight, clock.round + 1)
            from_top = True
            continue
        now = Moment(clock.round, creature.place or clock.place)
        fight.amend(Clock, place=now.place)
        run_out(fight, range(now.round - 1, now.round + 1), now)
        if fight.exists(creature.id) and _begin_turn(fight, creature.id):
            return


def round_heading(round: int) -> str:
    return f"Round {round}" if round else "Surprise round"


def is_round_heading(text: str) -> bool:
    number = text.rpartition(" ")[2]
    return text == round_heading(int(number) if number.isdecimal() and len(number) < 9 else 0)


def begin_round(fight: Fight, round: int) -> None:
    fight.amend(Clock, round=round)
    fight.log(round_heading(round), heading=True)
    if REFILL_BY_ROUND.on(fight):
        for creature in fight.all(Creature):
            fight.update(creature.id, opportunities_used=0)
    ROUND_BEGINS(fight, round)


def _begin_turn(fight: Fight, id: Id) -> bool:
    """False when the creature does not play after all."""
    round, creature = fight.one(Clock).round, fight.creature(id)
    fight.put(Turn(of=id))
    fight.update(id, waiting=False, last_turn=round)
    if creature.last_turn == round:
        fight.log("{} acts.", creature, heading=True)
        return True
    skipped = profile(fight, id).flags.get(Flag.SKIPS_TURN)
    lost = " is skipped" if skipped else ""
    fight.log("{}’s turn{}.", creature, lost, heading=True)
    fight.update(id, provoked=())
    if not REFILL_BY_ROUND.on(fight):
        fight.update(id, opportunities_used=0)
    expire(fight, When.TURN_COMES, id)
    expire(fight, When.TURN_SKIPPED if skipped else When.TURN_TAKEN, id)
    with fight.doing("{}’s turn begins", creature):
        TURN_BEGINS(fight, id)
        _bleed(fight, id)
    if fight.one(Turn).of != id:
        return True  # The GM removed it during a roll, which has moved the turn on already.
    if skipped or profile(fight, id).dead:
        end_turn(fight, id)
        fight.put(Turn())
        return False
    return True


def _bleed(fight: Fight, id: Id) -> None:
    if not fight.exists(id) or not profile(fight, id).is_("dying"):
        return
    result = fight.roll(Ask(id, "stabilise", PERCENTILE, chance=lambda *_: STABILISE_CHANCE / 100))
    it = profile(fight, id)
    if not it.is_("dying"):
        return
    rolled = Secret(f" (d% {result})")
    if result.total <= STABILISE_CHANCE:
        fight.log("{} stops bleeding{}.", it.creature, rolled, secret=it.creature.side != PARTY)
        apply_condition(fight, id, "stable")
    else:
        lose_hit_point(fight, id, f"bleeding (d% {result})")


def give_up_turn(fight: Fight, id: Id) -> None:
    """Its next turn is skipped, and whatever it was holding back is lost."""
    for effect in profile(fight, id).effects:
        if Flag.HOLDS_TURN in effect.flags:
            end_effect(fight, effect)
    until = (Until(When.TURN_SKIPPED, id),)
    add_effect(
        fight, Effect(on=id, name="next turn given up", flags=(Flag.SKIPS_TURN,), until=until)
    )
