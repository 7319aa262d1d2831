"""Reads a spell, its metamagic and its aim from words."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.areas import names_a_square, take_point, take_square
from tracker.commands.naming import take_creatures
from tracker.commands.shell import Call, Shell
from tracker.commands.words import (
    Word,
    choice,
    joined,
    matches,
    nothing_more,
    suggestion,
    whole_number,
)
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.game.bestiary import look_up
from tracker.game.spellbook import spellbook
from tracker.grid.squares import Space, Square
from tracker.house.rituals.plan import COUNTED
from tracker.model import limits
from tracker.model.sheet import Sheet
from tracker.model.spell import Aim, Origin, Recipe, Spell
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.spell_list import FIELDS, checked
from tracker.rules.casting.targets import needs, takes_a_creature
from tracker.rules.casting.templates import middle_of
from tracker.rules.creature.naming import clean_name
from tracker.rules.space.ground import ground
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.figures import levels, words_in
from tracker.rules.vocabulary.metamagic import METAMAGIC

FIGURE_KEYS = tuple(field for field in FIELDS if field != "name")
AIM_KEYS = ("on", "summon", "count")
RECIPE_KEYS = (*FIGURE_KEYS, *COUNTED, "prepared", "dc", "cl", "choice", "from", "instead")
_MOST_WORDS = 8


class SpellWords(NamedTuple):
    """A command's words, sorted. Readers take from `words` as they go."""

    words: list[Word]
    flags: list[str]
    keys: dict[str, str]


def phrase_of(words: list[Word], keys: tuple[str, ...], *flags: str) -> SpellWords:
    """The first word is always part of the name, and a flag is one of `flags` or a feat."""
    phrase = SpellWords([], [], {})
    for word in words:
        if word.pair:
            key, text = word.pair
            if key not in keys:
                raise Refused(f"“{key}” is not a key of this command.{suggestion(key, keys)}")
            if key in phrase.keys:
                raise Refused(f"“{key}” is given twice.")
            phrase.keys[key] = text
        elif word.keyword in flags and (phrase.words or word.keyword == "defensively"):
            phrase.flags.append(word.keyword)
        else:
            phrase.words.append(word)
    return phrase


def with_figures(spell: Spell, keys: dict[str, str]) -> Spell:
    spell = replace(spell, **{key: keys[key].strip() for key in FIGURE_KEYS if key in keys})
    if "level" in keys and not levels(spell):
        raise Refused(f"Write the level as a number, or as “wizard 3”, not “{keys['level']}”.")
    return checked(spell)


def take_spell(call: Call, phrase: SpellWords) -> Spell:
    """As many words as name a spell. With `level`, a name that is in no list is a new spell."""
    book, words = spellbook(call.game), phrase.words
    if not words:
        raise Refused("Name a spell.")
    sizes = [1] if words[0].quoted else range(min(len(words), _MOST_WORDS), 0, -1)
    names = [(size, spell_key(joined(words[:size]))) for size in sizes]
    described = "level" in phrase.keys
    found = next(((size, book[name]) for size, name in names if name in book), None)
    if found is None and not (described and "time" in phrase.keys):
        size, name = next(((n, name) for n, name in names if matches(name, book)), (0, ""))
        found = (size, book[choice(name, book, "spell")]) if size else None
    if found is None and not described:
        name = names[0][1]
        hint = suggestion(name, book) or suggestion(names[-1][1], book)
        raise Refused(
            f"“{name}” is not in the spell list.{hint} To use it anyway, describe it: "
            'level=3 time="1 standard action"'
        )
    size, spell = found or (1, Spell(name=words[0].text))
    del words[:size]
    return with_figures(spell, phrase.keys)


def take_recipe(call: Call, phrase: SpellWords, *, ritual: bool) -> Recipe:
    """In a ritual the feats are added; otherwise the slot pays for them."""
    spell, keys = take_spell(call, phrase), phrase.keys
    feats = tuple(flag for flag in phrase.flags if flag in METAMAGIC)
    prepared = tuple(
        choice(word.removesuffix(" spell"), METAMAGIC, "metamagic to prepare")
        for word in words_in(keys.get("prepared", ""))
    )
    for name in COUNTED:
        if name in phrase.flags:
            raise Refused(f"Give {name} a number, such as {name}={5 if name == 'heighten' else 1}.")
        if name in keys and name != "heighten" and not ritual:
            raise Refused(f"Only a ritual can add points of {name}.")

    def number(key: str) -> int | None:
        return whole_number(keys[key], key, 1, 100) if key in keys else None

    return Recipe(
        spell,
        added=feats if ritual else (),
        prepared=prepared if ritual else (*feats, *prepared),
        heighten=number("heighten") or 0,
        focus=number("focus") or 0,
        penetration=number("penetration") or 0,
        dc=number("dc"),
        caster_level=number("cl"),
        choice=chosen_for(spell, keys["choice"]) if "choice" in keys else "",
        source=keys.get("from", "").strip().lower(),
        instead=keys.get("instead", "").strip().lower(),
    )


