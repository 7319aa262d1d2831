"""What a creature can do with the prize: pick it up, hand it over, drop it or steal it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from math import inf

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret, capital
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Square, feet_between
from tracker.house.stakes.custody import held, pass_to
from tracker.house.stakes.factions import faction
from tracker.house.stakes.knowledge import (
    PrizeName,
    around,
    can_see,
    described,
    knows,
    prize_called,
    prizes,
    space_of,
    the_prize,
)
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.creature import PARTY
from tracker.model.stakes import Prize, Whereabouts
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.checks import meets, numbers, skill_bonus
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.space.ground import check_squares, ground
from tracker.rules.turns.economy import Cost, Deed

ONLY_WITH = (Prize,)

LIFT_DC, PALM_DC = 20, 10


def out_of_reach(fight: Fight, actor: Profile, where: Whereabouts, what: str) -> Iterator[str]:
    """A hand reaches as far as the creature does, and at least into the next square."""
    space = space_of(fight, where)
    if space is None:
        raise Refused(f"{capital(what)} is {where.fate or 'off the map'}.")
    height = fight.creature(where.holder).height if where.holder else 0
    feet = max(feet_between(actor.space, space), abs(actor.creature.height - height))
    if feet > max(actor.reach, FEET_PER_SQUARE):
        yield f"{capital(what)} is {feet} ft away, out of {actor}’s reach."
    elif not ground(fight).line_of_effect(actor.space, space):
        yield f"A wall is between {actor} and {what}."


class PrizeDeed(Deed, frozen=True, kw_only=True):
    menu = "Prize"

    @classmethod
    def relevant(cls, fight: Fight, actor: str) -> bool:
        return bool(fight.count(Prize))

    def chosen(self, fight: Fight) -> Prize:
        """The one named; or else one that it holds or, for a deed that gets it, the nearest."""
        if (name := getattr(self, "prize", "")) or fight.count(Prize) < 2:
            return prize_called(fight, name)
        actor = profile(fight, self.actor)

        def unlikely(prize: Prize) -> tuple[bool, bool, float]:
            space = space_of(fight, prize.where) if actor.creature.at else None
            feet = feet_between(actor.space, space) if space else inf
            return not self.suits(fight, prize), not knows(prize, actor.creature.side), feet

        return min(prizes(fight), key=unlikely)

    def suits(self, fight: Fight, prize: Prize) -> bool:
        return prize.where.holder == self.actor

    def carried(self, fight: Fight) -> Prize:
        prize = self.chosen(fight)
        if prize.where.holder != self.actor:
            where = described(fight, prize.where)
            raise Refused(
                f"{fight.creature(self.actor)} does not have {prize.name}: it is {where}."
            )
        return prize

    def unaware(self, fight: Fight) -> Iterator[str]:
        prize, side = self.chosen(fight), fight.creature(self.actor).side
        if not knows(prize, side):
            yield f"Nobody of {faction(fight, side).name} knows where {prize.name} is."

    def discreetly(self, fight: Fight, told: bool) -> AbstractContextManager[None]:
        """A stop inside this shows on the players' screen only if they are `told`."""
        return fight.doing("{}", Secret(self.title, self.title if told else ""))


class PickUpPrize(PrizeDeed, frozen=True, kw_only=True):
    """Pick the prize up from a square within reach. It provokes."""

    verb = "take prize"
    title = "Pick up the prize"
    cost = Cost.MOVE

    prize: PrizeName = ""

    def suits(self, fight: Fight, prize: Prize) -> bool:
        return not prize.where.holder

    def hindrances(self, fight: Fight) -> Iterator[str]:
        prize = self.chosen(fight)
        if prize.where.holder:
            holder = fight.creature(prize.where.holder)
            raise Refused(f"{holder} has {prize.name}. Steal it, or snatch it with a disarm.")
        yield from out_of_reach(fight, profile(fight, self.actor), prize.where, prize.name)
        yield from self.unaware(fight)

    def carry_out(self, fight: Fight) -> None:
        before = self.chosen(fight)
        if knows(before, PARTY):
            event = provoke(fight, self.actor, "reaches for the prize")
        else:
            with self.discreetly(fight, False):
                event = provoke(fight, self.actor, "stoops")
        prize = the_prize(fight, before.id)
        if not event.stopped and prize.where == before.where:
            words = "{} picks up {}.", fight.creature(self.actor), prize.name
            pass_to(fight, prize.id, Whereabouts(self.actor), *words)


