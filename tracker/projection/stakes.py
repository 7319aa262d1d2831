"""The prize, the endgame and the duel on the two screens. Players get what the party believes."""

from collections.abc import Iterable
from math import ceil
from textwrap import wrap

from tracker.display import scene
from tracker.display.view import Card, Countdown, Note
from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.house.stakes.alliances import concerned
from tracker.house.stakes.bonds import is_open
from tracker.house.stakes.duel import called, current_duel, is_unseen, prompt
from tracker.house.stakes.endgame import in_play, outcome, standing, task
from tracker.house.stakes.factions import apparent, faction, faction_id, members, sides
from tracker.house.stakes.knowledge import is_down, knows, prizes
from tracker.house.stakes.renaming import RenameFaction
from tracker.model.creature import FOES, PARTY
from tracker.model.duel import Duel
from tracker.model.encounter import Board
from tracker.model.record import Id, Record
from tracker.model.stakes import (
    COLOURS,
    Alliance,
    Bond,
    Colour,
    Endgame,
    Faction,
    FactionMove,
    Person,
    Prize,
    Whereabouts,
)
from tracker.projection.feed import REDRAW
from tracker.projection.players import CARD, NOTES
from tracker.projection.scenery import draws
from tracker.projection.tokens import APPARENT_SIDE, SIDE_COLOUR, side_colour
from tracker.rules.creature.naming import creature_called
from tracker.rules.creature.profile import profile
from tracker.rules.creature.status import ADORNMENTS, Adornment
from tracker.rules.vocabulary.times import UNITS

ONLY_WITH = Alliance, Bond, Endgame, Faction, FactionMove, Person, Prize, Duel

PRIZE_ICON, ENDGAME_ICON = "mdi6.key-variant", "mdi6.flag-checkered"
BOND_ICON = "mdi6.link-variant"
_CARD_COLUMNS, _CARD_LINES = 96, 6

APPARENT_SIDE.add(apparent)


@SIDE_COLOUR.add
def _colour(fight: Fight, side: str) -> int:
    colour = faction(fight, side).colour if fight.count(Faction) and side != PARTY else None
    return COLOURS.index(colour) + 1 if colour else 0


def distinct_colour(fight: Fight, side: str) -> Colour | None:
    """For a new faction: a free colour, if its name gives it that of another."""
    if side in (PARTY, FOES) or fight.get(Faction, faction_id(side)):
        return None
    taken = {side_colour(fight, each) for each in (FOES, *(it.side for it in fight.all(Faction)))}
    free = (colour for number, colour in enumerate(COLOURS, 1) if number not in taken)
    return next(free, None) if side_colour(fight, side) in taken else None


def renaming(fight: Fight, side: str, name: str) -> RenameFaction:
    """It keeps its colour, which would otherwise follow the new name."""
    colour = None if side == PARTY else COLOURS[side_colour(fight, side) - 1]
    return RenameFaction(side=side, name=name, colour=colour)


@draws(Prize)
def _marker(fight: Fight, prize: Prize, players: bool) -> scene.Item | None:
    where = prize.beliefs.get(PARTY) if players else prize.where
    if not where or not where.at:
        return None
    hidden = not players and not knows(prize, PARTY)
    return scene.Marker(where.at, "prize", capital(prize.name), hidden)


@draws(Endgame)
def _place(fight: Fight, endgame: Endgame, players: bool) -> scene.Item | None:
    if endgame.place is None or (players and not endgame.known):
        return None
    (left, top), (right, bottom) = endgame.place
    board = fight.one(Board)
    columns = range(max(0, left), min(right + 1, board.width))
    squares = tuple(
        (x, y) for y in range(max(0, top), min(bottom + 1, board.height)) for x in columns
    )
    whose = faction(fight, apparent(fight, endgame.side) if players else endgame.side).name
    name = f"{whose}: {endgame.kind}" if whose else capital(endgame.kind)
    return scene.Area(squares, name, "teal" if endgame.known else "muted") if squares else None


