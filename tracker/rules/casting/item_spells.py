"""Spells that items hold: their numbers, who can use them, and giving a potion to another."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from functools import cache, partial
from itertools import chain
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.engine.action import Ally, Suggest
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.model.spell import Aim, Recipe, Spell
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.casters import (
    TRADITIONS,
    as_each_class,
    caster_level,
    casting_score,
    class_of,
    listed_level,
    tradition,
)
from tracker.rules.casting.class_lists import level_on
from tracker.rules.casting.repertoire import draw, spell_named
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.stored_spells import SPELL_LIKE, Stored, read_listed, stored_spells
from tracker.rules.casting.targets import choice_objections, needs
from tracker.rules.creature.checks import ability_check, log_outcome, meets, skill_check, synergies
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.features import features_tagged
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost, Deed
from tracker.rules.vocabulary.entries import SHELVES, row_named
from tracker.rules.vocabulary.figures import level_for
from tracker.rules.vocabulary.impact import Impact

AS_A_WIZARD = "uses items as a wizard"
"""The flag of a cleric that counts half its level as a wizard's for wands and scrolls."""
USE_DEVICE = "use magic device"
_DEVICE_DC, _MISHAP_DC, _EMULATED = 20, 5, 15
_SCRIBES = {"arcane": ("wizard", "bard"), "divine": ("cleric", "druid", "paladin", "ranger")}
_HIGHEST = {"potion of": 3, "oil of": 3, "wand of": 4, "scroll of": 9}


def shipped_spell(name: str) -> Spell | None:
    row = row_named(read_listed(name).key)
    return row.spell if row else None


