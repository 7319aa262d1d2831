"""Spring Attack and Shot on the Run."""

from collections.abc import Iterator

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.paths import Route
from tracker.grid.squares import Square, feet_across
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import declare
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import profile
from tracker.rules.creature.weapons import reasons_not_to_use, usual_weapon
from tracker.rules.features import Feature, Has
from tracker.rules.movement.routes import Going
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.movement.walking import Walk, reasons_to_stay, walk_along
from tracker.rules.space.ground import on_the_map
from tracker.rules.space.threat import in_reach
from tracker.rules.turns.economy import (
    ACTED,
    Cost,
    Deed,
    of_actor,
    require_another,
    spend,
    stopped,
    turn_of,
)

SPRING_ATTACK = Feature(
    "Spring Attack",
    "Move both before and after a melee attack.",
    kind="feat",
    needs=(score("dex", 13),),
)
SHOT_ON_THE_RUN = Feature(
    "Shot on the Run",
    "Move both before and after a ranged attack.",
    kind="feat",
    needs=(score("dex", 13),),
)
_SQUARES_TRIED = 12


class SpringAttack(Deed, frozen=True, kw_only=True):
    """Move, make one melee attack, and move on to a square, all within your speed.

    You must move at least 5 feet both before and after. The foe that you attack gets no attack of
    opportunity for it, though others do. It cannot be done in heavy armor.
    """

    verb = "springattack"
    title = "Spring Attack"
    needs = SPRING_ATTACK
    menu = "Attack"
    cost = Cost.FULL_ROUND

    target: Who
    square: Square

    def _legs(self, fight: Fight) -> tuple[Route, Route]:
        """To the attack and away from it: the shortest way, and of equals the safest."""
        it, foe = profile(fight, self.actor), profile(fight, self.target)
        require_another(fight, self.actor, self.target)
        on_the_map(fight, it, [self.square])
        going, weapon, end = Going(fight, it), usual_weapon(fight, it, melee=True), self.square
        routes = going.search(it.speed)
        least = {
            at: feet + feet_across(at.x - end.x, at.y - end.y)
            for at, feet in routes.reach().items()
            if at not in (it.space.corner, end)
            and in_reach(fight, it, weapon, foe, standing=it.space.moved_to(at))
            and not going.occupant(at)
        }
        found = [
            (there, away)
            for at in sorted(least, key=lambda at: (least[at], at))[:_SQUARES_TRIED]
            if (there := routes.to(at)) and (away := going.search(after=there, goal=end).to(end))
        ]
        if not found:
            raise Refused(f"{it} has no way to strike {foe} and go on to {end}.")
        return min(
            found,
            key=lambda legs: (
                legs[0].feet + legs[1].feet,
                len(legs[0].provokes | legs[1].provokes),
            ),
        )

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, (there, away) = profile(fight, self.actor), self._legs(fight)
        weapon = usual_weapon(fight, it, melee=True)
        yield from reasons_not_to_stride(fight, it)
        yield from reasons_to_stay(fight, it, (*there.squares, *away.squares))
        if it.armor == "heavy":
            yield f"{it} wears heavy armor, so cannot spring."
        yield from reasons_not_to_use(fight, it, weapon.name)
        if (feet := there.feet + away.feet) > it.speed:
            yield f"That is {feet} ft, and {it} can cover {it.speed} ft."

    def carry_out(self, fight: Fight) -> None:
        it, (there, away), spared = profile(fight, self.actor), self._legs(fight), (self.target,)
        if not walk_along(fight, Walk(it.id, there.squares, "springs", spared_by=spared)):
            return
        if not stopped(it, profile(fight, it.id)) and declare(fight, it.id, self.target):
            attack = plain_attack(it.id, self.target, usual_weapon(fight, it, melee=True))
            MakeAttack(actor=it.id, target=self.target).deliver(fight, attack)
        now = profile(fight, it.id)
        if not stopped(it, now) and now.creature.at == there.squares[-1] and not now.is_("prone"):
            walk_along(fight, Walk(it.id, away.squares, "springs away", spared_by=spared))


@SHOT_ON_THE_RUN.on(ACTED, of_actor)
def _run_on(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    """What its move before the shot left unused, it can use after it."""
    turn, it = turn_of(fight, deed.actor), profile(fight, deed.actor)
    shot = isinstance(deed, MakeAttack) and deed.planned(fight).weapon.ranged
    if shot and turn.attacks == 1 and turn.moves == 1:
        spend(fight, it.id, feet_free=turn.feet_left)
