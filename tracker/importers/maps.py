"""A map file of either kind, as the edit that loads it."""

import re
from collections.abc import Callable
from math import ceil, isclose
from pathlib import Path
from typing import Literal

from tracker.editing.board import LoadMap
from tracker.importers.picture import is_picture, read_picture
from tracker.importers.text import read_file
from tracker.importers.universal_vtt import MapFile, read_universal_vtt
from tracker.model import limits
from tracker.model.battlefield import Backdrop, Door
from tracker.patterns import regex

Openings = Literal["windows", "open", "closed"]
"""What the portals that a file does not close become: windows, open doors or closed doors."""

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt", *PICTURE_SUFFIXES)

_SIZE_IN_NAME = regex(r"(?<!\d)([1-9]\d{0,2})\s?[x×]\s?([1-9]\d{0,2})(?!\d)", re.IGNORECASE)
_USUAL_SCALES = (70, 100, 140, 72, 128, 150, 200, 256, 300, 50, 64)
_USUAL_SIDE = range(8, 61)


def _guessed_scale(name: str, width: int, height: int) -> float:
    """From a size in the file's name, or else the common scale that gives whole squares."""
    for columns, rows in _SIZE_IN_NAME.findall(name):
        for across, down in ((int(columns), int(rows)), (int(rows), int(columns))):
            fits = isclose(width / across, height / down, rel_tol=0.01)
            if fits and width / across >= 10 and max(across, down) <= limits.MAP_SIDE:
                return width / across
    longest = max(width, height)
    whole = (each for each in _USUAL_SCALES if width % each == height % each == 0)
    return float(
        next((each for each in whole if longest // each in _USUAL_SIDE), 0)
        or min(max(70, longest / 60), longest / 20)
    )


def read_map(path: Path) -> MapFile:
    """A picture is told from a Universal VTT file by its bytes, whatever it is called."""
    data = read_file(path)
    if not is_picture(data) and path.suffix.lower() not in PICTURE_SUFFIXES:
        return read_universal_vtt(data)
    _, across, down = read_picture(data)
    scale = _guessed_scale(path.stem, across, down)
    width, height = (max(1, ceil(pixels / scale - 0.05)) for pixels in (across, down))
    return MapFile(width, height, [], [], [], data, scale, bare=True)


def loading(file: MapFile, store: Callable[[bytes], str], openings: Openings = "open") -> LoadMap:
    """`store` keeps a picture in the encounter and gives its key."""
    backdrop = Backdrop()
    if file.picture:
        pixels = read_picture(file.picture)[1:]
        scale = file.pixels_per_square
        backdrop = Backdrop(picture=store(file.picture), pixels=pixels, pixels_per_square=scale)
    glazed = openings == "windows"
    return LoadMap(
        width=file.width,
        height=file.height,
        backdrop=backdrop,
        walls=(*file.walls, *file.objects),
        windows=tuple(each.ends for each in file.portals if glazed and not each.closed),
        doors=tuple(
            Door(ends=each.ends, open=openings == "open" and not each.closed)
            for each in file.portals
            if each.closed or not glazed
        ),
        lights=file.lights,
        bare=file.bare,
    )
