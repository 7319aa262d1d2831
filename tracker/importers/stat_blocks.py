"""Reads stat blocks in the SRD's table, the run-in paragraph, late 3.5's and Pathfinder's."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise, takewhile
from pathlib import Path
from string import capwords
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.errors import Progress, Refused, unwatched
from tracker.importers.block import armor, gear, numbers, offense, qualities, spells
from tracker.importers.block.cells import Draft, drafts, heading
from tracker.importers.block.grouping import blocks
from tracker.importers.block.layouts import LOST_SIGN, readable, relaid
from tracker.importers.block.names import NAME
from tracker.importers.file_kinds import data_kind, text_of, wrong_kind
from tracker.importers.markup import shown
from tracker.importers.printed import Span, one_line, spelled_out
from tracker.importers.text import read_file
from tracker.model import limits
from tracker.model.sheet import SPACE_FEET, TALL_REACH, Sheet, ac_terms
from tracker.rules.creature.naming import folded

LONGEST_TEXT = 20_000_000
_READABLE = (
    "Stat blocks are read from text, HTML, Markdown, BBCode or wiki markup. "
    "Copy the creature's stat block and paste it."
)

# In this order, because later readers use what earlier ones found.
_READERS = (
    numbers.read_kind,
    numbers.read_alignment,
    numbers.read_challenge,
    numbers.read_ecology,
    numbers.read_hit_points,
    numbers.read_initiative,
    numbers.read_speeds,
    numbers.read_space,
    numbers.read_base_attack,
    numbers.read_saves,
    numbers.read_abilities,
    qualities.read_qualities,
    qualities.read_skills_and_feats,
    armor.read_armor_class,
    offense.read_weapons,
    offense.read_powers,
    gear.read_gear,
)
_CONTENT = re.compile(r"[(+-]{0,2}\w(?:.*[\w)\]])?", re.DOTALL)


class Reading(NamedTuple):
    """One creature, and how its text was understood."""

    sheet: Sheet
    source: str
    """The block's text, without its markup. Creatures side by side share theirs."""
    read: tuple[Span, ...]
    """Where in `source` the sheet's numbers came from, as start and end."""
    unread: tuple[Span, ...]
    """What no rule will use. All of it that follows the name is in the sheet's notes."""
    doubts: tuple[str, ...]
    progress: float
    """How much of the whole text is done, from 0 to 1."""


def read_stat_blocks(text: str, progress: Progress = unwatched) -> list[Reading]:
    """Every creature in the text, in order."""
    readings = []
    for reading in iter_stat_blocks(text):
        readings.append(reading)
        progress(reading.progress)
    return readings


def read_file_of_blocks(path: Path, progress: Progress) -> list[Reading]:
    return read_stat_blocks(text_of(read_file(path), _READABLE), progress)


def iter_stat_blocks(text: str) -> Iterator[Reading]:
    """One creature at a time."""
    if len(text) > LONGEST_TEXT:
        raise Refused(f"The text is too long: the limit is {LONGEST_TEXT:,} characters.")
    if kind := data_kind(text):
        raise wrong_kind(kind, _READABLE)
    source = relaid(spelled_out(shown(text)))
    text = readable(source)
    start = 0
    head = None
    for labels, following in pairwise(chain(blocks(text), [None])):
        assert labels is not None
        head = head or heading(source, text, 0, labels)
        next_head = heading(source, text, labels[-1].end, following) if following else None
        end = next_head[0] if next_head else len(text)
        for draft in drafts(source, text, labels, head, end):
            yield _reading(draft, source, text, (start, end), head)
        start, head = end, next_head
    if not start:
        raise Refused(
            "This is not a stat block: it needs Armor Class or hit points, with labelled numbers "
            "such as Init, Speed, an attack or saves."
        )


def told_apart(readings: list[Reading]) -> list[Reading]:
    """For a bestiary, which has one entry to a name. A repeated block counts once."""
    by_name: dict[str, Reading] = {}
    seen: Counter[str] = Counter()
    for reading in {msgspec.json.encode(each.sheet): each for each in readings}.values():
        name = stem = reading.sheet.name
        while folded(name) in by_name:
            seen[stem] += 1
            name = f"{stem[: limits.NAME_LENGTH - 9]} ({seen[stem] + 1})"
        renamed = [f"Another block has its name, so it is called {name}."] * (name != stem)
        by_name[folded(name)] = reading._replace(
            sheet=replace(reading.sheet, name=name), doubts=(*reading.doubts, *renamed)
        )
    return list(by_name.values())