class HandOver(PrizeDeed, frozen=True, kw_only=True):
    """Hand the prize to a willing creature within reach."""

    verb = "give prize"
    title = "Hand over the prize"
    cost = Cost.MOVE

    target: Who
    prize: PrizeName = ""

    @classmethod
    def relevant(cls, fight: Fight, actor: str) -> bool:
        return bool(held(fight, actor))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        self.carried(fight)
        if self.target == self.actor:
            raise Refused("Name somebody else to hand it to.")
        actor, target = profile(fight, self.actor), profile(fight, self.target)
        yield from out_of_reach(fight, actor, Whereabouts(target.id), target.name)
        if target.unable:
            yield f"{target} is {target.unable}."

    def carry_out(self, fight: Fight) -> None:
        giver, taker = fight.creature(self.actor), fight.creature(self.target)
        words = "{} hands {} to {}.", giver, self.carried(fight).name, taker
        pass_to(fight, self.chosen(fight).id, Whereabouts(self.target), *words)


class DropPrize(PrizeDeed, frozen=True, kw_only=True):
    """Drop the prize at your feet, or on a square within reach."""

    verb = "drop prize"
    title = "Drop the prize"
    cost = Cost.FREE

    square: Square | None = None
    prize: PrizeName = ""

    def hindrances(self, fight: Fight) -> Iterator[str]:
        self.carried(fight)
        if self.square:
            check_squares(fight, [self.square])
            there = Whereabouts(at=self.square)
            yield from out_of_reach(fight, profile(fight, self.actor), there, str(self.square))

    def carry_out(self, fight: Fight) -> None:
        actor = profile(fight, self.actor)
        at = self.square or actor.space.corner
        words = "{} drops {} at {}.", actor.creature, self.carried(fight).name, at
        pass_to(fight, self.chosen(fight).id, Whereabouts(at=at), *words)


class Steal(PrizeDeed, frozen=True, kw_only=True):
    """Take the prize unseen: Sleight of Hand, DC 20 from its holder or DC 10 from a square.

    Its holder, or else the sharpest eye of another side, notices the attempt with a Spot check that
    beats yours, whether or not you succeed. That check is rolled in secret. Every side that does
    not notice goes on believing that the prize is where it was.
    """

    verb = "steal prize"
    title = "Steal the prize"
    cost = Cost.STANDARD

    prize: PrizeName = ""

    def suits(self, fight: Fight, prize: Prize) -> bool:
        holder = prize.where.holder
        return not holder or fight.creature(holder).side != fight.creature(self.actor).side

    def hindrances(self, fight: Fight) -> Iterator[str]:
        prize, actor = self.chosen(fight), profile(fight, self.actor)
        if prize.where.holder == actor.id:
            raise Refused(f"{actor} already has {prize.name}.")
        yield from out_of_reach(fight, actor, prize.where, prize.name)
        yield from self.unaware(fight)

    def carry_out(self, fight: Fight) -> None:
        id = self.chosen(fight).id
        before, ours = the_prize(fight, id).where, fight.creature(self.actor).side == PARTY
        ask = Ask(
            self.actor,
            "Sleight of Hand check",
            bonus=lambda: skill_bonus(profile(fight, self.actor), "sleight of hand"),
            against=lambda: difficulty(LIFT_DC if before.holder else PALM_DC),
        )
        with self.discreetly(fight, ours):
            sleight = fight.roll(ask)
        prize, thief = the_prize(fight, id), profile(fight, self.actor)
        if prize.where != before:
            return
        check = "{} rolls Sleight of Hand{}.", thief.creature, numbers(sleight)
        fight.log(*check, secret=True, working=sleight.working)
        noticed = _noticed(fight, thief, before, sleight.total)
        if not meets(sleight):
            attempt = "{} tries to steal {}, and fails.", thief.creature, prize.name
            fight.log(*attempt, secret=not (ours or (noticed == PARTY and knows(prize, PARTY))))
            return
        victim = fight.creature(before.holder) if before.holder else before.at
        how = ", and is seen" if noticed else " unseen"
        words = "{} steals {} from {}{}.", thief.creature, prize.name, victim, Secret(how)
        pass_to(fight, id, Whereabouts(thief.id), *words, seen_by=[noticed])


def _noticed(fight: Fight, thief: Profile, where: Whereabouts, sleight: int) -> str:
    """The side that sees the attempt, if any. Hiding a thief from the players is no help here."""
    if where.holder:
        watchers = [profile(fight, where.holder)]
    else:
        watchers = [
            actor for actor in around(fight, where) if actor.creature.side != thief.creature.side
        ]
    spot = Whereabouts(at=thief.space.corner)
    watchers = [actor for actor in watchers if can_see(fight, actor, spot)]
    if not watchers:
        return ""
    watcher = max(watchers, key=lambda actor: skill_bonus(actor, "spot").total)
    against = Breakdown("Sleight of Hand", (Modifier(sleight, "the thief’s check"),))
    result = fight.roll(
        Ask("", "Spot check", bonus=lambda: skill_bonus(watcher, "spot"), against=lambda: against)
    )
    sees = result.total > sleight
    words = "{} {}{}.", watcher.creature, "notices" if sees else "notices nothing", numbers(result)
    fight.log(*words, secret=True, working=result.working)
    return watcher.creature.side if sees else ""
