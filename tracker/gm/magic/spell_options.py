"""What a spell lets its caster pick: a word, a form, a creature to call or a spell to copy."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.game.bestiary import every_sheet
from tracker.game.spellbook import spellbook
from tracker.gm.fight.command_bar import CommandBar
from tracker.gm.kit.desk import Desk
from tracker.model.sheet import Sheet
from tracker.model.spell import Aim, Origin, Spell
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.summoning import summon_options
from tracker.rules.casting.targets import takes_a_creature
from tracker.rules.vocabulary.figures import words_in
from tracker.rules.vocabulary.impact import Impact

Options = dict[str, str]
"""Each with a few words about it."""


def _allows(fight: Fight, origin: Origin, form: Sheet) -> bool:
    impact = Impact(fight, origin, aim=Aim(summon=form))
    try:
        return not any(behaviour_of(origin).step.objections(impact))
    except Refused:
        return False


def _takes(desk: Desk, origin: Origin, name: str) -> bool:
    """Whether a spell that copies, holds or wards off another can do so with this one."""
    behaviour, chosen = behaviour_of(origin), replace(origin, choice=name)
    try:
        if behaviour.becomes:
            return bool(behaviour.becomes(chosen))
        return not any(behaviour.step.objections(Impact(desk.fight, chosen)))
    except Refused:
        return False


def choice_options(desk: Desk, spell: Spell, origin: Origin) -> Options:
    """The forms are those that the spell allows, whoever its subject is."""
    behaviour = behaviour_of(spell)
    if behaviour.choices:
        return dict.fromkeys(behaviour.choices, "")
    if behaviour.asks in ("spell", "spells"):
        plain, book = replace(origin, spell=spell), spellbook(desk.game)
        spells = (book[key] for key in sorted(book) if book[key] != spell)
        return {each.name: each.school for each in spells if _takes(desk, plain, each.name)}
    if not takes_a_creature(origin):
        return {}
    sheets = every_sheet(desk.fight, desk.part(CommandBar).shell.own_bestiary())
    forms = sorted((each for each, _ in sheets), key=lambda each: each.name)
    return {
        each.name: f"{each.size.title()} {each.type}, {sum(d.count for d in each.hit_dice)} HD"
        for each in forms
        if _allows(desk.fight, origin, each)
    }


def summons_options(desk: Desk, origin: Origin) -> Options:
    listed = dict(summon_options(origin))
    return listed or dict.fromkeys(words_in(origin.spell.summons), "")
