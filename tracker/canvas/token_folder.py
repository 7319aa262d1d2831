"""Matches creatures to a folder of token pictures by name."""

import re
import unicodedata
from collections import defaultdict
from itertools import combinations, islice
from pathlib import Path

MOST_FILES = 50_000
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_NOISE = frozenset(("token", "the", "a", "an", "of", "copy"))
_MOST_WORDS = 8


def _words(text: str) -> tuple[list[str], int]:
    """Its words without case or accents, and its last number or else 0."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("['’]", "", text))
    letters = unicodedata.normalize("NFKD", spaced.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    words = [word for word in re.findall(r"[^\W\d_]+", plain) if word not in _NOISE]
    return words, int((re.findall(r"\d{1,6}", plain) or [0])[-1])


class TokenFolder:
    """`Dire wolf 2` takes `wolf_dire.png`, or else `wolf.png`. Subfolders count."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: defaultdict[frozenset[str], list[tuple[int, Path]]] = defaultdict(list)
        for path in islice(folder.rglob("*"), MOST_FILES):
            if path.suffix.lower() in _SUFFIXES and not path.name.startswith("."):
                words, number = _words(path.stem)
                self._files[frozenset(words)].append((number, path))

    def __len__(self) -> int:
        return sum(map(len, self._files.values()))

    def match(self, name: str) -> Path | None:
        """The file with most of the name's words and no others. A group shares out its variants."""
        words, number = _words(name)
        # From the end, since English puts the noun last.
        words = words[::-1][:_MOST_WORDS]
        choices = (frozenset(c) for n in range(len(words), 0, -1) for c in combinations(words, n))
        files = next((sorted(self._files[each]) for each in choices if each in self._files), [])
        own = [path for its_number, path in files if its_number == number]
        return own[0] if own else files[max(0, number - 1) % len(files)][1] if files else None
