"""What a creature can and cannot do once it is in a grapple."""

from collections.abc import Callable, Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed, use_swing
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.opposed_rolls import without_weapon
from tracker.rules.attacks.resolve import finish
from tracker.rules.casting.zone_forces import resisting_grapple
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.checks import beats_all, grapple_bonus, skill_bonus
from tracker.rules.creature.conditions import FREE_MOVEMENT
from tracker.rules.creature.effects import add_effect, after_rounds, bonus, end_effect, end_effects
from tracker.rules.creature.profile import halved, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.movement.through_foes import Passing
from tracker.rules.movement.walking import Walk, walk_along
from tracker.rules.space.ground import on_the_map
from tracker.rules.turns.economy import FORBIDS, Cost, Deed
from tracker.rules.vocabulary.breaking_free import BreakFree, held_by
from tracker.srd.places.water import in_deep_water
from tracker.srd.special_attacks.grapple.holds import (
    GRAPPLE,
    ONE_LIMB,
    holds_on,
    partners,
    reasons_not_to_wield,
    restrain,
    step_clear,
    tangle,
)
from tracker.srd.special_attacks.grapple.starting import (
    GRABS,
    IMPROVED_GRAB,
    later_attack,
    reasons_against_another_check,
    wins_check,
)


def _grappling(fight: Fight, actor: Id) -> bool:
    return bool(partners(fight, actor))


def _opponents(fight: Fight, id: Id) -> list[Id]:
    """Those whom it must beat. Refused when it is in no grapple."""
    creature, others = fight.creature(id), partners(fight, id)
    if not others:
        raise Refused(f"{creature} is not in a grapple.")
    foes = [each for each in others if hostile(fight, creature, fight.creature(each))]
    return foes or others


def _beats(
    fight: Fight, purpose: str, id: Id, bonus: Callable[[], Breakdown], foes: list[Id]
) -> bool:
    def theirs(foe: Id) -> Breakdown:
        return grapple_bonus(profile(fight, foe))

    return beats_all(fight, purpose, (id, bonus), [(foe, partial(theirs, foe)) for foe in foes])


class Pin(AttackDeed, frozen=True, kw_only=True):
    """Win a grapple check to hold a foe that you are grappling still for 1 round.

    It can only try to escape. Against anyone else it has Dexterity 0, and −4 AC in melee.
    """

    verb = "pin"
    title = "Pin"
    menu = "Grapple"
    relevant = staticmethod(_grappling)

    def adapted(self, fight: Fight, attack: Attack) -> Attack:
        return without_weapon(profile(fight, self.actor), attack)

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        it = profile(fight, self.actor)
        if self.target not in partners(fight, it.id):
            raise Refused(f"{it} is not grappling {fight.creature(self.target)}.")
        return reasons_against_another_check(fight, it)

    def deliver(self, fight: Fight, attack: Attack) -> None:
        won = wins_check(fight, "pin", self.actor, self.target, later_attack(attack))
        finish(fight, attack)
        if won and self.target in partners(fight, self.actor):
            for earlier in holds_on(profile(fight, self.target), self.actor, "pinned"):
                fight.remove(earlier.id)
            restrain(fight, self.target, self.actor, "pinned", ends=after_rounds(fight, 1))
            fight.log("{} pins {}.", fight.creature(self.actor), fight.creature(self.target))


class EscapeGrapple(Deed, frozen=True, kw_only=True):
    """Spend an attack on a grapple check that beats everyone who holds you, and step clear.

    When pinned, winning ends only the pin. With `artist` you roll Escape Artist instead, as a
    standard action. Outside a grapple, it breaks free of a web or the like.
    """

    verb = "escape"
    title = "Escape"
    menu = "Grapple"
    cost = Cost.ATTACK
    relevant = staticmethod(_grappling)

    artist: bool = False

    def _from_an_effect(self, fight: Fight) -> BreakFree | None:
        held = not partners(fight, self.actor) and held_by(profile(fight, self.actor))
        return BreakFree(actor=self.actor, artist=self.artist) if held else None

    def objections(self, fight: Fight) -> Iterator[str]:
        other = self._from_an_effect(fight)
        return other.objections(fight) if other else super().objections(fight)

    def perform(self, fight: Fight) -> None:
        if other := self._from_an_effect(fight):
            other.perform(fight)
        else:
            super().perform(fight)

    def costs(self, fight: Fight) -> Cost:
        return self.price()

    def price(self) -> Cost:
        return Cost.STANDARD if self.artist else Cost.ATTACK

    def hindrances(self, fight: Fight) -> Iterator[str]:
        _opponents(fight, self.actor)
        return reasons_against_another_check(fight, profile(fight, self.actor))

    def carry_out(self, fight: Fight) -> None:
        id, foes = self.actor, _opponents(fight, self.actor)
        pins = [pin for foe in foes for pin in holds_on(profile(fight, id), foe, "pinned")]
        place = [] if self.artist else [later_attack(use_swing(fight, id, foes[0]))]

        def bonus() -> Breakdown:
            it = profile(fight, id)
            return (
                skill_bonus(it, "escape artist") if self.artist else resisting_grapple(it, *place)
            )

        free = FREE_MOVEMENT in profile(fight, id).flags
        if not (free or _beats(fight, "escape", id, bonus, [pin.source for pin in pins] or foes)):
            return
        for pin in pins:
            end_effect(fight, pin)
        fight.log("{} {}.", fight.creature(id), "breaks the pin" if pins else "escapes")
        if not pins:
            for link in GRAPPLE.links(fight, id):
                fight.remove(link.id)
            step_clear(fight, id)