def chosen_for(spell: Spell, text: str) -> str:
    """The choice that some words name. A spell's usual one is the same as none."""
    behaviour = behaviour_of(spell)
    if not behaviour.choices or (behaviour.asks and not matches(text, behaviour.choices)):
        return clean_name(text)
    word = choice(text, behaviour.choices, f"choice for {spell}")
    return "" if word == behaviour.choices[0] and not behaviour.must_choose else word


def summoned_sheet(shell: Shell, name: str) -> Sheet:
    """A creature that no bestiary has comes with blank numbers, as it would with `add`."""
    name = clean_name(name)
    sheet = look_up(shell.game.fight, name, shell.own_bestiary()) or Sheet(name=name)
    return replace(shell.lent(sheet), id="")


def form_sheet(shell: Shell, name: str) -> Sheet:
    sheet = look_up(shell.game.fight, clean_name(name), shell.own_bestiary())
    if sheet is None:
        raise Refused(f"“{name}” is in no bestiary, so its form cannot be taken.")
    return replace(sheet, id="")


def _take_rectangles(fight: Fight, words: list[Word]) -> tuple[tuple[Square, Square], ...]:
    """Those at the end of the words, each like `F7:H12`."""
    found: list[tuple[Square, Square]] = []
    while words and not words[-1].quoted and ":" in words[-1].text:
        text = words.pop().text
        one, other = (take_square(fight, [Word(end)]) for end in text.split(":", 1))
        if not (one and other and all(ground(fight).contains(Space(*end)) for end in (one, other))):
            raise Refused(f"“{text}” is no rectangle on the map. Write it like F7:H12.")
        found.insert(0, (one, other))
    return tuple(found)


def take_aim(call: Call, phrase: SpellWords, origin: Origin, earlier: Aim) -> Aim:
    """Targets, or a place. `on=` names an area's targets instead of its template."""
    fight, words, keys = call.fight, phrase.words, phrase.keys
    wanted, template = needs(origin), template_of(origin)
    aim = Aim(summon=earlier.summon, count=earlier.count)
    if template and (template.shapeable or template.clearings):
        aim = replace(aim, rectangles=_take_rectangles(fight, words))
        if aim.rectangles and template.shapeable:
            nothing_more(words, origin.spell)
            aim = replace(aim, point=middle_of(*aim.rectangles[0]))
    singled_out = (
        behaviour_of(origin).or_target and bool(words) and not names_a_square(fight, words)
    )
    if words and wanted == "wall":
        start = take_point(fight, words, middle=False)
        end = take_point(fight, words, middle=False)
        aim = replace(aim, origin=Square(int(start[0]), int(start[1])), point=end)
    elif words and wanted in ("template", "place", "square") and not singled_out:
        middle = wanted == "template" and bool(template and template.pointed)
        aim = replace(aim, point=take_point(fight, words, middle=middle))
    elif words and wanted == "nothing" and template:
        raise Refused(f"{origin.spell} surrounds its caster, so takes no aim.")
    targets = take_creatures(fight, [Word(keys["on"])]) if "on" in keys else []
    while words and (singled_out or not template) and wanted not in ("place", "wall"):
        targets += take_creatures(fight, words)
    nothing_more(words, origin.spell)
    if wanted != "place" and keys.keys() & {"summon", "count"}:
        raise Refused(f"{origin.spell} summons nothing.")
    if "summon" in keys or (wanted == "place" and aim.point and not aim.summon):
        name = keys.get("summon") or origin.spell.summons.split(",")[0]
        aim = replace(aim, summon=summoned_sheet(call.shell, name))
    if origin.choice and takes_a_creature(origin):
        aim = replace(aim, summon=form_sheet(call.shell, origin.choice))
    if "count" in keys:
        aim = replace(aim, count=whole_number(keys["count"], "count", 1, limits.CREATURES))
    return replace(aim, targets=tuple(targets))
