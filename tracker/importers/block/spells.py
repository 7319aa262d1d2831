"""A creature's spells: those it has prepared or knows, its domains and its spell-like abilities."""

from tracker.importers.block.cells import Cell, Draft
from tracker.importers.spell_lines import USES, read_domains, read_spell_like, read_spell_list
from tracker.patterns import regex

_SPELL_LIKE = ("spell-like abilities", "other spell-like abilities", "psionics")
_HAS_LEVELS = regex(r"\b\d(?:st|nd|rd|th)?(?: ?\([^()]*\))? ?[-:]")
_DOMAINS = regex(
    r"\bdomains\b ?:? ?((?:[a-z]+(?:,| and| or|, and) ){1,5}[a-z]+)|\bdomains?: ?([a-z]+)"
)


def read_spells(draft: Draft) -> None:
    """The lines stay in the notes too, for whatever they add in brackets."""
    fields = draft.fields
    described = [cell for cell in draft.by_key["ability"] if cell.label.word in _SPELL_LIKE]
    for cell in (*draft.by_key["spell-like"], *described):
        if USES.search(cell.words()):
            abilities = (*fields.get("spell_like", ()), *read_spell_like(_taken(cell)))
            fields["spell_like"] = tuple(dict.fromkeys(abilities))
    for cell in draft.by_key["spells"]:
        if "perday" in cell.label.word or not _HAS_LEVELS.search(cell.words()):
            continue
        spells = read_spell_list(_taken(cell))
        if "known" in cell.label.word:
            fields["known"] = tuple(dict.fromkeys((*fields.get("known", ()), *spells.counts)))
        else:
            fields["prepared"] = fields.get("prepared", {}) | spells.counts
        fields["spell_dcs"] = fields.get("spell_dcs", {}) | spells.dcs
        if cell is draft.by_key["spells"][0]:
            fields["spells_per_day"] = spells.per_day
    labelled = [cell for cell in draft.by_key["note"] if cell.label.word == "domains"]
    for cell in (*labelled, *draft.by_key["spells"]):
        if found := _DOMAINS.search(f"{cell.title} {cell.words()}"):
            fields.setdefault("domains", read_domains(found[1] or found[2]))


def _taken(cell: Cell) -> str:
    cell.noted = True
    return cell.take_all()
