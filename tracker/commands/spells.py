"""Commands that cast spells, and that keep the spell list."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from tracker.commands.areas import take_template
from tracker.commands.creatures import doubts_worded
from tracker.commands.recipes import (
    AIM_KEYS,
    FIGURE_KEYS,
    RECIPE_KEYS,
    phrase_of,
    take_aim,
    take_recipe,
    take_spell,
    with_figures,
)
from tracker.commands.shell import Call, Reply, command
from tracker.commands.words import choice, joined, nothing_more, whole_number
from tracker.errors import Refused
from tracker.game.spellbook import spellbook
from tracker.house.rituals.plan import FEAT_NAMES
from tracker.importers.spell_list import read_file_of_spells
from tracker.model.spell import Aim, Spell
from tracker.model.zone import SpellArea
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast import Cast, Finish, held_by
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.concentration import origin_of_casting
from tracker.rules.casting.resolution import Blast, blast_origin
from tracker.rules.casting.searching import search
from tracker.rules.casting.spell_list import FIELDS, DefineSpells
from tracker.rules.casting.zones import DismissArea, ShowArea, time_left
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.vocabulary.entries import spell_key

FEATS = tuple(FEAT_NAMES)


def the_caster(call: Call) -> Profile:
    if len(call.actors) != 1:
        raise Refused("Name one caster.")
    return profile(call.fight, call.actors[0])


@command("NAME cast SPELL [METAMAGIC…] [defensively] [hold] [WHERE|TARGET…] [key=value…]")
def _cast(call: Call) -> None:
    """Cast a spell: `Ran cast fireball F7`, `Ran cast "magic missile" empower Orc1 Orc2`.

    A burst goes at a corner, and a cone or a line towards a square. `dc` and `cl` give a printed
    DC and caster level, `summon` and `count` what is called, `choice` what the spell lets its
    caster pick, and `on` an area's targets by name. `from` names the class or the item that casts
    it, or `spell-like`, and `instead` the prepared spell to give up for a cure or a summons.
    With `hold`, a touch spell stays in the hand until it is cast again.
    The keys of `spell` change this casting, or describe a spell that is in no list.
    """
    caster = the_caster(call)
    phrase = phrase_of(call.words, (*RECIPE_KEYS, *AIM_KEYS), *FEATS, "defensively", "hold")
    recipe = take_recipe(call, phrase, ritual=False)
    aim = take_aim(call, phrase, origin_of(call.fight, caster, recipe), Aim())
    careful, hold = "defensively" in phrase.flags, "hold" in phrase.flags
    call.act(Cast(actor=caster.id, recipe=recipe, aim=aim, defensively=careful, hold=hold))


@command("NAME finish [WHERE|TARGET…]")
def _finish(call: Call) -> None:
    """Aim a ritual or a long spell that is complete, as `cast` would."""
    casting = held_by(call.fight, the_caster(call).id)
    aim = take_aim(
        call, phrase_of(call.words, AIM_KEYS), origin_of_casting(call.fight, casting), casting.aim
    )
    call.act(Finish(actor=casting.of, aim=aim))


@command("blast SHAPE FEET [FROM] WHERE [key=value…]")
def _blast(call: Call) -> None:
    """An area effect that nobody casts: `blast burst 10 F7 damage="2d6 fire" save=reflex dc=14`.

    The other keys are `name`, `effect` and `duration`. One with a duration stays on the map.
    """
    phrase = phrase_of(call.words, ("name", "damage", "save", "dc", "effect", "duration", "traits"))
    template, aim, source = take_template(call.fight, phrase.words)
    nothing_more(phrase.words)
    keys = phrase.keys
    spell = with_figures(Spell(name=keys.get("name", "area effect")), keys)
    dc = whole_number(keys["dc"], "dc", 1) if "dc" in keys else None
    aim = replace(aim, source=source.id if source else "")
    call.act(Blast(origin=blast_origin(spell, template, dc), aim=aim))


@command("areas [dismiss|hide|reveal NAME]")
def _areas(call: Call) -> Reply | None:
    """List the spells that last on the map, or end, hide or reveal one by its name or number."""
    areas = call.fight.all(SpellArea)
    names = [area.origin.spell.name for area in areas]
    if not call.words:
        lines = [
            f"{number}. {names[number - 1]}: {time_left(call.fight, area)}"
            + ", hidden" * area.hidden
            for number, area in enumerate(areas, 1)
        ]
        return Reply({"areas": names}, "\n".join(lines) or "No spell lasts on the map.")
    verb = choice(call.words.pop(0).text, ("dismiss", "hide", "reveal"), "thing to do to an area")
    text = joined(call.words)
    if not areas:
        raise Refused("No spell lasts on the map.")
    if text.isdecimal():
        area = areas[whole_number(text, "Its number", 1, len(areas)) - 1]
    else:
        name = choice(text, names, "area")
        if names.count(name) > 1:
            raise Refused(f"There are {names.count(name)} of {name}. Give its number in “areas”.")
        area = areas[names.index(name)]
    shown = verb == "reveal"
    call.act(
        DismissArea(area=area.id) if verb == "dismiss" else ShowArea(area=area.id, shown=shown)
    )
    return None


@command("spell NAME [key=value…]")
def _spell(call: Call) -> Reply:
    """Show a spell's figures or, with keys, add or change it in this encounter.

    `applied` says whether the tracker does all of it, and `left` what you must still do.
    The keys are level, school, time, components, range, area, targets, duration, save, resistance,
    attack, missiles, damage, effect, saved, variants, affects, traits, summons and notes.
    """
    phrase = phrase_of(call.words, FIGURE_KEYS)
    if phrase.keys:
        name = joined(phrase.words)
        known = spellbook(call.game).get(spell_key(name))
        spell = with_figures(known or Spell(name=name), phrase.keys)
        call.act(DefineSpells(spells=(spell,)))
    else:
        spell = take_spell(call, phrase)
        if phrase.words:
            raise Refused(f"“{joined(call.words)}” is not in the spell list.")
    figures = {field: getattr(spell, field) for field in FIELDS}
    behaviour = behaviour_of(spell)
    figures |= {"choices": ", ".join(behaviour.choices)}
    figures |= {"applied": behaviour.applied, "left": behaviour.left}
    return Reply(figures, "\n".join(f"{key}: {text}" for key, text in figures.items() if text))


def _counts(book: dict[str, Spell]) -> Reply:
    behaviours = [behaviour_of(spell) for spell in book.values()]
    kinds = Counter(each.applied if each.bears_on_a_fight else "no bearing" for each in behaviours)
    counts = {kind: kinds[kind] for kind in ("fully", "partly", "no", "no bearing")}
    text = "Applied fully: {}. Partly: {}. Left to you: {}. With no bearing on a fight: {}."
    return Reply(counts, text.format(*counts.values()))


@command("spells [WORDS | applied | import FILE]")
def _spells(call: Call) -> Reply:
    """List the spells that match a name, class, level or school: `spells wizard 3 evocation`.

    `applied` counts how many the tracker plays fully, and `import` reads a CSV list into this
    encounter.
    """
    book = spellbook(call.game)
    if call.words and call.words[0].keyword == "import":
        del call.words[0]
        read = partial(read_file_of_spells, call.path(), book)
        spells, doubts = call.shell.slowly("Reading the spell list", read)
        call.act(DefineSpells(spells=tuple(spells)))
        said = doubts_worded(doubts)
        return Reply({"spells": [spell.name for spell in spells], "doubts": doubts}, said)
    if [word.keyword for word in call.words] == ["applied"]:
        return _counts(book)
    names = [spell.name for spell in search(book, joined(call.words))]
    return Reply({"spells": names}, ", ".join(names) or "No spell matches.")
