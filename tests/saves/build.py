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

MELEE = """
    new 12x10
    add Tor side=party at=E5 init=20 hp=40 ac=18 dex=14 bab=6 melee="longsword +9/+4 (1d8+3)"
    add Mage side=party at=G5 init=15 hp=25 ac=13 dex=14 caster="wizard 12"
    add Gar at=F5 init=10 hp=30 ac=15 melee="battleaxe +4 (1d8+2/x3)"
    react all offer
"""
SCRIPTS = {
    "battlefield": f"""
        {MELEE}
        map $tmp/map.png
        resize 12x10
        Tor place E5
        Mage place G5
        Gar place F5
        room B2:I8
        door B4 B5 secret
        terrain difficult C3:D3
        label C7 "<b>Grük</b>’s 龍" hidden
        trap pit H7
        fog sight 30
        add Wolf at=K2 init=1
        Wolf holdback
        add 'O’Neil "the Red"' at=K9 init=2 hp=8 hidden=yes alias=Stranger
        start alert
        Tor drop longsword
        Gar shaken 3
        next
        Gar -4
        Gar -5
        next
        undo
        undo
    """,
    "magic": f"""
        {MELEE}
        rolls all rolled
        spell Frost level=1 time="1 action" range=close targets="1 creature" damage=2d6
        add Priest at=B9 init=30 hp=20 caster="cleric 9" feats="Enlarge Spell" concentration=30
        Mage slots 4 4 4 4
        add Page side=party at=F4 init=2 melee=club
        add Squire side=party at=F6 init=1 melee=club
        start alert
        Priest cast "obscuring mist"
        go
        next
        Tor engage Gar
        next
        force Mage ritual fireball enlarge
        go
    """,
    "stakes": f"""
        {MELEE}
        add Nix side=cult at=E6 init=25 hp=9 sleightofhand=12
        add Vane side=crew at=B2 init=5
        faction Crew wants="To be paid" aims="reach port" colour=orange
        faction Cult front=foes
        ally party crew
        prize the Relic holder=Tor gives="+2 sacred saves" visible
        method Augury automatic cost="25 gp" alerts=cult
        progression cult Help round=2 say="A horn sounds" do add Orc side=cult at=K9 init=1
        endgame deliver side=cult at=A9:B10
        person Vane goal="Keep the ship" attitude=friendly remembers="They paid"
        start alert
        dice 15 2
        Nix steal prize
        go
        cliche Tor Brawler 3
        cliche Vane Sailor 2
        duel thresholds 6 5
        duel Tor Vane
        duel say "Throw him overboard"
        duel nocounter
    """,
    "nested-reaction": f"""
        {MELEE}
        rolls all rolled
        start alert
        Tor engage Gar
        next
        Mage move H5 I5
        Gar opportunity
        Mage -2
        Tor strike
    """,
    "typed-roll": f"""
        {MELEE}
        start alert
        Tor attack Gar
        roll 12
    """,
}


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
