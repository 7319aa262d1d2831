"""What a creature can cast now, as lists to pick from."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.engine.wording import capital
from tracker.game.spellbook import spellbook
from tracker.gm.kit.desk import Desk
from tracker.gm.magic.aiming import begin_aiming
from tracker.gm.magic.choices import define_spell, every_spell, new_spell, with_level_and_time
from tracker.gm.magic.chooser import Choice, Chooser
from tracker.gm.magic.powers import power_choices
from tracker.model.spell import Recipe, Spell
from tracker.rules.casting.cast_spell import title_of
from tracker.rules.casting.casters import caster_for, spell_level
from tracker.rules.casting.held_charges import charge_of
from tracker.rules.casting.keeping_up import in_hand
from tracker.rules.casting.repertoire import Draw, Repertoire, spell_named
from tracker.rules.casting.slots import casts_anything, slot_lines
from tracker.rules.casting.stored_spells import read_listed
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.times import ordinal


def _aim(desk: Desk, it: Profile, recipe: Recipe, spell: Spell) -> None:
    plain = Recipe(spell, prepared=recipe.prepared, source=recipe.source)
    desk.attempt(partial(begin_aiming, desk, it.id, plain))


def _choice(desk: Desk, it: Profile, recipe: Recipe, detail: str) -> Choice:
    take = partial(with_level_and_time, desk, recipe.spell, partial(_aim, desk, it, recipe))
    return Choice(capital(title_of(recipe)), detail, take)


def _detail(drawn: Draw, level: int | None, *, several_classes: bool) -> str:
    recipe = drawn.recipe
    left = "at will" if drawn.left is None else f"{drawn.left} left"
    if recipe.way != "spell":
        return f"{recipe.source} · {left}"
    left = "spontaneous" if recipe.instead else "" if drawn.left is None else left
    rank = "" if level is None else ordinal(level)
    return " · ".join(filter(None, [recipe.source * several_classes, rank, left]))


def spells_left(desk: Desk, it: Profile) -> list[Choice]:
    """What is in its hand, its spell-like abilities and items, then its spells from the highest."""
    held = {
        effect.origin.spell: None
        for effect in it.effects
        if effect.origin
        and (charge_of(it, effect.origin.spell) or in_hand(it, effect.origin.spell))
    }
    found = [_choice(desk, it, Recipe(spell), "in hand") for spell in held]
    if not casts_anything(it):
        return found
    book: dict[str, Spell] = {}
    desk.attempt(lambda: book.update(spellbook(desk.game)))
    repertoire, ranked = Repertoire(desk.fight, it), []
    for drawn in repertoire.left(book):
        recipe = drawn.recipe
        level = spell_level(caster_for(it, recipe), recipe.spell)
        detail = _detail(drawn, level, several_classes=len(repertoire.classes) > 1)
        rank = recipe.way == "spell", bool(recipe.instead), -(level or 0), recipe.spell.name
        ranked += [] if recipe.spell in held else [(rank, _choice(desk, it, recipe, detail))]
    found += (choice for _, choice in sorted(ranked, key=lambda pair: pair[0]))
    for name in repertoire.unlisted(book):
        describe = partial(
            define_spell, desk, name, partial(_aim, desk, it, Recipe(Spell(name=name)))
        )
        found.append(Choice(capital(name), "in no list: describe it", describe, dim=True))
    return found


def casting_chooser(desk: Desk, parent: QWidget, it: Profile) -> Chooser:
    """A creature with no spells of its own is shown them all."""

    def aim(spell: Spell) -> None:
        _aim(desk, it, Recipe(spell), spell)

    own, rest = spells_left(desk, it), partial(every_spell, desk, it, aim)
    choices = [*power_choices(desk, it), *(own if own or casts_anything(it) else rest())]
    chooser = Chooser(parent, f"{it} casts…", choices, partial(new_spell, desk, aim))
    if own or casts_anything(it):
        slots = "; ".join(slot_lines(desk.fight, it))
        chooser.offer_more("Every spell", rest, slots and f"Slots left from level 0: {slots}")
    return chooser


def first_spells(desk: Desk, it: Profile, count: int) -> list[Choice]:
    """The highest of those that its sheet names and that it can still cast. It is quick."""
    sheet, fight = it.sheet, desk.fight
    names = (*sheet.prepared, *sheet.known, *(each.name for each in sheet.spell_like))
    keys = (read_listed(name).key for name in names)
    book = {key: spell for key in keys if (spell := spell_named(fight, key))}
    draws = Repertoire(fight, it).left(book) if book else []
    draws.sort(key=lambda each: -(spell_level(it, each.recipe.spell) or 0))
    return [
        _choice(desk, it, each.recipe, "" if each.left is None else f"{each.left} left")
        for each in draws[:count]
    ]
