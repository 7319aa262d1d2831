"""Ending a fight: who was overcome, what they carried, and the return to time without turns."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec.structs import replace

from tracker.editing.experience import award, formula_of, share
from tracker.engine.action import Action, Who
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.model.campaign import Experience, Loot, Outcome, Timeline
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect, Moment
from tracker.model.encounter import Clock, Turn
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.casting.passing_time import end_turn_effects, pass_one_round
from tracker.rules.creature.effects import SUMMONED, after_rounds, effects_named, rounds_left
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import ALLIED
from tracker.rules.creature.supplies import belongings
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.turns.rounds import FIGHT_BEGINS, end_turn
from tracker.rules.turns.timeline import END_HEADING, FIGHT_ENDS, TIME_PASSED, Passing

_ROUTED = ("unconscious", "petrified", "panicked", "turned")


def _counts(fight: Fight, earlier: Iterable[Id]) -> list[Profile]:
    """Summoned creatures are part of whoever called them."""
    gone = set(earlier)
    ids = (each.id for each in fight.all(Creature) if each.id not in gone)
    return [profile(fight, id) for id in ids if not effects_named(fight, id, SUMMONED)]


def _is_foe(fight: Fight, creature: Profile) -> bool:
    return creature.creature.side != PARTY and not any(ALLIED(fight, PARTY, creature.creature.side))


def _heroes(fight: Fight, earlier: Iterable[Id]) -> list[Id]:
    """Mounts and companions, which have a challenge rating and no class, take no share."""
    party = [fighter.id for fighter in _counts(fight, earlier) if fighter.creature.side == PARTY]
    sheets = map(fight.sheet, party)
    return [each.of for each in sheets if each.classes or not each.challenge] or party


def foes_standing(fight: Fight) -> list[Id]:
    """Those on the map who earn no experience unless the GM says that they were overcome."""
    foes = (each for each in _counts(fight, ()) if _is_foe(fight, each) and each.creature.at)
    return [each.id for each in foes if not (each.dead or any(map(each.is_, _ROUTED)))]


def _loot(fight: Fight, fallen: Profile) -> Loot:
    """Players are told the kinds of weapon that they can see, and nothing of any magic."""
    sheet = fight.sheet(fallen.id)
    arms = [each for each in sheet.weapons if each.grip not in ("natural", "unarmed")]
    things = belongings(fallen)
    seen = [*dict.fromkeys(weapon_kind(each).name for each in arms)]
    seen += [f"{sheet.armor} armor"] * (sheet.armor != "none") + ["shield"] * bool(sheet.shield)
    if not sheet.wears:
        things += [each for each in seen if each.endswith(("armor", "shield"))]
    seen = seen if fight.in_sight(fallen.creature) else []
    return Loot(fallen.name, tuple(filter(None, things)), tuple(filter(None, seen)))


def heaped(things: Iterable[str]) -> str:
    """`3 × falchion, javelin`."""
    return ", ".join(f"{n} × {name}" if n > 1 else name for name, n in Counter(things).items())


def xp_line(outcome: Outcome) -> str:
    points = set(outcome.xp.values())
    if len(points) == 1 and len(outcome.xp) > 1:
        return f"{points.pop():,} XP each"
    return ", ".join(f"{name} {xp:,} XP" for name, xp in outcome.xp.items())


def _give_experience(fight: Fight, outcome: Outcome) -> None:
    """It takes the place of whatever this outcome gave before."""
    foes = list(filter(fight.exists, outcome.overcome))
    xp, working = award(fight, _heroes(fight, outcome.earlier), foes)
    earned = Counter(fight.one(Experience).earned)
    earned.subtract(outcome.xp)
    earned.update(xp)
    fight.amend(Experience, earned=dict(earned))
    outcome = fight.put(replace(outcome, xp=xp, working=tuple(working)))
    if any(xp.values()):
        fight.log("Experience: {}.", xp_line(outcome))
    for line in (*working, f"For each hero and foe: {formula_of(fight)}"):
        fight.log("{}.", line, secret=True)


def _stop_the_clock(fight: Fight) -> None:
    """Timers keep the rounds that they have left, counted from the next fight's first."""
    effects, areas = fight.all(Effect), fight.all(SpellArea)
    moments = [each.ends for each in effects] + [at for a in areas for at in (a.ends, a.strikes)]
    left = {moment: max(0, rounds_left(fight, moment)) for moment in moments if moment}
    FIGHT_ENDS(fight)
    fought = max(0, fight.one(Clock).round - 1)
    fight.amend(Timeline, passed=fight.one(Timeline).passed + fought)
    fight.put(Clock())
    fight.put(Turn())

    def anew(moment: Moment | None) -> Moment | None:
        return after_rounds(fight, left[moment]) if moment in left else moment

    for effect in fight.all(Effect):
        fight.put(replace(effect, ends=anew(effect.ends)))
    for area in fight.all(SpellArea):
        fight.put(replace(area, ends=anew(area.ends), strikes=anew(area.strikes)))
    for creature in fight.all(Creature):
        # The dead keep their count, so that the next fight rolls none for them.
        count = creature.initiative if profile(fight, creature.id).dead else None
        spent = {"opportunities_used": 0, "immediate_used": False, "provoked": (), "ran": (0, 0)}
        fight.update(creature.id, initiative=count, surprised=False, waiting=False, **spent)


