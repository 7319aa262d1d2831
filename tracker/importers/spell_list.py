"""Reads a spell list saved as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from tracker.errors import Progress, Refused, unwatched
from tracker.importers.file_kinds import data_kind, text_of, wrong_kind
from tracker.importers.printed import one_line, spelled_out
from tracker.importers.text import read_file
from tracker.model.spell import Spell
from tracker.patterns import regex
from tracker.rules.casting.spell_list import FIELDS, checked, merged
from tracker.rules.vocabulary import figures
from tracker.rules.vocabulary.entries import spell_key

MOST_SPELLS = 20_000
_TITLE_ROWS = 20
_READABLE = "A spell list is a CSV file with a header row, which any spreadsheet can save."
_SUMMARY = regex(
    r"\W*(?:(?:grand |sub ?-?)?totals?|sum|count|average|mean)\b"
    r"(?:\W+(?:of|all|spells?|levels?|rows?|\d+))*\W*"
    r"|.*\d total|\W*\d+ (?:spells?|rows?)\W*|[\W\d]+",
    re.IGNORECASE,
)
_WHOLE = regex(r"(?<![\d.,])(\d+)(?:\.0+|,0+$)(?!\d)")
_ERROR = regex(r"#(?:n/a|(?:ref|value|name|div/0|num|null)[!?])|n/?a|nan|null", re.IGNORECASE)
_ALSO_CALLED = {
    "name": ("spell", "spellname", "title"),
    "level": ("levels", "spelllevel", "lvl"),
    "time": ("castingtime", "casttime"),
    "targets": ("target",),
    "save": ("savingthrow", "savingthrows"),
    "resistance": ("spellresistance", "sr"),
    "notes": ("shortdescription", "summary"),
    "set": ("source",),
}
_COLUMNS = {field: field for field in (*FIELDS, "set")} | {
    other: field for field, others in _ALSO_CALLED.items() for other in others
}


class ImportedSpells(NamedTuple):
    spells: list[Spell]
    doubts: list[str]


def _columns(row: list[str]) -> list[str]:
    return [_COLUMNS.get(re.sub(r"[^a-z]", "", cell.lower()), "") for cell in row]


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header, with its line. The header shows which sign divides cells."""
    lines = io.StringIO(text, newline=None).readlines()
    headers = (
        (index, sign, _columns(next(csv.reader([line[:5000]], delimiter=sign), [])))
        for index, line in enumerate(lines[:_TITLE_ROWS])
        for sign in ",;\t|"
    )
    named = (each for each in headers if "name" in each[2] and len(set(each[2]) - {""}) > 1)
    start, sign, columns = next(named, (0, "", []))
    if not columns:
        raise Refused("A spell list needs a header row with “name” and others, such as “level”.")
    if twice := next((each for each in columns if each and columns.count(each) > 1), ""):
        raise Refused(f"The header has two columns for the {twice}.")
    reader = csv.reader(lines[start + 1 :], delimiter=sign, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            line = start + 1 + reader.line_num
            if any(cell.strip() for cell in row[len(columns) :]):
                raise Refused(
                    f"Line {line} has more cells than the header. Put quotes round a cell that "
                    f"holds “{sign}”."
                )
            cells = {
                key: one_line(spelled_out(cell)) if key in ("name", "notes") else _tidied(cell)
                for key, cell in zip(columns, row, strict=False)
            }
            cells.pop("", None)
            if any(cells.values()) and _columns(row) != columns:
                yield line, cells
    except csv.Error as error:
        line = start + 1 + reader.line_num
        raise Refused(f"The list cannot be read by line {line}: {error}.") from None


def _spell(cells: dict[str, str]) -> Spell:
    """In a published list “effect” is what the spell creates, and none of the tracker's figures."""
    if not any(text for key, text in cells.items() if key != "name"):
        raise Refused(f"“{cells.get('name', '')[:60]}” has no figures.")
    if _SUMMARY.fullmatch(cells.get("name", "")):
        raise Refused(f"“{cells['name'][:60]}” sums up other rows, and is no spell.")
    if "damage" not in cells and (made := cells.pop("effect", "")):
        place = "area" if "radius" in made.lower() and not cells.get("area") else "notes"
        cells[place] = cells.get(place) or made
        if re.match(r"(one )?ray\b", made.lower()):
            cells.setdefault("attack", "ranged touch")
    spell = Spell(**{"name": "", **cells})
    if re.search(r"\d", spell.level) and not figures.levels(spell):
        raise Refused(f"{spell}: “{spell.level[:60]}” is no level. Write it like 2 or Wizard 2.")
    return spell


def _tidied(cell: str) -> str:
    """Less what a spreadsheet adds: `2.0` for 2, `#N/A` for nothing, a quote that marks text."""
    cell = one_line(normalize("NFKC", spelled_out(cell))).removeprefix("'")
    return "" if _ERROR.fullmatch(cell) else _WHOLE.sub(r"\1", cell)


def read_file_of_spells(
    path: Path, book: Mapping[str, Spell], progress: Progress
) -> ImportedSpells:
    text = text_of(read_file(path), _READABLE)
    if kind := data_kind(text):
        raise wrong_kind(kind, _READABLE)
    return read_spell_list(text, lambda name: book.get(spell_key(name)), progress)


def read_spell_list(
    text: str, known: Callable[[str], Spell | None] = lambda _: None, progress: Progress = unwatched
) -> ImportedSpells:
    """A spell that is `known` keeps the figures that the list does not give."""
    spells: dict[str, Spell] = {}
    doubts: list[str] = []
    # Of two spells with one name, the core rules' keeps it.
    for line, cells in sorted(_rows(text), key=lambda row: row[1].get("set", "").lower() != "core"):
        progress(None)
        source, name = cells.pop("set", ""), cells.get("name", "")
        if spell_key(name) in spells:
            cells["name"] = f"{name} ({source or f'line {line}'})"
            doubts.append(f"Line {line}: a second {name} is kept as “{cells['name']}”.")
        try:
            spell = _spell(cells)
            spell = checked(merged(spell, known(spell.name)))
        except Refused as error:
            doubts.append(f"Line {line} is left out. {error}")
            continue
        spells[spell_key(spell.name)] = spell
        if len(spells) > MOST_SPELLS:
            raise Refused(f"A spell list holds at most {MOST_SPELLS:,} spells.")
    if not spells:
        raise Refused(" ".join(["The list holds no spell.", *doubts[:1]]))
    return ImportedSpells(list(spells.values()), doubts)
