import io
import json
import zipfile

import pytest

ACTOR = {
    "name": "Ogre",
    "type": "npc",
    "system": {"useDC": True, "baseDCFormula": "", "text": "CR 3; hp 29; Init -1; AC 16; Spd 30"},
    "items": [],
}


def zipped():
    held = io.BytesIO()
    with zipfile.ZipFile(held, "w") as archive:
        archive.writestr("notes.txt", "Ogre")
    return held.getvalue()


FILES = {
    "a Foundry actor": json.dumps(ACTOR).encode(),
    "a Foundry scene": json.dumps({"walls": [], "grid": 100}, indent=2).encode("utf-16"),
    "JSON data": json.dumps([ACTOR]).encode(),
    "XML data": b'<?xml version="1.0"?><npc><ac>AC 16; hp 29; Init -1; Spd 30</ac></npc>',
    "a GIF picture": b"GIF89a\x01\0\x01\0\0\0\0;",
    "a PDF": b"%PDF-1.4\nOgre CR 3; hp 29; Init -1; AC 16; Spd 30",
    "an archive": zipped(),
    "not a text file": bytes(range(256)) * 4,
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize(
    ("command", "readable"), [("map", "PNG"), ("import", "BBCode"), ("spells import", "CSV")]
)
def test_a_file_of_another_kind_is_named_with_what_can_be_read(
    play, tmp_path, kind, command, readable
):
    (tmp_path / "file").write_bytes(FILES[kind])
    for words in kind, readable:
        play(f'{command} $tmp/file => refused "{words}"')


def test_a_gif_is_named_whatever_it_is_called(play, tmp_path):
    (tmp_path / "cave.png").write_bytes(FILES["a GIF picture"])
    play('map $tmp/cave.png => refused "a GIF picture"')


def test_a_text_that_begins_like_a_picture_is_still_text(play, tmp_path):
    (tmp_path / "file").write_text("BM-7 Sentry CR 3; hp 29; Init -1; AC 16; Spd 30 ft.")
    assert play("import $tmp/file")["creatures"][0]["name"] == "BM-7 Sentry"
