"""Areas that catch, hold or trip whoever is in them."""

from tracker.engine.rolling import Ask
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.effect import Effect, Until
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.checks import ask_skill, grapple_bonus, log_outcome, meets, skill_bonus
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When, add_effect, effects_named, knock_down
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast, If
from tracker.rules.vocabulary.who import in_condition, none_of
from tracker.rules.vocabulary.wounds import Harm

_SOLID = {"it is incorporeal": in_condition("incorporeal")}

STUCK = Lasting("web", "immobile", escape=Escape(strength=20, artist=25))
Entry(
    "web",
    Zone(appears=Save(STUCK), inside=Gives("entangled"), cover=(5, 20)),
    unaffected=_SOLID,
    left="Moving in it takes a round and a Strength or Escape Artist check, for 5 ft for each 5 "
    "points over 10. Fire burns a square of it a round, for 2d4 damage to those inside.",
)

_GRASP = Save(Lasting("entangle", "entangled, immobile", escape=Escape(strength=20, artist=20)))
Entry(
    "entangle",
    Zone(appears=_GRASP, enters=_GRASP, each_round=_GRASP, slows=True, height=5),
    unaffected=_SOLID,
)

_SLIP = If(none_of(in_condition("prone")), Save(Gives("prone")))
_BALANCED = "balancing"


def _balance(impact: Impact, it: Profile) -> bool:
    """One check covers a turn's walking. Failure stops it, and by 5 or more fells it."""
    fight = impact.fight
    if it.is_("prone") or effects_named(fight, it.id, _BALANCED):
        return False
    result = fight.roll(ask_skill(fight, it.id, "balance", difficulty(10)))
    log_outcome(fight, result, meets(result))
    flags = () if meets(result) else (Flag.IMMOBILE,)
    until = (Until(When.TURN_ENDS, it.id),)
    add_effect(fight, Effect(on=it.id, name=_BALANCED, flags=flags, quiet=True, until=until))
    if result.total <= 5:
        knock_down(fight, it.id)
    elif not meets(result):
        _SLIP.apply(impact, [it.id])
    return not meets(result)


Entry(
    "grease",
    Zone(appears=_SLIP, each_round=_SLIP, each_step=_balance, slows=True, height=5),
    unaffected=_SOLID,
    left="Cast on an item, it is dropped on a failed save; on armor, it gives +10 to escape.",
)


def _tentacles_win(impact: Impact, it: Profile, *, artist: bool = False) -> bool:
    """An opposed grapple check. A tie goes to the higher modifier, and else to the creature."""
    fight, level = impact.fight, impact.origin.caster_level
    theirs = stack("Tentacles", [Modifier(level, "caster level"), Modifier(8, "Strength and size")])

    def own() -> Breakdown:
        now = profile(fight, it.id)
        return skill_bonus(now, "escape artist") if artist else grapple_bonus(now)

    roller = impact.roller if fight.in_sight(it.creature) else ""
    grip = fight.roll(Ask(roller, "tentacles’ grapple check", bonus=lambda: theirs))
    struggle = fight.roll(Ask(it.id, "grapple check", bonus=own))
    won = (grip.total, grip.added) > (struggle.total, struggle.added)
    verb = "loses to" if won else "beats"
    fight.log("{} {} the tentacles.", it.creature, verb, working=(*struggle.working, *grip.working))
    return won


GRIPPED = Lasting(
    "black tentacles",
    "grappling",
    escape=Escape(
        cost=Cost.STANDARD,
        attempt=lambda impact, it, artist: not _tentacles_win(impact, it, artist=artist),
    ),
)
_CRUSH = Harm("1d6 + 4 bludgeoning")


def _grapple(impact: Impact, it: Profile) -> None:
    """The tentacles seize a creature, or crush one that they hold. They are Large."""
    if it.size_rank <= 2 and _tentacles_win(impact, it):
        (_CRUSH if GRIPPED.effects_on(it) else GRIPPED).apply(impact, [it.id])


_TENTACLES = Do(_grapple, Forecast(damage=4, harm=0.5, conditions=("grappling",)), dice=True)
Entry(
    "black tentacles",
    Zone(appears=_TENTACLES, enters=_TENTACLES, each_round=_TENTACLES, slows=True, height=10),
    unaffected=_SOLID,
)
