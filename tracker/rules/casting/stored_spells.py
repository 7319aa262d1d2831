"""Spells that take no slot: spell-like abilities, and those that items hold."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, Phase, joined
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import SpellLike
from tracker.model.spell import Way
from tracker.rules.creature.effects import add_effect, after_rounds
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.entries import row_named, spell_key
from tracker.rules.vocabulary.metamagic import METAMAGIC
from tracker.rules.vocabulary.times import DAY, UNITS

SPELL_LIKE: Way = "spell-like"
HEIGHTENED = "heightened"
RECHARGING = " recharging"
"""Ends the name of the effect that lasts until a use of something comes back."""
_ROUNDS_IN = UNITS | {"10 minutes": 100, "tenday": 10 * DAY, "month": 30 * DAY, "year": 365 * DAY}


class Listed(Struct, frozen=True):
    """A spell as a list names it."""

    key: str
    metamagic: tuple[str, ...] = ()
    heightened: bool = False


@lru_cache(maxsize=4096)
def read_listed(name: str) -> Listed:
    """`empowered fireball`. It allows for an inventor's name, a plural and a domain's mark D."""
    feats = {each.adjective: word for word, each in METAMAGIC.items()}
    feats |= {word: word for word in METAMAGIC}
    words, found = spell_key(name).split(), list[str]()
    while len(words) > 1 and (words[0] in feats or words[0] == HEIGHTENED):
        # “Silent scream” may be a spell's own name, which “empowered scream” is not.
        doubtful = words[0] in METAMAGIC and not _shipped(" ".join(words[1:]))
        if _shipped(" ".join(words)) or (doubtful and words[1] not in feats):
            break
        found.append(words.pop(0))
    key = spell_key(" ".join(words))
    metamagic = tuple(feats[word] for word in found if word in feats)
    return Listed(_shipped(key) or key, metamagic, HEIGHTENED in found)


def _shipped(key: str) -> str:
    _, owned, rest = key.partition("'s ")
    forms = [key, key.removesuffix("d"), f"{key}s", *([rest, f"mage's {rest}"] if owned else [])]
    return next((each for each in forms if row_named(each)), "")


class Stored(Struct, frozen=True):
    """One spell that a creature can cast without a slot."""

    name: str
    """The spell's, after any metamagic."""
    source: str
    """What holds it, as `from=` names it: `spell-like`, `wand of fireball`."""
    way: Way
    caster_level: int
    dc: int | None = None
    """Without one, 10 + the spell's level + Charisma."""
    left: int | None = None
    """How many more times it can be cast. None is any number."""
    spend: Callable[[Fight], object] = lambda fight: None
    self_only: bool = False
    hindrance: str = ""
    """Why this creature cannot use it, such as a wand's spell that is not on its class's list."""
    attempt: Callable[[Fight], bool] = lambda fight: True
    """Any check that must be made first. A failure spends the action and no more."""
    choice: str = ""
    """What its maker chose, such as a potion's energy."""
    in_item: bool = False


STORED: Hook[[Profile], Iterable[Stored]] = Hook()
"""The spells that a creature has outside its slots."""


def stored_spells(it: Profile) -> list[Stored]:
    return joined(STORED(it))


def count_use(fight: Fight, id: Id, name: str) -> None:
    """Mark off something that comes back with rest."""
    fight.update(id, used=(*fight.creature(id).used, name))


@STORED.during(Phase.EARLY)
def spell_like_abilities(it: Profile) -> Iterator[Stored]:
    """A printed DC follows a change of Charisma. A spell listed twice has both lots of uses."""
    abilities, counted = it.spell_like, dict[str, int]()
    change = it.modifier("cha") - it.at_rest.modifier("cha") if abilities else 0
    for each in abilities:
        used = max(0, _times_used(it, each) - counted.get(each.name, 0))
        counted[each.name] = counted.get(each.name, 0) + (each.per_day or 0)
        left = None if each.per_day is None else max(0, each.per_day - used)
        yield Stored(
            each.name,
            SPELL_LIKE,
            SPELL_LIKE,
            caster_level=max(1, (each.caster_level or it.hit_dice) - it.negative_levels),
            dc=each.dc and each.dc + change,
            left=left,
            spend=partial(_spend, it.id, each),
            self_only=each.self_only,
            hindrance=_none_left(it, each) if left == 0 else "",
        )


def _times_used(it: Profile, ability: SpellLike) -> int:
    if ability.period == "day":
        return it.creature.used.count(ability.counted_as)
    return sum(each.name == ability.counted_as + RECHARGING for each in it.effects)


def _none_left(it: Profile, ability: SpellLike) -> str:
    when = "today" if ability.period == "day" else f"this {ability.period}"
    return f"{it} has no use of {ability.name} left {when}."


def _spend(id: Id, ability: SpellLike, fight: Fight) -> None:
    """A daily use comes back with rest, and any other when its period has passed."""
    if ability.per_day is not None and ability.period == "day":
        count_use(fight, id, ability.counted_as)
    elif ability.per_day is not None:
        start_recharging(fight, id, ability.counted_as, _ROUNDS_IN[ability.period])


def start_recharging(fight: Fight, id: Id, name: str, rounds: int) -> None:
    ends = after_rounds(fight, max(1, rounds))
    add_effect(fight, Effect(on=id, name=name + RECHARGING, secret=True, ends=ends))
