"""What a charmed, dominated, calmed or driven creature may do, and giving it orders."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.effect import Effect, flagged
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.compulsions import APPROACHES, ATTACKS, FLEES, PEACEFUL
from tracker.rules.attacks.menace import TRUSTING
from tracker.rules.attacks.opportunity import HOLDS_BACK
from tracker.rules.casting.cast import Cast
from tracker.rules.casting.cast_spell import origin_of, range_of
from tracker.rules.casting.powers import UsePower, power_named
from tracker.rules.casting.targets import is_hostile, reached
from tracker.rules.creature.checks import ability_check, opposed
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.naming import clean_name
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import SERVES, SWAYED, allied, sways_on
from tracker.rules.harm.saves import IMMUNE, Peril, resists
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Cost, Deed
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import impact_of
from tracker.rules.vocabulary.who import witless
from tracker.rules.vocabulary.wounds import hazard_of

MENTAL_CONTROL = "mental control"
"""The flag of an effect that a ward against control suppresses."""
DIRECTED = "directed"
"""The flag of a control under which a new order is a move action."""
CHAFES = "resists orders against its nature"

CHARMED = (SWAYED, TRUSTING)
"""The flags of a charm: it will not attack its charmer, whose side must not threaten it."""
CONTROLLED = (SWAYED, SERVES, MENTAL_CONTROL)
"""The flags of a creature that fights for whoever controls it."""
DOMINATED = (*CONTROLLED, DIRECTED, CHAFES)
"""Those of a controlled creature that saves again when an order is against its nature."""

_FIGHT = "fight"


def victims_of(fight: Fight, deed: Deed) -> list[Id] | None:
    """Those at whom a deed is aimed, or None if it is not hostile."""
    if isinstance(deed, Cast):
        with suppress(Refused):  # Its own objections say what is wrong with it.
            origin = origin_of(fight, profile(fight, deed.actor), deed.recipe)
            _, targets = reached(fight, origin, deed.aim)
            return [it.id for it in targets] if is_hostile(fight, origin, targets) else None
    if isinstance(deed, UsePower):
        power = power_named(profile(fight, deed.actor), deed.power)
        return list(deed.targets) if power.hostile or power.cost is Cost.ATTACK else None
    target = getattr(deed, "target", "")
    violent = isinstance(deed, AttackDeed) or deed.menu in ("Attack", "Maneuver")
    return [target] if violent and target else None


_BINDING = frozenset({SWAYED, PEACEFUL, ATTACKS, FLEES, APPROACHES})


@FORBIDS.add
def _against_its_bonds(fight: Fight, deed: Deed) -> Iterator[str]:
    it = profile(fight, deed.actor)
    if _BINDING.isdisjoint(it.flags):
        return
    victims = victims_of(fight, deed)
    for effect in it.effects:
        if PEACEFUL in effect.flags and victims is not None:
            yield f"{it} will do no violence ({effect.name})."
        if not fight.exists(effect.source):
            continue
        other = profile(fight, effect.source)
        if SWAYED in effect.flags and other.id in (victims or ()):
            yield f"{it} will not attack {other} ({effect.name})."
        if ATTACKS in effect.flags and victims is not None and other.id not in victims:
            yield f"{it} must attack {other} ({effect.name})."
        for flag, way, words in ((FLEES, 1, "away from"), (APPROACHES, -1, "toward")):
            if flag in effect.flags and not _goes(deed, it, other, way):
                yield f"{it} can only move {words} {other} ({effect.name})."


def _goes(deed: Deed, it: Profile, other: Profile, way: int) -> bool:
    """Whether a deed is movement that ends farther (1) or nearer (-1), or readies it to move."""
    *_, goal = getattr(deed, "squares", None) or [getattr(deed, "square", None)]
    if deed.menu != "Move" or not (goal and it.creature.at and other.creature.at):
        return deed.menu == "Move"
    change = distance(other, it, it.space.moved_to(goal)) - distance(other, it)
    return change * way > 0


@HOLDS_BACK.add
def _keeps_the_peace(fight: Fight, it: Profile, other: Profile) -> bool:
    """The GM's creatures do not break their own side's charm unasked."""
    if PEACEFUL in it.flags:
        return True
    charms = other.effects if TRUSTING in other.flags and it.creature.side != PARTY else ()
    charmers = (e.source for e in charms if TRUSTING in e.flags and fight.exists(e.source))
    return any(allied(fight, it.creature, fight.creature(id)) for id in charmers)


@IMMUNE.add
def _cannot_understand(fight: Fight, id: Id, peril: Peril) -> str:
    if (kind := "language-dependent") not in peril.against:
        return ""
    it = profile(fight, id)
    dumb = witless(Impact(fight, Origin.named(peril.name)), it)
    return kind if dumb or it.is_("deafened") else ""


class Order(Deed, frozen=True, kw_only=True):
    """Tell a charmed or controlled creature what to do. The order `fight` brings it to your side.

    A charmed creature fights for you, or does what it is `unwilling` to, only if you win an opposed
    Charisma check, with one try for each order. Ordering a dominated creature is a move action,
    and one that is `unwilling` saves again at +2.
    """

    verb = "order"
    title = "Give an order"
    menu = "Turn"
    cost = Cost.MOVE

    target: Who
    what: str = _FIGHT
    unwilling: bool = False

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(each.source == actor for each in fight.filed(Effect, flagged(SWAYED)))

    def _hold(self, fight: Fight) -> Effect:
        holds = [each for each in sways_on(fight, self.target) if each.source == self.actor]
        if not holds:
            pair = fight.creature(self.actor), fight.creature(self.target)
            raise Refused("{} has no hold on {} just now.".format(*pair))
        return max(holds, key=lambda each: MENTAL_CONTROL in each.flags)

    def _words(self) -> str:
        return clean_name(self.what).lower()

    def costs(self, fight: Fight) -> Cost:
        return self.cost if DIRECTED in self._hold(fight).flags else Cost.FREE

    def prepares(self, fight: Fight) -> bool:
        return True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        hold, master, it = (
            self._hold(fight),
            profile(fight, self.actor),
            profile(fight, self.target),
        )
        if self._words() in hold.note.splitlines():
            yield f"{it} has refused that order already."
        if DIRECTED not in hold.flags and it.is_("deafened"):
            yield f"{it} cannot hear the order."
        # Domination that a creature can resist works at any distance.
        reach = range_of(hold.origin) if hold.origin and CHAFES not in hold.flags else None
        if DIRECTED in hold.flags and reach and distance(master, it) > reach.feet:
            yield f"{it} is beyond the {reach.feet} ft that {hold.name} reaches."

    def carry_out(self, fight: Fight) -> None:
        hold, what = self._hold(fight), self._words()
        master, subject = fight.creature(self.actor), fight.creature(self.target)
        fight.log(
            "{} gives {} an order{}.", master, subject, private(master, f": {what}"), secret=True
        )
        if CHAFES in hold.flags and self.unwilling:
            if _throws_off(impact_of(fight, hold), self.target):
                end_openly(fight, hold)
                return
        elif MENTAL_CONTROL not in hold.flags and (self.unwilling or what == _FIGHT):
            obeys = self._persuades(fight)
            if now := fight.get(Effect, hold.id):
                flags = (*now.flags, *[SERVES] * (obeys and what == _FIGHT))
                refused = now.note if obeys else f"{now.note}\n{what}".strip()
                fight.put(structs.replace(now, flags=flags, note=refused))
            if not obeys:
                fight.log("{} refuses.", subject, secret=master.side != PARTY)
                return
        fight.log("{} obeys.", subject, secret=master.side != PARTY)

    def _persuades(self, fight: Fight) -> bool:
        master = self.actor, lambda: ability_check(profile(fight, self.actor), "cha")
        subject = self.target, lambda: ability_check(profile(fight, self.target), "cha")
        return opposed(fight, "Charisma check", master, subject) >= 0


def _throws_off(impact: Impact, id: Id) -> bool:
    bonus = Modifier(2, "against its nature")
    return resists(impact.fight, id, replace(hazard_of(impact), save="will", modifiers=(bonus,)))
