"""Writes the frozen files of the present format version: `python -m tests.saves.build [NAME…]`.

The files of a version that has been released are never rebuilt.
"""

import struct
import sys
import tempfile
import zlib
from pathlib import Path

from msgspec.structs import replace

from tests.support.battle import Battle
from tracker.editing.sheets import Edit
from tracker.game.game import Game
from tracker.storage.rows import ENCOUNTER

HERE = Path(__file__).parent

_PARTS = {
    path.stem: path.read_text("utf-8").split("== once opened\n")
    for path in sorted((HERE / "scripts").glob("*.txt"))
}
SCRIPTS = {name: parts[0] for name, parts in _PARTS.items()}
"""What builds each file."""
KNOWN = {name: parts[1] for name, parts in _PARTS.items()}
"""What holds when it is opened."""


def picture(width, height, grey):
    """A PNG of one shade."""

    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIB4x", width, height, 8)
    pixels = b"IDAT" + zlib.compress((b"\0" + bytes([grey]) * width) * height)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (header, pixels, b"IEND")))


def build(name, folder, scratch):
    game = Game(seed=1, ask_for_dice=True)
    play = Battle(scratch, game)
    (scratch / "map.png").write_bytes(picture(840, 700, 90))
    cast, _, rest = SCRIPTS[name].partition("react all offer")
    play(cast)
    if name == "battlefield":
        tor, portrait = play.id("Tor"), game.copy.put_picture(picture(32, 32, 200))
        sheet = replace(game.fight.sheet(tor), portrait=portrait)
        game.act(Edit(actor=tor, sheet=sheet))
    play("react all offer" + rest)
    game.copy.save(folder / f"{name}.encounter", overwrite=True)


if __name__ == "__main__":
    folder = HERE / str(ENCOUNTER.version)
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or SCRIPTS:
            build(name, folder, Path(scratch))
