"""Pearls of power, metamagic rods and incense."""

import re
from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.effect import Effect
from tracker.rules.attacks.does import Does
from tracker.rules.casting.casters import spell_level
from tracker.rules.casting.item_spells import shipped_spell
from tracker.rules.casting.lost_spells import regain
from tracker.rules.casting.repertoire import GIFTS, Gift
from tracker.rules.casting.stored_spells import count_use, read_listed
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import (
    add_effect,
    end_effects,
)
from tracker.rules.creature.items import Item, degree_of, read_entry, written_with
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile, mine
from tracker.rules.features import Has
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.metamagic import METAMAGIC
from tracker.srd.items.kit import used_up

_READY = "metamagic rod ready"
_RODS = "empower|enlarge|extend|maximize|quicken|silent"


PEARL = Item(
    "pearl of power",
    "Once a day, brings back a cast spell of the level that is written with it.",
    caster_level=17,
    offered=("pearl of power (1st)", "pearl of power (2nd)", "pearl of power (3rd)"),
)


@usable(PEARL)
def _recall(has: Has, it: Profile) -> Usable:
    written = re.search(
        r"\d", " ".join((*read_entry(has.printed).notes, read_entry(has.printed).name))
    )
    level, spent = int(written[0]) if written else 1, dict[str, str]()
    for use in it.creature.used:
        name = use.removeprefix("prepared ")
        spell = shipped_spell(name) if name != use else None
        if spell and spell_level(it, spell) == level and not read_listed(name).metamagic:
            spent[name] = use
    slots = [use for use in it.creature.used if use.endswith(f"slot {level}")]

    def recall(fight: Fight, use: Use) -> None:
        if not (spent or slots):
            raise Refused(f"{it} has cast no spell of level {level} today.")
        for each in (*([spent[use.choice]] if spent else ()), *slots[-1:]):
            regain(fight, it, each)

    return Usable(recall, name=f"pearl of power {level}", per_day=has.copies, choices=tuple(spent))


ROD = Item(
    "metamagic rod",
    "Three times a day, the next spell has its metamagic in the usual slot. A lesser one takes "
    "spells up to 3rd level, a plain one 6th and a greater one 9th.",
    caster_level=17,
    matches=lambda name: re.search(r"\brod\b", name) and re.search(f"{_RODS}|metamagic", name),
    offered=tuple(
        f"{degree}metamagic rod of {word}"
        for degree in ("lesser ", "", "greater ")
        for word in _RODS.split("|")
    ),
)


def _rod(has: Has) -> tuple[str, str]:
    """Its metamagic, and the name under which it is used."""
    word = written_with(has, _RODS.split("|"))
    return (word[0], f"{degree_of(has)} rod of {word[0]}".strip()) if word else ("", "")


@ROD.on(LEFT_TO_GM, mine)
def _of_no_metamagic(has: Has, it: Profile) -> list[str]:
    return [] if _rod(has)[0] else [has.printed]


@usable(ROD, Cost.FREE)
def _ready(has: Has, it: Profile) -> Iterator[Usable]:
    word, name = _rod(has)
    ready = any(_READY in each.flags and each.name == name for each in it.effects)

    def switch(fight: Fight, use: Use) -> None:
        for effect in (each for each in it.effects if _READY in each.flags):
            fight.remove(effect.id)
        if not ready:
            add_effect(fight, Effect(on=it.id, name=name, flags=(_READY,), secret=True))

    if word in METAMAGIC:
        left = max(0, 3 * has.copies - it.creature.used.count(name))
        yield Usable(switch, name=f"put away {name}" if ready else name, stock=left)


@ROD.on(GIFTS, mine)
def _gift(has: Has, it: Profile) -> Gift | None:
    word, name = _rod(has)

    def spend(fight: Fight) -> None:
        count_use(fight, it.id, name)
        end_effects(fight, it.id, name)

    highest = {"lesser": 3, "greater": 9}.get(degree_of(has), 6)
    return Gift(word, highest, spend) if name and it.flags.get(_READY) == name else None


MEDITATED = Lasting("incense of meditation")
MEDITATED.on(GIFTS, mine)(lambda has, it: Gift("maximize", 9, lambda fight: None))
used_up(
    Item(
        "incense of meditation",
        "Use it as a divine caster’s night of prayer ends: for a day its spells are maximized.",
        caster_level=7,
    ),
    Usable(Does(MEDITATED, lasts="24 hours")),
)
