"""What comes between the map and the band now and then: a duel, or the fight's summary."""

from functools import lru_cache

from tracker.canvas.marks import Mark, Portrait, Sheet, stacked
from tracker.canvas.text import text_width
from tracker.display.view import Card, Summary, Tally
from tracker.player.lettering import GAP, LINE, SIDES, TEXT, headline, paragraph, words
from tracker.player.marks import plate

_INSET, _PADDING, _TALLY_WIDTH, _FACE = 16, 10, 300, 36


@lru_cache(maxsize=4)
def interlude(shown: Card | Summary | None, width: int, room: int) -> Sheet:
    if shown is None:
        return Sheet()
    wide, high = width - 2 * (SIDES + _INSET), room - GAP - 2 * _PADDING
    if isinstance(shown, Summary):
        inner, edge, tint = _summary(shown, wide, high), str(shown.tone), ""
    else:
        inner, edge, tint = _latest_lines(shown, wide, high), "magic", "magic"
    ground = plate(SIDES, GAP, width - 2 * SIDES, inner.height + 2 * _PADDING, edge, tint)
    return Sheet(
        (ground, *inner.at(SIDES + _INSET, GAP + _PADDING)), GAP + inner.height + 2 * _PADDING
    )


def _summary(summary: Summary, width: int, room: int) -> Sheet:
    first, *rest = summary.lines or [""]
    aside = words(width - text_width(first, 21), 3, first, 21)
    title = headline(summary.title, aside.x - 16, (28, 21), summary.tone)
    sheet = Sheet((*title.marks, aside), title.height)
    for line in rest:
        most = max(0, room - sheet.height - 4) // LINE
        sheet = stacked([sheet, paragraph(line, width, colour="gold", most=most)], 4)
    columns = max(1, width // _TALLY_WIDTH)
    for first_of_row in range(0, len(summary.tallies), columns):
        row = _tallies(summary.tallies[first_of_row:][:columns], width // columns)
        if sheet.height + 4 + row.height > room:
            break
        sheet = stacked([sheet, row], 4)
    return sheet


def _tallies(row: tuple[Tally, ...], width: int) -> Sheet:
    marks, high, room = list[Mark](), 0, width - _FACE - 12
    for column, tally in enumerate(row):
        deeds = f"Dealt {tally.dealt}, took {tally.taken}, felled {tally.felled}"
        name = paragraph(tally.name, room, bold=True)
        told = stacked([name, paragraph(deeds, room, TEXT, "muted")])
        marks.append(Portrait(column * width, 5, _FACE, _FACE, tally.face))
        marks += told.at(column * width + _FACE + 9, 0)
        high = max(high, told.height)
    return Sheet(tuple(marks), high)


def _latest_lines(card: Card, width: int, room: int) -> Sheet:
    """As many as there is room for."""
    title, lines = headline(card.title, width, (22,), "magic"), list[Sheet]()
    room -= title.height
    for text in reversed(card.lines):
        line = paragraph(text, width, 19, most=max(1, room // 24))
        room -= line.height + 4
        if lines and room < 0:
            break
        lines.insert(0, line)
    return stacked([title, *lines], 4)
