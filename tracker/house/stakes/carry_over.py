"""What the next encounter keeps of the stakes, and how they meet those of a prepared file."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.house.stakes.alliances import alliance_id, set_alliance
from tracker.house.stakes.custody import GIFT, KEPT, gift
from tracker.house.stakes.knowledge import described, holding_side, knows
from tracker.model.creature import PARTY
from tracker.model.duel import Duelist, Thresholds
from tracker.model.effect import Effect
from tracker.model.record import Id, Record
from tracker.model.stakes import (
    PRIZE,
    Alliance,
    Custody,
    Faction,
    Method,
    Person,
    Prize,
    Whereabouts,
)
from tracker.rules.creature.naming import folded

MERGED = Prize, Method, Faction, Person, Duelist
"""The kinds of record that `go_on` takes. Of the others, a prepared file keeps its own."""


def carried(fight: Fight, creature_ids: Iterable[Id]) -> list[Record]:
    """The factions, alliances, people, clichés, and the prize with the ways to find it.

    `creature_ids` are those who go on, under the same ids. Progressions and endgames belong to
    this map and its rounds, and stay behind.
    """
    records: list[Record] = [*fight.all(Faction), *fight.all(Alliance), *fight.all(Method)]
    records += [*fight.all(Duelist), *fight.all(Thresholds)]
    for person in fight.all(Person):
        memories = tuple(replace(each, earlier=True) for each in person.memories)
        records.append(replace(person, memories=memories))
    if prize := fight.get(Prize, PRIZE):
        records.append(_taken_along(fight, prize, set(creature_ids)))
    return records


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


def go_on(fight: Fight, played: list[Record], prepared: Prize | None) -> None:
    """Bring the stakes of the last encounter into this one, whose own prize is `prepared`.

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
    brought = next((each for each in played if isinstance(each, Prize)), None)
    prize = _meet_prize(fight, brought, prepared) if brought and prepared else brought or prepared
    if prize:
        fight.write(GIFT, gift(fight.put(prize)))
    if prize and brought and _same(prize, brought):
        for method in (each for each in played if isinstance(each, Method)):
            fight.put(method)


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


def _same(one: Prize, other: Prize) -> bool:
    return folded(one.name).removeprefix("the ") == folded(other.name).removeprefix("the ")


def _meet_prize(fight: Fight, brought: Prize, prepared: Prize) -> Prize:
    """An encounter has one prize, the file's. Any other is set aside, and stays with its holder."""
    played = [replace(brought, earlier=()), *brought.earlier]
    earlier = [each for each in played if not _same(each, prepared)]
    earlier += [each for each in prepared.earlier if not any(_same(each, p) for p in played)]
    namesake = next((each for each in played if _same(each, prepared)), None)
    if not _same(brought, prepared):
        earlier[0] = _set_aside(fight, earlier[0])
        namesake = namesake and _taken_up(fight, namesake)
    prize = _as_played(fight, namesake, prepared) if namesake else prepared
    return replace(prize, earlier=tuple(earlier))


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


def _set_aside(fight: Fight, prize: Prize) -> Prize:
    """Its holder keeps it, and what it gives, as an effect that the GM can end."""
    holder, name = prize.where.holder, prize.name
    if holder:
        effect = gift(prize) or Effect(on=holder, name=name, secret=True)
        fight.put(replace(effect, id=KEPT + folded(name), quiet=False))
    words = "This encounter has another prize. {} is set aside, {}."
    fight.log(words, capital(name), described(fight, prize.where), secret=True)
    return replace(prize, where=Whereabouts(fate=prize.where.fate), beliefs={})


def _taken_up(fight: Fight, prize: Prize) -> Prize:
    """A prize that was set aside is fought over again."""
    effect = fight.get(Effect, KEPT + folded(prize.name))
    if effect is None:
        return prize
    fight.remove(effect.id)
    where = Whereabouts(effect.on)
    return replace(prize, where=where, beliefs={holding_side(fight, where): where})
