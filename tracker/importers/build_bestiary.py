"""Turns the text in resources/bestiary/, which is edited, into bestiary.json, which loads at once.

After a change to the text or to the reader of stat blocks, run
`python -m tracker.importers.build_bestiary`. docs/developers/bestiary-data.md has more.
"""

from collections.abc import Iterator

import msgspec

from tracker.errors import Refused
from tracker.importers.printed import split
from tracker.importers.stat_blocks import read_stat_blocks
from tracker.locate import resource
from tracker.model.sheet import Sheet

_OWN_LABELS = "Icon", "Also called", "Classes"
"""Lines that no stat block has."""


def entries() -> Iterator[tuple[Sheet, list[str]]]:
    """Each creature, with its other names."""
    for path in sorted(resource("bestiary").glob("*.txt")):
        for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
            yield _entry(block.splitlines())


def _entry(lines: list[str]) -> tuple[Sheet, list[str]]:
    own = dict(line.split(": ") for line in lines if line.startswith(_OWN_LABELS))
    (reading,) = read_stat_blocks("; ".join(n for n in lines if not n.startswith(_OWN_LABELS)))
    # The SRD prints a few Armor Classes that are not the sum of their parts.
    faults = [doubt for doubt in reading.doubts if "printed totals" not in doubt]
    faults += (reading.source[start:end] for start, end in reading.unread)
    if faults:
        raise Refused(f"{lines[0]} is not wholly understood: {faults}")
    classes = {name: int(level) for name, level in map(str.split, split(own.get("Classes", "")))}
    sheet = msgspec.structs.replace(
        reading.sheet,
        name=lines[0],
        species=lines[0].lower(),
        icon=own["Icon"],
        classes=classes,
        notes="",
    )
    return sheet, split(own.get("Also called", ""), ";")


def built() -> bytes:
    """One line to a name, so that changes merge."""
    encode = msgspec.json.encode
    found = sorted(entries(), key=lambda entry: entry[0].name)
    others = (
        encode({name.casefold(): (name, sheet.name.casefold())})[1:-1]
        for sheet, names in found
        for name in names
    )
    sheets = (encode({sheet.name.casefold(): sheet})[1:-1] for sheet, _ in found)
    return b'{"other_names":{\n%b\n},"sheets":{\n%b\n}}\n' % tuple(
        map(b",\n".join, (others, sheets))
    )


if __name__ == "__main__":
    resource("bestiary.json").write_bytes(built())