def made_at(spell: Spell, scroll: str = "") -> tuple[int, int]:
    """The spell level and caster level of an item's spell: a full caster's least, if one has it.

    An `arcane` or a `divine` scroll is by the first of that kind's classes to have the spell.
    """
    scribes = ((name,) for name in _SCRIBES.get(scroll, ()))
    for makers in *scribes, ("wizard", "cleric", "druid"), ("bard", "paladin", "ranger"):
        levels = ((level_on(spell, name), TRADITIONS[name]) for name in makers)
        least = [
            (level, kind.unlocks[level - 1] // (1 + kind.halved) if level else 1)
            for level, kind in levels
            if level is not None
        ]
        if least:
            return min(least)
    level = level_for(spell, "") or 0
    return level, max(1, 2 * level - 1)


def item_dc(level: int) -> int:
    """That of a caster with the least ability score for the level."""
    return 10 + level + level // 2


def casters_of(it: Profile, spell: Spell) -> list[Profile]:
    """The creature as each of its casting classes that has a spell on its list."""
    classes = [each for each in as_each_class(it) if each.caster_level]
    if AS_A_WIZARD in it.flags:
        wizard = copy(it)
        half = max(1, it.classes.get("cleric", it.caster_level) // 2)
        wizard.caster_class, wizard.caster_level = "wizard", half + it.classes.get("wizard", 0)
        classes.append(wizard)
    return [each for each in classes if listed_level(each, spell) is not None]


def _is_skilled(it: Profile) -> bool:
    return it.listed_skill(USE_DEVICE) is not None or bool(it.ranks(USE_DEVICE))


def _by_skill(it: Profile, why: str, dcs: list[int], *more: Modifier) -> dict[str, Any]:
    """Use Magic Device makes up for what it lacks, with a check for each lack."""

    def attempt(fight: Fight) -> bool:
        return all(skill_check(fight, it.id, USE_DEVICE, difficulty(dc), *more) for dc in dcs)

    return {"attempt": attempt} if _is_skilled(it) else {"hindrance": why}


def to_trigger(it: Profile, spell: Spell) -> dict[str, Any]:
    """What a wand or a staff asks of its user, as keywords of `Stored`."""
    if casters_of(it, spell) or level_on(spell, *it.classes) is not None:
        return {}
    return _by_skill(it, f"{spell} is on no spell list of {it}’s.", [_DEVICE_DC])


def _read_above(
    reader: Profile, level: int, mishap: Callable[[Fight], object], fight: Fight
) -> bool:
    def made(ask: Ask, *, lost_on_a_one: bool = False) -> bool:
        result = fight.roll(ask)
        passed = meets(result) and not (lost_on_a_one and result.natural == 1)
        log_outcome(fight, result, passed)
        return passed

    own = partial(stack, "Caster level check", [Modifier(caster_level(reader), "caster level")])
    dc = partial(difficulty, 1, Modifier(level, "the scroll’s caster level"))
    if made(Ask(reader.id, "caster level check", bonus=own, against=dc)):
        return True
    wisdom, dc = partial(ability_check, reader, "wis"), partial(difficulty, _MISHAP_DC)
    if not made(Ask(reader.id, "Wisdom check", bonus=wisdom, against=dc), lost_on_a_one=True):
        mishap(fight)
        fight.log("Left to the GM: {}’s scroll has a mishap.", reader.creature, secret=True)
    return False


def _kind_of(caster: Profile) -> str:
    return "arcane" if tradition(caster).arcane else "divine"


def kind_of_scroll(it: Profile, spell: Spell, printed: str) -> str:
    """`arcane` or `divine`: as it is written, or else the kind that its owner can read."""
    written = (each for each in _SCRIBES if each in printed.lower())
    readers = sorted(casters_of(it, spell), key=caster_level, reverse=True)
    made = (kind for kind, names in _SCRIBES.items() if level_on(spell, *names) is not None)
    return next(chain(written, map(_kind_of, readers), made), "arcane")


def to_read(
    it: Profile, spell: Spell, kind: str, level: int, spend: Callable[[Fight], object]
) -> dict[str, Any]:
    """What a scroll of some kind and caster level asks of its reader, as keywords of `Stored`."""
    if it.is_("blinded"):
        return {"hindrance": f"{it} cannot see to read."}
    readers = casters_of(it, spell)
    reader = max(
        (each for each in readers if _kind_of(each) == kind), key=caster_level, default=None
    )
    rank = (listed_level(reader, spell) if reader else made_at(spell, kind)[0]) or 0
    usual = it.score("int" if kind == "arcane" else "wis") or 0
    weak = (casting_score(reader, rank) if reader else usual) < 10 + rank
    if weak or not reader:
        why = f"{spell} is on no {f'{kind} ' * bool(readers)}spell list of {it}’s."
        why = (
            f"As a {class_of(reader)}, {it} needs a score of {10 + rank} for it." if reader else why
        )
        dcs = [_DEVICE_DC + level] * (not reader) + [_EMULATED + 10 + rank] * weak
        return _by_skill(it, why, dcs, *synergies(it, "decipher script", "spellcraft"))
    above = caster_level(reader) < level
    return {"attempt": partial(_read_above, reader, level, spend)} if above else {}


def item_spells(it: Profile) -> dict[str, Stored]:
    """By the name under which each is used. Of two alike, one that is not used up counts."""
    found: dict[str, Stored] = {}
    held = [each for each in stored_spells(it) if each.way != SPELL_LIKE and each.in_item]
    for each in sorted(held, key=lambda each: each.left == 0):
        alone = all(other.name == each.name for other in held if other.source == each.source)
        found.setdefault(each.source if alone else f"{each.name} ({each.source})", each)
    return found


def recipe_for(fight: Fight, stored: Stored, choice: str = "") -> Recipe:
    listed = read_listed(stored.name)
    if not (spell := spell_named(fight, listed.key)):
        raise Refused(f"“{stored.name}” is in no spell list, so the {stored.source} is the GM’s.")
    choice = choice or stored.choice
    return Recipe(spell, prepared=listed.metamagic, choice=choice, source=stored.source)


@cache
def item_names() -> tuple[str, ...]:
    """Every item that is known, with a potion, an oil, a wand and a scroll of each fit spell."""
    items = (each for each in features_tagged("item") if isinstance(each, Item))
    names = [n for each in items for n in ((each.name,) if each.offered is None else each.offered)]
    for spell in (row.spell for shelf in SHELVES.values() for row in shelf.rows().values()):
        level, bottled = made_at(spell)[0], not spell.area and "personal" not in spell.range.lower()
        holders = (each for each, highest in _HIGHEST.items() if level <= highest)
        names += (f"{each} {spell.name}" for each in holders if bottled or _HIGHEST[each] > 3)
    return tuple(sorted(set(names)))


def potions_of(it: Profile) -> dict[str, Stored]:
    return {
        k: each for k, each in item_spells(it).items() if each.way == "potion" and each.self_only
    }


def _potion_names(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return list(potions_of(profile(fight, inputs["actor"])))


class Administer(Deed, frozen=True, kw_only=True):
    """Pour one of your potions down the throat of a helpless neighbour. It provokes."""

    verb = "administer"
    title = "Give a potion"
    menu = "Powers"
    cost = Cost.FULL_ROUND

    potion: Annotated[str, Suggest(_potion_names, closed=True)]
    target: Ally

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(potions_of(profile(fight, actor)))

    @property
    def _aim(self) -> Aim:
        return Aim((self.target,))

    def _potion(self, fight: Fight) -> Stored:
        it = profile(fight, self.actor)
        if self.potion not in (potions := potions_of(it)):
            raise Refused(f"{it} has no {self.potion}.")
        return potions[self.potion]

    def prepares(self, fight: Fight) -> bool:
        return True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, other = profile(fight, self.actor), profile(fight, self.target)
        recipe = draw(fight, it, recipe_for(fight, self._potion(fight))).recipe
        origin = origin_of(fight, it, recipe)
        if needs(origin) not in ("targets", "nothing"):
            raise Refused(f"{recipe.spell} works on a place, so it cannot be given to a creature.")
        choice_objections(origin)
        yield from behaviour_of(origin).step.objections(Impact(fight, origin, aim=self._aim))
        if distance(it, other) > max(5, it.reach):
            yield f"{other} is out of {it}’s reach."
        if not other.helpless:
            yield f"{other} is not helpless, and drinks its own potions."

    def carry_out(self, fight: Fight) -> None:
        it, potion = profile(fight, self.actor), self._potion(fight)
        if provoke(fight, it.id, "gives a potion").stopped:
            return
        origin = origin_of(fight, it, draw(fight, it, recipe_for(fight, potion)).recipe)
        potion.spend(fight)
        fight.log("{} gives {} a potion.", it.creature, fight.creature(self.target))
        resolve(fight, replace(origin, kind="item"), self._aim)
