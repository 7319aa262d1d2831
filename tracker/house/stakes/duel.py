"""Where a duel stands, and what a roll means by the step that it was made at."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.wording import Secret
from tracker.errors import Refused
from tracker.house.stakes.cliches import Grade
from tracker.model.creature import PARTY, Creature
from tracker.model.duel import Duel, Seat
from tracker.model.history import Entry

DUEL = "duel"
SEATS: tuple[Seat, Seat] = (0, 1)


def current_duel(fight: Fight) -> Duel | None:
    duel = fight.get(Duel, DUEL)
    return duel if duel and not duel.over else None


def the_duel(fight: Fight) -> Duel:
    duel = current_duel(fight)
    if duel is None:
        raise Refused("No duel is under way. Begin one with: duel ATTACKER DEFENDER")
    return duel


def opposite(seat: Seat) -> Seat:
    return 0 if seat else 1


def speaker(duel: Duel) -> Seat:
    """Who states an intention next."""
    return duel.attacker if duel.spoke is None else opposite(duel.spoke)


def step(duel: Duel) -> int:
    """As the procedure numbers them. A step lasts until the other has countered or cannot."""
    if duel.showdown:
        return 2 if duel.to_roll else 1
    if duel.to_roll:
        return 3 if duel.to_roll[0] == duel.attacker else 4
    return 1 if duel.spoke in (None, duel.attacker) else 2


def called(fight: Fight, duel: Duel, seat: Seat) -> Secret:
    """A character with a token goes by its public name, and an unseen one by none."""
    name, token = duel.names[seat], duel.tokens[seat]
    creature = fight.get(Creature, token)
    public = creature and fight.public_name(creature)
    return Secret(name, (public or "Someone") if token else name)


def is_unseen(fight: Fight, duel: Duel) -> bool:
    """Players can see neither character, so they are told nothing of it."""
    creatures = (fight.get(Creature, token) for token in duel.tokens)
    return all(duel.tokens) and not any(each and fight.in_sight(each) for each in creatures)


def is_foe(fight: Fight, duel: Duel, seat: Seat) -> bool:
    creature = fight.get(Creature, duel.tokens[seat])
    return bool(duel.tokens[seat]) and not (creature and creature.side == PARTY)


def prompt(duel: Duel, names: tuple[str, str]) -> str:
    """What the table is waiting for."""
    if duel.to_roll:
        name = names[duel.to_roll[0]]
        return f"{name} rolls" if duel.showdown else f"{name}’s dice decide"
    name = names[speaker(duel)]
    return (
        f"{name} states an intention"
        if duel.spoke is None or duel.showdown
        else f"Can {name} counter?"
    )


def tell(fight: Fight, template: str, *parts: object, roll: bool = False) -> None:
    """Add a line to the exchange and to the log."""
    duel = the_duel(fight)
    secret = is_unseen(fight, duel)
    fight.log(template, *parts, secret=secret)
    entry = replace(fight.entry(template, *parts, secret=secret), heading=roll)
    fight.put(replace(duel, exchange=(*duel.exchange, entry)))


def latest(duel: Duel) -> tuple[Entry, ...]:
    """The intention that waits for an answer, or else the last roll and what came of it."""
    if duel.spoke is not None:
        return duel.exchange[-1:] if not duel.to_roll or duel.first_roll else ()
    rolls = [index for index, entry in enumerate(duel.exchange) if entry.heading]
    return duel.exchange[rolls[-1 - duel.showdown] :] if rolls else ()


def settle_exchange(fight: Fight, roller: Seat, grade: Grade) -> None:
    """Steps 3 and 4. Only the attacker's failure and the defender's full success swap the roles."""
    duel = the_duel(fight)
    attacker, defender = duel.attacker, opposite(duel.attacker)
    turned = grade == ("failure" if roller == attacker else "full success")
    loser, winner = (attacker, defender) if turned else (defender, attacker)
    name, intention = called(fight, duel, loser), duel.intentions[winner]
    if not intention:
        tell(fight, "{} suffers a consequence of the GM’s choosing.", name)
    elif grade == "partial success":
        tell(fight, "{} suffers, but less severely: “{}”", name, intention)
    else:
        tell(fight, "{} suffers: “{}”", name, intention)
    if turned:
        tell(fight, "{} is now the attacker.", called(fight, duel, winner))
    rolled = None if turned else roller
    fight.put(replace(the_duel(fight), attacker=winner, spoke=None, to_roll=(), rolled=rolled))


def settle_showdown(fight: Fight, grades: tuple[Grade, Grade]) -> None:
    """Nobody defends: each roll falls on the other character, whatever the other rolled."""
    duel = the_duel(fight)
    for seat in SEATS:
        name, intention, grade = (
            called(fight, duel, opposite(seat)),
            duel.intentions[seat],
            grades[seat],
        )
        if grade == "failure":
            tell(fight, "{} is unharmed.", name)
        else:
            unless = " unless someone intervenes" if grade == "partial success" else ""
            tell(fight, "{} suffers{}: “{}”", name, unless, intention)
    fight.put(replace(the_duel(fight), spoke=None, to_roll=(), first_roll=()))