@ADORNMENTS.add
def _badge(fight: Fight, id: Id) -> Iterable[Adornment]:
    if every := prizes(fight):
        has = any(prize.where.holder == id for prize in every)
        seems = any(prize.beliefs.get(PARTY) == Whereabouts(id) for prize in every)
        if has or seems:
            yield Adornment(PRIZE_ICON, public=seems, gm=has)


def _whereabouts(fight: Fight, prize: Prize, where: Whereabouts) -> str:
    if where.holder:
        holder = fight.creature(where.holder)
        name = fight.public_name(holder) or holder.alias or holder.known_as or "Someone"
        return f"{name} has {prize.name}"
    state = f"at {where.at}" if where.at else where.fate or "elsewhere"
    return f"{capital(prize.name)} is {state}"


def _countdown(title: str, endgame: Endgame, done: int) -> Countdown:
    """A time counts in the largest unit of which more than two are left."""
    left = endgame.rounds - done
    units = ("day", "hour", "minute") if endgame.timed else ()
    unit = next((each for each in units if left > 2 * UNITS[each]), "round")
    return Countdown(title, ceil(left / UNITS[unit]), ceil(endgame.rounds / UNITS[unit]), unit)


@NOTES.add
def _notes(fight: Fight) -> Iterable[Note]:
    for bond in fight.all(Bond):
        of, to = (profile(fight, id) for id in bond.about())
        if is_down(to) and not (to.dead or is_down(of)) and is_open(fight, bond):
            one, other = (fight.public_name(it.creature) for it in (of, to))
            yield Note(f"{one}’s bond with {other}: {bond.text}", BOND_ICON, "gold")
    for prize in prizes(fight):
        if PARTY in prize.beliefs:
            yield Note(_whereabouts(fight, prize, prize.beliefs[PARTY]), PRIZE_ICON)
    for endgame in fight.all(Endgame):
        if endgame.told:
            yield Note(outcome(fight, endgame, players=True), ENDGAME_ICON, "good")
    for endgame in in_play(fight, players=True):
        if endgame.known:
            side = apparent(fight, endgame.side)
            whose = "" if side in ("", PARTY) else faction(fight, side).name
            done, words = standing(fight, endgame, players=True)
            title = " · ".join(filter(None, (whose, task(fight, endgame))))
            countdown = _countdown(title, endgame, done) if words else None
            text = capital(" · ".join(filter(None, (words, title))))
            yield Note(text, ENDGAME_ICON, "teal", countdown)
    for guard in filter(None, (prize.guard_known.get(PARTY) for prize in prizes(fight))):
        yield Note(capital(guard), "mdi6.shield-search", "muted")


@CARD.add
def _duel_card(fight: Fight) -> Card | None:
    duel = current_duel(fight)
    if duel is None or is_unseen(fight, duel):
        return None
    names = called(fight, duel, 0).instead, called(fight, duel, 1).instead
    order = names[::-1] if duel.attacker else names
    title = "Showdown: {} and {}" if duel.showdown else "Duel: {} attacks {}"
    latest = duel.exchange[-_CARD_LINES:]
    lines = [line for entry in latest for line in wrap(entry.public, _CARD_COLUMNS)]
    return Card(f"{title.format(*order)} · {prompt(duel, names)}", tuple(lines[-_CARD_LINES:]))


@REDRAW.add
def _affected(fight: Fight, before: Record | None, after: Record | None) -> Iterable[Id]:
    record = after or before
    if isinstance(record, Alliance):
        yield from concerned(fight, *record.sides)
    elif isinstance(record, Faction):
        old, new = (
            it if isinstance(it, Faction) else Faction(id="", side="", name="")
            for it in (before, after)
        )
        if (old.front, old.colour) != (new.front, new.colour):
            yield from members(fight, *sides(fight))
        yield from (endgame.id for endgame in fight.all(Endgame))
    elif isinstance(record, Person) and (creature := creature_called(fight, record.name)):
        yield creature.id
