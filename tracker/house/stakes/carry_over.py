"""What the next encounter keeps of the stakes, and how they meet those of a prepared file."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.house.stakes.alliances import alliance_id, set_alliance
from tracker.house.stakes.custody import GIFT, KEPT, gift
from tracker.house.stakes.endgame import in_play
from tracker.house.stakes.knowledge import (
    described,
    holding_side,
    knows,
    part_id,
    prize_key,
    prizes,
)
from tracker.model.campaign import Experience, Timeline
from tracker.model.creature import PARTY
from tracker.model.duel import Duelist, Thresholds
from tracker.model.effect import Effect
from tracker.model.record import Id, Record
from tracker.model.stakes import (
    PRIZE,
    Alliance,
    Bond,
    Custody,
    Endgame,
    Faction,
    FactionMove,
    Method,
    Person,
    Prize,
    Whereabouts,
)
from tracker.rules.creature.naming import folded
from tracker.rules.turns.timeline import time_so_far

MERGED = Prize, Method, Endgame, Faction, Person, Duelist, Timeline, Experience
"""The kinds of record that `go_on` takes. Of the others, a prepared file keeps its own."""


def carried(fight: Fight, creature_ids: Iterable[Id]) -> list[Record]:
    """The factions, alliances, people, bonds, clichés, the time, and the prizes with their methods.

    `creature_ids` are those who go on, under the same ids. Of progressions and endgames, only
    those that wait for a time go on, without the places and changes that belong to this map.
    """
    records: list[Record] = [*fight.all(Faction), *fight.all(Alliance), *fight.all(Method)]
    records += [*fight.all(Duelist), *fight.all(Thresholds)]
    for person in fight.all(Person):
        memories = tuple(replace(each, earlier=True) for each in person.memories)
        records.append(replace(person, memories=memories))
    going = set(creature_ids)
    records += [_taken_along(fight, prize, going) for prize in _every_prize(fight)]
    records += [bond for bond in fight.all(Bond) if going.issuperset(bond.about())]
    records += [
        replace(it, changes=()) for it in fight.all(FactionMove) if it.wait and not it.fired
    ]
    clocks = (it for it in in_play(fight) if it.timed and it.kind == "clock" and not it.place)
    records += [*clocks, *fight.all(Experience)]
    if passed := time_so_far(fight):
        records.append(replace(fight.one(Timeline), passed=passed))
    return records


def _every_prize(fight: Fight) -> Iterable[Prize]:
    """Those that a file of format 1 had set aside are with whoever kept them."""
    for prize in prizes(fight):
        yield replace(prize, earlier=())
        for number, earlier in enumerate(prize.earlier):
            kept = fight.get(Effect, KEPT + folded(earlier.name))
            where = Whereabouts(kept.on) if kept else earlier.where
            yield replace(earlier, id=f"earlier prize {number}", where=where)


def _taken_along(fight: Fight, prize: Prize, going: set[Id]) -> Prize:
    """A prize that stays behind is off the new map, until the GM places it or gives it out."""
    custody = tuple(replace(link, round=None) for link in prize.custody)
    where = prize.where
    if where.at or (where.holder and where.holder not in going):
        left = f"When that encounter ended it was {described(fight, where)}."
        custody += (Custody(left, None, holding_side(fight, where), not knows(prize, PARTY)),)
        where = Whereabouts()
    beliefs = {
        side: belief
        for side, belief in prize.beliefs.items()
        if belief.holder in going or belief.fate
    }
    return replace(prize, where=where, beliefs=beliefs, custody=custody, dropped_by="")


def go_on(fight: Fight, played: list[Record], prepared: list[Prize]) -> None:
    """Bring the stakes of the last encounter into this one, whose own prizes are `prepared`.

    What happened in play counts, and the file adds whatever play did not settle.
    """
    for record in played:
        if isinstance(record, Faction):
            _meet_faction(fight, record, played)
        elif isinstance(record, Person):
            _meet_person(fight, record)
        elif isinstance(record, Duelist):
            noted = fight.get(Duelist, record.id) or record
            cliches = {folded(each.name): each for each in (*noted.cliches, *record.cliches)}
            fight.put(replace(record, cliches=tuple(cliches.values())))
        elif isinstance(record, Timeline | Experience):
            fight.put(record)
    _meet_prizes(fight, played, prepared)


def _meet_faction(fight: Fight, played: Faction, records: list[Record]) -> None:
    prepared = fight.get(Faction, played.id) or played
    if prepared.front == played.former_front:
        prepared = replace(prepared, front="")
    fight.put(replace(prepared, **{key: value for key, value in asdict(played).items() if value}))
    sworn = {each.id for each in records if isinstance(each, Alliance)}
    for other in played.broke_with:
        id = alliance_id(played.side, other)
        if id not in sworn and fight.get(Alliance, id):
            set_alliance(fight, played.side, other, False)
            fight.log("{} broke with {}, so they are not allies.", played.name, other, secret=True)


def _meet_person(fight: Fight, played: Person) -> None:
    prepared = fight.get(Person, played.id) or played
    remembered = {each.text for each in played.memories}
    more = (each for each in prepared.memories if each.text not in remembered)
    fight.put(
        replace(played, goal=played.goal or prepared.goal, memories=(*played.memories, *more))
    )
    if prepared.attitude != played.attitude:
        words = "{} is {}, as in play. The file had {}."
        fight.log(words, played.name, played.attitude, prepared.attitude, secret=True)


def _meet_prizes(fight: Fight, played: list[Record], prepared: list[Prize]) -> None:
    """A prize meets the file's of its name. Any other goes on beside the file's own."""
    own = {prize_key(each.name): each for each in prepared}
    for prize in prepared:
        fight.put(prize)
    for prize in (each for each in played if isinstance(each, Prize)):
        parts = [it for it in played if isinstance(it, Method | Endgame) and it.prize == prize.id]
        if namesake := own.get(prize_key(prize.name)):
            prize = replace(_as_played(fight, prize, namesake), id=namesake.id)
        elif prepared or prize.id != PRIZE:
            prize = replace(prize, id=fight.new_id("p"))
            words = "{} is still in play, {}."
            fight.log(words, capital(prize.name), described(fight, prize.where), secret=True)
        fight.put(prize)
        for part in parts:
            id = part_id(prize.id, part.id.removeprefix(f"{part.prize}."))
            fight.put(replace(part, id=id, prize=prize.id))
    for prize in prizes(fight):
        fight.write(prize.id + GIFT, gift(prize))
    for effect in fight.all(Effect):
        if effect.id.startswith(KEPT) and any(isinstance(each, Prize) for each in played):
            fight.remove(effect.id)


def _as_played(fight: Fight, played: Prize, prepared: Prize) -> Prize:
    """The file places only a prize that play left behind."""
    if played.where == Whereabouts():
        played = replace(
            played,
            where=prepared.where,
            in_plain_sight=prepared.in_plain_sight,
            beliefs=prepared.beliefs,
        )
    elif played.where != prepared.where:
        places = described(fight, played.where), described(fight, prepared.where)
        words = "{} is {}, as in play. The file had it {}."
        fight.log(words, capital(played.name), *places, secret=True)
    giver = played if played.gives else prepared
    guard = prepared.guard or played.guard
    return replace(played, gives=giver.gives, modifiers=giver.modifiers, guard=guard)