def _reading(draft: Draft, source: str, text: str, block: Span, head: Span) -> Reading:
    name = _read_name(draft, source, text)
    under = takewhile(lambda cell: cell.label.key in ("challenge", "note"), draft.cells)
    after_head = (head[1], draft.cells[0].label.start)
    lines = [text[name[1] : draft.name_span[1]], text[slice(*after_head)], *(c.text for c in under)]
    draft.described = one_line(" ".join(lines))
    for reader in _READERS:
        try:
            reader(draft)
        except Refused as error:
            draft.doubts.append(f"Part of the block was not read. {error}")
    if lost := LOST_SIGN.search(source, *block):
        around = one_line(source[max(0, lost.start() - 8) : lost.end() + 2])
        draft.doubts.append(f"A sign is lost in “{around}”. Each is read as a minus, or as ×.")
    offense.read_caster(draft, f"{one_line(text[slice(*name)])} {draft.described}")
    spells.read_spells(draft)

    read = [name]
    unread = [*_gaps(text, name[1], draft.name_span[1], []), *_gaps(text, *after_head, [])]
    notes = [_note(source, span) for span in unread]
    unread += _gaps(text, block[0], head[0], [])
    for cell in draft.cells:
        label = (cell.label.start, cell.label.end)
        left = list(_gaps(text, cell.start, cell.end, cell.taken))
        if cell.taken or not left:
            read += [label, *cell.taken]
        else:
            unread.append(label)
        unread += left
        if left or cell.noted:
            notes.append(f"{_note(source, label)} {_note(source, (cell.start, cell.end))}".strip())

    def within(spans: list[Span]) -> tuple[Span, ...]:
        return tuple((a - block[0], b - block[0]) for a, b in sorted(spans) if a < b)

    return Reading(
        Sheet(**draft.fields, notes="\n".join(notes)),
        source[slice(*block)],
        within(read),
        within(unread),
        tuple(dict.fromkeys(draft.doubts)),
        block[1] / len(text),
    )


def _read_name(draft: Draft, source: str, text: str) -> Span:
    start, end = draft.name_span
    found = NAME.search(text[start:end])
    if not found:
        draft.fields["name"] = "Unnamed"
        draft.doubts.append("No name was found.")
        return start, start
    start, end = start + found.start(), start + len(found[0].rstrip()) + found.start()
    # A module gives the number of creatures with the name: `Orcs (4)`, `4 Orcs`.
    name = re.sub(
        r"^\d+ (?=.*s$)|^\d+ ?[x×] |\([x×]?\d+\)$| [x×]\d+$|(?:\bcr)?[ ,(\[=–—-]*$",
        "",
        _note(source, (start, end)).replace("_", " "),
    )
    name = name.strip()[: limits.NAME_LENGTH] or "Unnamed"
    name = re.sub(r"^(.+) (?=\1\b,)", "", name)  # A page's title, run into the name.
    if name.isupper() or source[start : start + 300].islower():
        name = capwords(name)
    draft.fields["name"] = name
    return start, end


def _note(source: str, span: Span) -> str:
    words = re.sub(r"(?<=\w-)[ \t]*\n\s*|[*#]", "", source[slice(*span)]).replace("|", " ")
    return one_line(words).strip(" ;")


def _gaps(text: str, start: int, end: int, taken: list[Span]) -> Iterator[Span]:
    """The stretches of words that no span covers."""
    for first, last in (*sorted(taken), (end, end)):
        if start < first and (found := _CONTENT.search(text, start, first)):
            yield found.span()
        start = max(start, last)


def summary(sheet: Sheet) -> dict[str, Any]:
    """A sheet's main numbers, as the `import` command reports them."""
    terms = ac_terms(sheet)
    ac = sum(term.value for term in terms)
    worn = sum(term.value for term in terms if term.type in ("armor", "shield", "natural"))
    nimble = sum(max(0, term.value) for term in terms if term.type in ("dex", "dodge"))
    space = SPACE_FEET[sheet.size] if sheet.space is None else sheet.space
    quickness = sheet.modifier("dex") + 4 * ("Improved Initiative" in sheet.feats)
    first = next(iter(sheet.weapons), None)
    hurts = {w.name: w.damage or next((r.damage for r in w.riders), None) for w in sheet.weapons}
    damage = {name: str(dice) if dice else None for name, dice in hurts.items()}
    swings = [(w.bonus, damage[w.name]) for w in sheet.weapons]
    swings += ((s.bonus, damage[s.weapon]) for routine in sheet.routines for s in routine)
    return {
        "name": sheet.name,
        "size": sheet.size.title(),
        "hp": sheet.hp,
        "initiative": quickness if sheet.initiative is None else sheet.initiative,
        "speed": sheet.speed,
        "ac": ac,
        "touch": ac - worn,
        "flat_footed": ac if sheet.dex_in_flat_footed else ac - nimble,
        "bab": sheet.bab,
        "fort": sheet.fort,
        "ref": sheet.ref,
        "will": sheet.will,
        "space": int(space) if space == int(space) else space,
        "reach": TALL_REACH[sheet.size] if sheet.reach is None else sheet.reach,
        "first_attack_bonus": first.bonus if first and not first.automatic else None,
        "first_attack_damage": first and damage[first.name],
        "dr": [reduction.amount for reduction in sheet.reductions],
        "sr": sheet.spell_resistance,
        "swings": [list(pair) for pair in dict.fromkeys(swings)],
    }
