"""What a creature can still cast, and what one casting is drawn from.

A caster is held to whatever has been entered: a list of spells, or typed slots. With nothing
entered its slots are counted, and it is refused no spell.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.table import kept_by_state
from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.model.spell import Recipe, Spell
from tracker.rules.casting.casters import (
    as_each_class,
    class_of,
    domains_of,
    highest_level,
    listed_level,
    spell_level,
    tradition,
)
from tracker.rules.casting.class_lists import level_on
from tracker.rules.casting.daily_slots import (
    SPECIALTY,
    Slot,
    free_slot,
    has_typed_slots,
    is_specialist,
    slots_of,
    spend_slot,
)
from tracker.rules.casting.stored_spells import (
    SPELL_LIKE,
    Stored,
    count_use,
    read_listed,
    stored_spells,
)
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.entries import row_named, spell_key
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.metamagic import metamagic_in
from tracker.rules.vocabulary.times import ordinal


class Draw(NamedTuple):
    """One way for a creature to cast a spell."""

    recipe: Recipe
    """With its source, and the numbers and metamagic that come with that."""
    spend: Callable[[Fight], object] = lambda fight: None
    lack: str = ""
    """Why it cannot be cast this way now."""
    left: int | None = None
    """How many times it can. None is no limit."""
    self_only: bool = False
    listed: bool = False
    """The creature's sheet names it, so needs no check against its feats or its level."""
    attempt: Callable[[Fight], bool] = lambda fight: True


class Gift(Struct, frozen=True):
    """Metamagic that a caster's next spell gets with no feat and no higher slot."""

    word: str
    highest: int
    spend: Callable[[Fight], object]


GIFTS: Hook[[Profile], Gift | None] = Hook()


def spell_named(fight: Fight, key: str) -> Spell | None:
    """This encounter's, or else the shipped one."""
    row = row_named(key)
    return fight.get(Spell, f"spell:{key}") or (row.spell if row else None)


def lists_of(it: Profile) -> tuple[Mapping[str, int], tuple[str, ...]]:
    """The prepared and the known spells that bind the class that it casts as."""
    spontaneous = tradition(it).spontaneous
    if not (it.prepared or it.known):
        return {}, ()
    mixed = any(tradition(each).spontaneous != spontaneous for each in as_each_class(it))
    if spontaneous:
        return {} if mixed or it.known else it.prepared, it.known
    return it.prepared, () if mixed or it.prepared else it.known


def prepared_left(it: Profile) -> dict[str, int]:
    used = it.creature.used
    return {name: count - used.count(f"prepared {name}") for name, count in lists_of(it)[0].items()}


def _slot_level(it: Profile, spell: Spell, metamagic: tuple[str, ...], heighten: int = 0) -> int:
    base = max(spell_level(it, spell) or 0, heighten)
    return base + sum(each.levels for each in metamagic_in(metamagic))


def prepared_level(fight: Fight, it: Profile, name: str) -> int:
    """The slot that a prepared spell is in. That of a spell in no list is not known."""
    entry = read_listed(name)
    spell = spell_named(fight, entry.key)
    return _slot_level(it, spell, entry.metamagic) if spell else -1


def _may_take_domain_slot(it: Profile, spell: Spell) -> bool:
    if is_specialist(it):
        return bool(it.total(f"{SPECIALTY} {traits_of(spell).school[:4]}"))
    return not it.domains or level_on(spell, *domains_of(it)) is not None


def _converts(it: Profile, spell: Spell) -> bool:
    """Whether it can give up a prepared spell for this one."""
    kinds = tradition(it).converts.items()
    key, side = spell_key(spell.name).removeprefix("mass "), it.alignment[-1]
    return any(key.startswith(start) and side in sides for start, sides in kinds)


