import pytest

from tracker.canvas.token_folder import TokenFolder

FILES = (
    "wolf.png", "Beasts/Wolf, Dire.webp", "HillGiant_token.JPG", "giant.png", "goblin 1.png",
    "goblin-02.png", "Gru\u0308k.png", "o’neil.jpeg", "orc.txt", "._ogre.png",
)  # fmt: skip


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Wolf 3", "wolf.png"),
        ("Dire wolf", "Wolf, Dire.webp"),
        ("Winter wolf", "wolf.png"),
        ("Hill giant 2", "HillGiant_token.JPG"),
        ("Giant wolf", "wolf.png"),
        ("Goblin 2", "goblin-02.png"),
        ("Goblin 3", "goblin 1.png"),
        ("GRÜK", "Gru\u0308k.png"),
        ("O'Neil", "o’neil.jpeg"),
        ("Orc", None),
        ("Ogre", None),
        ("Werewolf", None),
        ("12", None),
    ],
)
def test_a_name_finds_its_picture(tmp_path, name, file):
    (tmp_path / "Beasts").mkdir()
    for each in FILES:
        (tmp_path / each).touch()
    found = TokenFolder(tmp_path).match(name)
    assert (found and found.name) == file
