"""Non-player characters as people: a goal, an attitude to the party, and memories of its deeds."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.engine.action import Action, Suggest
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Phase
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.house.stakes.text import phrase, required, stopped
from tracker.model.creature import Creature
from tracker.model.history import Changes, Entry
from tracker.model.record import Id
from tracker.model.stakes import Attitude, Memory, Person
from tracker.rules.creature.naming import clean_name, creature_called, folded
from tracker.rules.creature.status import FACTS, STATUS

ONLY_WITH = (Person,)

PersonName = Annotated[
    str, Suggest(lambda fight, _: [each.name for each in fight.all(Person)], closed=True)
]


def person_id(name: str) -> Id:
    return f"person:{folded(name)}"


def person_of(fight: Fight, creature: Creature) -> Person | None:
    return fight.get(Person, person_id(creature.name)) if fight.count(Person) else None


def as_known(fight: Fight, name: str) -> str:
    """A name as its creature spells it, if it has one."""
    name = clean_name(name)
    creature = creature_called(fight, name)
    return creature.name if creature else name


def _person(fight: Fight, name: str) -> Person:
    name = as_known(fight, name)
    return fight.get(Person, person_id(name)) or Person(id=person_id(name), name=name)


class SetPerson(Action, frozen=True, kw_only=True):
    """Note a person or change one. What is left as None stays as it was."""

    verb = "person"
    title = "Person"
    edit = True
    typed = False

    name: str
    goal: str | None = None
    attitude: Attitude | None = None
    remembers: str | None = None
    forgets: int | None = None

    def perform(self, fight: Fight) -> None:
        person = _person(fight, self.name)
        memories = list(person.memories)
        if self.forgets is not None:
            if not 1 <= self.forgets <= len(memories):
                raise Refused(f"{person.name} remembers {counted(len(memories), 'thing')}.")
            del memories[self.forgets - 1]
        if self.remembers is not None:
            memories.append(Memory(required(self.remembers, "Say what the party did.")))
        goal = person.goal if self.goal is None else phrase(self.goal)
        attitude = self.attitude or person.attitude
        fight.put(replace(person, goal=goal, attitude=attitude, memories=tuple(memories)))
        if self.remembers is None:
            fight.log("{} is {} to the party.", person.name, attitude, secret=True)
        else:
            fight.log("{} will remember: {}", person.name, stopped(memories[-1].text), secret=True)


class RemovePerson(Action, frozen=True, kw_only=True):
    """Forget a person's goal, attitude and memories. Their creature stays."""

    verb = "person remove"
    title = "Remove a person"
    edit = True

    name: PersonName

    def perform(self, fight: Fight) -> None:
        fight.remove(person_id(self.name))


@SETTLE.during(Settling.PEOPLE)
def _returning(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """A creature that takes a person's name is that person, and a person follows a renaming."""
    for before, after in changes.values() if fight.count(Person) else ():
        former = before.name if isinstance(before, Creature) else ""
        if not isinstance(after, Creature) or after.name == former:
            continue
        person, old = person_of(fight, after), fight.get(Person, person_id(former))
        if old and person in (None, old):
            fight.remove(old.id)
            fight.put(replace(old, id=person_id(after.name), name=after.name))
        elif person:
            goal = f" Goal: {stopped(person.goal)}" if person.goal else ""
            fight.log("{} returns, {} to the party.{}", after, person.attitude, goal, secret=True)
            for memory in person.memories:
                fight.log("{} remembers: {}", after, stopped(memory.text), secret=True)


@STATUS.during(Phase.LATE)
def _status(fight: Fight, id: Id) -> Iterable[Entry]:
    if person := person_of(fight, fight.creature(id)):
        yield Entry(person.attitude)


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    person = person_of(fight, fight.creature(id))
    if person is None:
        return {}
    memories = [memory.text for memory in person.memories]
    return {"goal": person.goal, "attitude": person.attitude, "memories": memories}