def can_give_up(fight: Fight, it: Profile, recipe: Recipe) -> list[str]:
    """The prepared spells that could become this one: the lowest first, and spares before others.

    A spell that only a domain gives cannot.
    """
    if not _converts(it, recipe.spell):
        return []
    needed, found = _slot_level(it, recipe.spell, recipe.prepared, recipe.heighten), []
    for name, left in prepared_left(it).items():
        spell, level = spell_named(fight, read_listed(name).key), prepared_level(fight, it, name)
        if spell and left > 0 and level >= needed and level_on(spell, class_of(it), "") is not None:
            found.append((level, -left, name))
    return [name for *_, name in sorted(found, key=lambda each: each[:2])]


def mark_off(it: Profile, slot: Slot | None, name: str, fight: Fight) -> None:
    if slot:
        spend_slot(fight, it, slot)
    if name:
        count_use(fight, it.id, f"prepared {name}")


def _past_its_slots(it: Profile, level: int, fight: Fight) -> None:
    text = "By its class’s table, {} has no slot of {} level or higher left."
    fight.log(text, it.creature, ordinal(level), secret=True)


def _with_printed_dc(it: Profile, recipe: Recipe) -> Recipe:
    """It follows a change of the casting ability."""
    key, ability = spell_key(recipe.spell.name), tradition(it).ability
    printed = (dc for name, dc in it.spell_dcs.items() if read_listed(name).key == key)
    if recipe.dc is None and (dc := next(printed, None)):
        return replace(recipe, dc=dc + it.modifier(ability) - it.at_rest.modifier(ability))
    return recipe


def _from_slots(
    fight: Fight, it: Profile, recipe: Recipe, slots: list[Slot], *, ritual: bool
) -> Draw:
    prepared, known = lists_of(it)
    if prepared:
        return _from_prepared(fight, it, recipe, slots, ritual=ritual)
    spell, key = recipe.spell, spell_key(recipe.spell.name)
    level = _slot_level(it, spell, recipe.prepared, 0 if ritual else recipe.heighten)
    domain = _may_take_domain_slot(it, spell)
    slot = free_slot(slots, level, domain=domain)
    left = sum(each.left for each in slots if each.level >= level and (domain or not each.domain))
    is_known = any(read_listed(name).key == key for name in known)
    if known and not (is_known or _converts(it, spell)):
        return Draw(recipe, partial(mark_off, it, slot, ""), f"{it} does not know {spell}.", 0)
    if slot is None and (has_typed_slots(fight, it) or (known and slots)):
        return Draw(
            recipe, lack=f"{it} has no slot of {ordinal(level)} level or higher left.", left=0
        )
    if slot is None and slots:
        return Draw(recipe, partial(_past_its_slots, it, level), left=0)
    plain = is_known and not (recipe.prepared or recipe.heighten)
    return Draw(recipe, partial(mark_off, it, slot, ""), left=left if slots else None, listed=plain)


def _from_prepared(
    fight: Fight, it: Profile, recipe: Recipe, slots: list[Slot], *, ritual: bool
) -> Draw:
    """A spell that is named plainly is cast as it was prepared, if no plain one is left."""
    spell, key, left = recipe.spell, spell_key(recipe.spell.name), prepared_left(it)
    names = [name for name in left if read_listed(name).key == key]
    heightened = bool(recipe.heighten) and not ritual

    def fits(name: str) -> bool:
        entry = read_listed(name)
        return set(entry.metamagic) == set(recipe.prepared) and entry.heightened == heightened

    plain = not (recipe.prepared or recipe.heighten or ritual)
    usable = [*filter(fits, names), *(names if plain else ())]
    name = "" if recipe.instead else next((each for each in usable if left[each] > 0), "")
    if name:
        recipe, count = replace(recipe, prepared=read_listed(name).metamagic), left[name]
        level = _slot_level(it, spell, recipe.prepared, recipe.heighten * heightened)
    else:
        spare = can_give_up(fight, it, replace(recipe, heighten=recipe.heighten * heightened))
        wanted = read_listed(recipe.instead) if recipe.instead else None
        name = next((each for each in spare if wanted in (None, read_listed(each))), "")
        if not name:
            lack = f"{it} has no {spell} left." if usable else f"{it} has not prepared {spell}."
            lack = f"{it} has not prepared {spell} that way." if names and not usable else lack
            lack = f"{it} cannot give up {recipe.instead} for {spell}." if wanted else lack
            return Draw(recipe, lack=lack, left=0)
        recipe, count = replace(recipe, instead=name), sum(left[each] for each in spare)
        level = prepared_level(fight, it, name)
    slot = free_slot(slots, level, domain=not recipe.instead and _may_take_domain_slot(it, spell))
    spend = partial(mark_off, it, slot, name)
    return Draw(recipe, spend, left=count, listed=not (recipe.instead or ritual))


