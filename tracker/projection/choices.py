"""What can be done on this turn, from what the players know."""

from collections.abc import Iterable

from tracker.display.overlays import PROSPECTS, Overlay
from tracker.display.view import Chip, OrderRow, TurnCard
from tracker.engine.fight import Fight
from tracker.engine.performer import pending
from tracker.engine.wording import capital, counted
from tracker.grid.chunks import Chunk, chunks_around
from tracker.grid.patch import Patch
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.creature import PARTY, Creature
from tracker.model.record import Id
from tracker.model.stakes import Faction
from tracker.projection.heroes import status_chips
from tracker.projection.prospects import shades, shading_of
from tracker.projection.tokens import APPARENT_SIDE, face
from tracker.rules.attacks.full_attack import swings_left
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.cues import without_secrets
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import ALLIED
from tracker.rules.creature.veils import may_be_told
from tracker.rules.movement.prospects import FARTHEST_SHADE, Prospects, Shading
from tracker.rules.space.fog import foggy, in_the_dark, obscured, unexplored
from tracker.rules.space.ground import ground, within_reach_of
from tracker.rules.space.threat import threatens
from tracker.rules.turns.economy import Cost, actions_left, turn_of, unaffordable

_NONE: dict[str, Overlay | None] = dict.fromkeys(PROSPECTS)


def seems_a_foe(fight: Fight, creature: Creature) -> bool:
    """By the side that players take it to be on."""
    side = next(filter(None, APPARENT_SIDE(fight, creature.side)), creature.side)
    return side != PARTY and not any(ALLIED(fight, PARTY, side))


class _AsKnown(Prospects):
    """It takes everyone for what they seem."""

    def _is_foe(self, other: Profile) -> bool:
        creature = other.creature
        return (
            not other.dead and self.fight.in_sight(creature) and seems_a_foe(self.fight, creature)
        )


def choices(fight: Fight, id: Id) -> dict[str, Overlay | None]:
    """On a hero's turn: how far it can move, the squares that foes threaten, and its flanks."""
    if not id or pending(fight) or not _is_a_hero_in_view(fight, id):
        return _NONE
    with without_secrets(fight, id):
        if not obscured(fight) and not fight.count(Faction):
            return shading_of(fight, id)
        prospects = _AsKnown(fight, id)
        (x, y, side), far = prospects.it.space, min(prospects.feet, FARTHEST_SHADE)
        far = far // FEET_PER_SQUARE + side
        around = chunks_around([(max(0, x - far), max(0, y - far)), (x + far, y + far)])
        shading = prospects.shading(_unknown(fight, around))
    unknown = _unknown(fight, {chunk for each in shading for chunk in each.chunks()})
    return shades(Shading(*(each - unknown for each in shading)))


def _is_a_hero_in_view(fight: Fight, id: Id) -> bool:
    return fight.creature(id).side == PARTY and fight.in_sight(fight.creature(id))


def _unknown(fight: Fight, chunks: Iterable[Chunk]) -> Patch:
    """Their squares that are unexplored, or in the dark."""
    found = Patch(ground(fight).row)
    for chunk in chunks if obscured(fight) else ():
        hidden = in_the_dark(fight, chunk) | (unexplored(fight, chunk) if foggy(fight) else 0)
        found |= Patch.of_chunk(found.row, chunk, hidden)
    return found


def turn_card(fight: Fight, id: Id, row: OrderRow) -> TurnCard:
    title, looks = f"{row.name}’s turn", face(fight, profile(fight, id), players=True)
    if fight.creature(id).side != PARTY:
        it = profile(fight, id)
        chips = Chip(row.hp, "muted"), *(() if it.helpless else status_chips(fight, it))
        return TurnCard(title, looks, chips)
    with without_secrets(fight, id):
        it = profile(fight, id)
        return TurnCard(title, looks, _actions_left(fight, it), _threat(fight, it))


def _actions_left(fight: Fight, it: Profile) -> tuple[Chip, ...]:
    if it.unable:
        told = it.unable in CONDITIONS or may_be_told(it, it.unable)
        return (Chip(capital(it.unable) if told else "Cannot act", "danger"),)
    turn = turn_of(fight, it.id)

    def has(cost: Cost) -> bool:
        return not unaffordable(fight, it, cost)

    attacks = len(swings_left(fight, it)) if turn.attacking and has(Cost.ATTACK) else 0
    attacks = min(attacks, 1) if turn.moves else attacks
    left = {
        "Standard": not turn.attacking and has(Cost.STANDARD),
        counted(attacks, "attack"): attacks,
        f"Move {it.speed} ft": has(Cost.MOVE) and not turn.stepped,
        "Move action": has(Cost.MOVE) and turn.stepped,
        "5-ft step": not (turn.feet or turn.stepped or has(Cost.MOVE)),
        "Swift": has(Cost.SWIFT),
    }
    chips = [words for words, there in left.items() if there]
    if left["Standard"] and has(Cost.MOVE) and actions_left(fight, it) == 1:
        chips[:2] = [f"Standard or {chips[1].lower()}"]
    return tuple(map(Chip, chips)) or (Chip("No actions left", "muted"),)


def _threat(fight: Fight, it: Profile) -> Chip:
    names = [
        name
        for other in within_reach_of(fight, it.space)
        if (name := fight.public_name(other.creature))
        and seems_a_foe(fight, other.creature)
        and threatens(fight, other, it)
    ]
    if not names:
        return Chip("No foe in sight threatens you", "muted")
    who = names[0] if len(names) == 1 else f"{len(names)} foes"
    return Chip(f"Threatened by {who}", "danger")