class End(Action, frozen=True, kw_only=True):
    """End the fight, with a summary, what the fallen carried, and experience.

    Foes who are dead, unconscious, petrified, panicked or turned are overcome. Name any `others`
    who count too, such as those who surrendered. Timers run on, and `start` begins another fight.
    """

    verb = "end"
    title = "End the fight"
    typed = False

    others: tuple[Who, ...] = ()

    def objections(self, fight: Fight) -> Iterator[str]:
        if not fight.one(Clock).started:
            raise Refused("No fight is going on.")
        return iter(())

    def perform(self, fight: Fight) -> None:
        rounds, last = max(1, fight.one(Clock).round), fight.one(Outcome)
        earlier, standing = (*last.earlier, *last.overcome), set(foes_standing(fight))
        foes = [fighter for fighter in _counts(fight, earlier) if _is_foe(fight, fighter)]
        beaten = [
            fighter
            for fighter in foes
            if fighter.id in self.others or (fighter.creature.at and fighter.id not in standing)
        ]
        loot = [_loot(fight, fighter) for fighter in beaten if fighter.dead or fighter.helpless]
        fight.log(END_HEADING, heading=True)
        outcome = Outcome(
            rounds=rounds,
            overcome=tuple(fighter.id for fighter in beaten),
            earlier=earlier,
            loot=tuple(each for each in loot if each.things),
        )
        fight.log("It lasted {}.", counted(rounds, "round"))
        for each in outcome.loot:
            fight.log("{} carried: {}.", each.name, ", ".join(each.things), secret=True)
        _give_experience(fight, outcome)
        end_turn(fight, fight.one(Turn).of)
        end_turn_effects(fight)
        acted = {each.id for each in fight.all(Creature) if each.last_turn == rounds}
        _stop_the_clock(fight)
        awake = fight.one(Timeline).awake
        pass_one_round(fight, acted)  # The rest of the last round.
        fight.amend(Timeline, awake=awake)
        fight.settle()
        fight.amend(Outcome, shown=True)


class SetFormula(Action, frozen=True, kw_only=True):
    """The experience that one hero earns for one foe, from `cr`, `level` and `heroes`.

    With none, the usual formula is back. A fight whose summary is still up is worked out again.
    """

    verb = "experience"
    title = "Experience formula"
    edit = True

    formula: str = ""

    def perform(self, fight: Fight) -> None:
        fight.amend(Experience, formula=" ".join(self.formula.split()))
        share(formula_of(fight), Fraction(1), 1, 4)
        if fight.one(Outcome).shown:
            _give_experience(fight, fight.one(Outcome))
        else:
            fight.log("Experience for each hero and foe: {}.", formula_of(fight), secret=True)


class CloseSummary(Action, frozen=True, kw_only=True):
    """Take the last fight's summary off the players' screen."""

    verb = "summary close"
    title = "Close the summary"
    edit = True

    def perform(self, fight: Fight) -> None:
        _close_summary(fight)


@FIGHT_BEGINS.add
def _close_summary(fight: Fight) -> None:
    if fight.one(Outcome).shown:
        fight.amend(Outcome, shown=False)


@TIME_PASSED.during(Passing.SUMMARY)
def _time_moves_on(fight: Fight, rounds: int) -> None:
    _close_summary(fight)


@SETTLE.during(Settling.PEOPLE)
def _party_moves_on(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for before, after in changes.values() if fight.one(Outcome).shown else ():
        hero = isinstance(before, Creature) and before.side == PARTY and not before.hidden
        if hero and getattr(before, "at", None) != getattr(after, "at", None):
            _close_summary(fight)