def _from_store(it: Profile, recipe: Recipe, stored: Stored) -> Draw:
    drawn = replace(
        recipe,
        source=stored.source,
        way=stored.way,
        prepared=read_listed(stored.name).metamagic,
        dc=recipe.dc or stored.dc,
        choice=recipe.choice or stored.choice,
        caster_level=recipe.caster_level or stored.caster_level,
    )
    spent = f"{it} has no use of {recipe.spell} left today."
    spent = spent if stored.way == SPELL_LIKE else f"{it}’s {stored.source} is used up."
    lack = stored.hindrance or spent * (stored.left == 0)
    return Draw(drawn, stored.spend, lack, stored.left, stored.self_only, True, stored.attempt)


def _is_its_own(it: Profile, spell: Spell) -> bool:
    """Whether a spell is on the list of the class that it casts as, or on no list of another."""
    if listed_level(it, spell) is not None:
        return True
    prepared, known = lists_of(it)
    named = any(read_listed(name).key == spell_key(spell.name) for name in (*prepared, *known))
    return named and all(listed_level(each, spell) is None for each in as_each_class(it))


class Repertoire:
    """One creature's ways to cast, worked out once for any number of spells."""

    def __init__(self, fight: Fight, it: Profile) -> None:
        self.fight, self.it = fight, it
        self.classes = [(each, slots_of(fight, each)) for each in as_each_class(it)]
        self.gift = next(filter(None, GIFTS(it)), None)
        self.stored: dict[str, list[Stored]] = {}
        for each in stored_spells(it):
            self.stored.setdefault(read_listed(each.name).key, []).append(each)

    def _by_class(self, it: Profile, slots: list[Slot], recipe: Recipe, *, ritual: bool) -> Draw:
        recipe = _with_printed_dc(it, replace(recipe, source=class_of(it) or "caster"))
        gift = None if ritual else self.gift
        if not gift or (spell_level(it, recipe.spell) or 0) > min(gift.highest, highest_level(it)):
            return _from_slots(self.fight, it, recipe, slots, ritual=ritual)
        own = tuple(word for word in recipe.prepared if word != gift.word)
        plain = _from_slots(self.fight, it, replace(recipe, prepared=own), slots, ritual=False)
        words = tuple(dict.fromkeys((*plain.recipe.prepared, gift.word)))
        return plain._replace(
            recipe=replace(plain.recipe, prepared=words),
            spend=lambda fight: (plain.spend(fight), gift.spend(fight)),
            listed=plain.listed or not own,
        )

    def draws(self, recipe: Recipe, *, ritual: bool = False) -> list[Draw]:
        """Spell-like abilities, the classes that have the spell, then items."""
        spell, source = recipe.spell, recipe.source
        augmented = recipe.added or recipe.heighten or recipe.focus or recipe.penetration
        stores = [] if ritual or augmented else self.stored.get(spell_key(spell.name), [])
        stores = sorted(stores, key=lambda each: len(read_listed(each.name).metamagic))
        held = [_from_store(self.it, recipe, each) for each in stores]
        fitting = [each for each in held if set(recipe.prepared) <= set(each.recipe.prepared)]
        lack = f"{self.it} cannot add metamagic to its {spell}."
        held = fitting or [each._replace(lack=lack) for each in held]
        own = [pair for pair in self.classes if _is_its_own(pair[0], spell)]
        own.sort(key=lambda pair: (spell_level(pair[0], spell) or 0) > highest_level(pair[0]))
        own = self.classes if source else own if own or held else self.classes[:1]
        found = [
            *(each for each in held if each.recipe.way == SPELL_LIKE),
            *(self._by_class(it, slots, recipe, ritual=ritual) for it, slots in own),
            *(each for each in held if each.recipe.way != SPELL_LIKE),
        ]
        if not source:
            return found
        exact = [each for each in found if each.recipe.source == source]
        if chosen := exact or [each for each in found if source in each.recipe.source]:
            return chosen
        others = listed(list(dict.fromkeys(each.recipe.source for each in found)), "or")
        raise Refused(f"{self.it} casts {spell} from {others}, not from “{source}”.")

    def draw(self, recipe: Recipe, *, ritual: bool = False) -> Draw:
        """The first that is open to it. A typed caster level is the GM's word that one is."""
        found = self.draws(recipe, ritual=ritual)
        best = next((each for each in found if not each.lack and each.left != 0), None)
        best = best or next((each for each in found if not each.lack), found[0])
        vouched = recipe.caster_level and not has_typed_slots(self.fight, self.it)
        return best._replace(lack="") if vouched and not recipe.source else best

    def left(self, book: Mapping[str, Spell]) -> list[Draw]:
        """Every spell that it can cast now, once for each source and each way it is prepared."""
        recipes = [
            Recipe(book[key], prepared=read_listed(each.name).metamagic, source=each.source)
            for key, stores in self.stored.items()
            for each in stores
            if key in book
        ]
        found = [self.draw(recipe) for recipe in dict.fromkeys(recipes)]
        for it, slots in self.classes:
            for recipe in _class_recipes(it, book):
                found.append(self._by_class(it, slots, recipe, ritual=False))
        open_to_it = {each.recipe: each for each in found if not each.lack and each.left != 0}
        return list(open_to_it.values())

    def unlisted(self, book: Mapping[str, Spell]) -> list[str]:
        """The names on its sheet that are in no spell list."""
        it = self.it
        names = (*it.prepared, *it.known, *(each.name for each in it.spell_like))
        return [name for name in dict.fromkeys(names) if read_listed(name).key not in book]


