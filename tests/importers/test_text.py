import pytest

from tracker.errors import Refused
from tracker.importers.text import decode, read_file
from tracker.model import limits


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["\n", "next", "add Zoë", "Con —", "bite +1 (1d4–1/19–20/×3)\r\n", "CR ½", "×3", "Björn -7"],
)
def test_even_a_short_file_decodes_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_an_empty_file_is_an_empty_text():
    assert decode(b"") == decode("".encode("utf-8-sig")) == ""


def test_a_file_is_read_whole(tmp_path):
    (tmp_path / "a").write_bytes(b"orc")
    assert read_file(tmp_path / "a") == b"orc"


def test_a_missing_file_a_folder_and_a_huge_file_are_each_named(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.IMPORT_BYTES + 1)
    for name, cause in (("absent", "no file"), ("", "folder"), ("huge", "too big")):
        with pytest.raises(Refused, match=cause):
            read_file(tmp_path / name)