class LetLoose(Deed, frozen=True, kw_only=True):
    """End the holds that you took, and step clear."""

    verb = "not grapple"
    title = "Let go"
    menu = "Grapple"
    cost = Cost.FREE
    relevant = staticmethod(_grappling)

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not GRAPPLE.made_by(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} has taken hold of nobody.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        for link in GRAPPLE.made_by(fight, self.actor):
            fight.remove(link.id)
            fight.log("{} lets go of {}.", *map(fight.creature, link.about()))


class MoveGrapple(Deed, frozen=True, kw_only=True):
    """Beat everyone you are grappling to move the whole grapple at half your speed.

    The check is at +4 if your only opponent is one that you have pinned. In deep water, one
    whose improved grab `tows` takes a foe no larger along at full speed, as a move with no check.
    """

    verb = "drag"
    title = "Move the grapple"
    menu = "Grapple"
    cost = Cost.STANDARD
    relevant = staticmethod(_grappling)

    square: Square

    def _tows(self, fight: Fight) -> bool:
        it = profile(fight, self.actor)
        if not ((grab := it.having(IMPROVED_GRAB)) and "tows" in figures_of(grab).words):
            return False
        held = [link.target for link in GRAPPLE.made_by(fight, it.id)]
        light = all(profile(fight, id).size_rank <= it.size_rank for id in held)
        ends = it.space, it.space.moved_to(self.square)
        alone = {it.id, *held}.issuperset(tangle(fight, it.id))
        return light and alone and all(in_deep_water(fight, it, space) for space in ends)

    def costs(self, fight: Fight) -> Cost:
        return Cost.MOVE if self._tows(fight) else self.cost

    def _going(self, fight: Fight) -> Passing:
        return Passing(fight, profile(fight, self.actor), tangle(fight, self.actor))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, going = profile(fight, self.actor), self._going(fight)
        _opponents(fight, it.id)
        on_the_map(fight, it, [self.square])
        route = going.through([self.square])
        most = it.speed if self._tows(fight) else halved(it.speed)
        if not route or not route.squares:
            raise Refused(f"{it} has no way to take the grapple to {self.square}.")
        other = going.occupant(self.square)
        if other and other.id not in tangle(fight, it.id):
            yield f"{other} is in the way at {self.square}."
        if route.feet > most:
            yield f"That is {route.feet} ft, and {it} can drag {most} ft."

    def carry_out(self, fight: Fight) -> None:
        id, foes = self.actor, _opponents(fight, self.actor)
        pinned = len(foes) == 1 and holds_on(profile(fight, foes[0]), id, "pinned")
        edge = Modifier(4 * bool(pinned), "its foe is pinned")
        if not self._tows(fight) and not _beats(
            fight, "drag", id, lambda: grapple_bonus(profile(fight, id), edge), foes
        ):
            return
        inside = tuple(tangle(fight, id))
        if route := self._going(fight).through([self.square]):
            walk = Walk(id, route.squares, "drags the grapple", spared_by=inside)
            walk.may_pass = inside.__contains__
            walk_along(fight, walk)


@FORBIDS.add
def _hands_full(fight: Fight, deed: Deed) -> Iterator[str]:
    it = profile(fight, deed.actor)
    if not (partners(fight, it.id) and it.is_("grappling")):
        return
    if it.is_("pinned") and isinstance(deed, AttackDeed | MoveGrapple | LetLoose):
        yield f"{it} is pinned, so can only try to escape."
    elif isinstance(deed, AttackDeed) and deed.target != it.id:
        yield from reasons_not_to_wield(fight, it, deed.planned(fight))


@MODIFIERS.add
def _cramped(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if profile(fight, attack.attacker).is_("grappling"):
        yield Modifier(-4, "grappling", stat="attack")


class HoldWithOneLimb(Deed, frozen=True, kw_only=True):
    """With improved grab or Snatch, hold foes with one limb each, at −20 on grapple checks.

    It is then not grappling: it threatens, attacks others, and moves with what it holds. Do it
    again to grapple in the usual way.
    """

    verb = "onelimb"
    title = "Hold with one limb"
    menu = "Grapple"
    cost = Cost.FREE
    declaration = True

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return GRABS in profile(fight, actor).flags

    def prepares(self, fight: Fight) -> bool:
        return True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not self.relevant(fight, self.actor):
            yield f"{fight.creature(self.actor)} has neither improved grab nor Snatch."

    def carry_out(self, fight: Fight) -> None:
        it = profile(fight, self.actor)
        held = [link.target for link in GRAPPLE.made_by(fight, it.id)]
        if ONE_LIMB in it.flags:
            for other in held:
                restrain(fight, it.id, other, "grappling")
            end_effects(fight, it.id, ONE_LIMB)
        else:
            weak = (bonus("grapple", -20),)
            add_effect(fight, Effect(on=it.id, name=ONE_LIMB, flags=(ONE_LIMB,), modifiers=weak))
            for effect in (each for other in held for each in holds_on(it, other)):
                end_effect(fight, effect)
        how = "with its whole body" if ONE_LIMB in it.flags else "with one limb"
        fight.log("{} grapples {}.", it.creature, how, secret=not held)