def _is_in_reach(it: Profile, spell: Spell) -> bool:
    level = listed_level(it, spell)
    return level is not None and level <= highest_level(it)


def _falls_to(it: Profile, spell: Spell) -> bool:
    """A listed spell that none of its classes can cast counts as its first class's."""
    classes = as_each_class(it)
    first = classes[0].caster_class == it.caster_class
    return first and not any(_is_in_reach(each, spell) for each in classes)


def _class_recipes(it: Profile, book: Mapping[str, Spell]) -> Iterator[Recipe]:
    """What a class has prepared or knows, or with neither its whole list."""
    prepared, known = lists_of(it)
    for entry in map(read_listed, (*prepared, *known)):
        spell = book.get(entry.key)
        if spell and (_is_in_reach(it, spell) or _falls_to(it, spell)):
            yield Recipe(spell, prepared=entry.metamagic)
    entered, highest = bool(prepared or known), highest_level(it)
    if it.caster_level and (tradition(it).converts or not entered):
        for spell in book.values():
            level = listed_level(it, spell)
            if level is not None and level <= highest and (not entered or _converts(it, spell)):
                yield Recipe(spell)


@kept_by_state
def _repertoire(fight: Fight, it: Profile) -> Repertoire:
    return Repertoire(fight, it)


@kept_by_state
def draw(fight: Fight, it: Profile, recipe: Recipe, *, ritual: bool = False) -> Draw:
    return _repertoire(fight, it).draw(recipe, ritual=ritual)
