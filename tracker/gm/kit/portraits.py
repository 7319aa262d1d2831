"""Portraits: any picture, cut square and scaled down to what a token needs."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRect, Qt

from tracker.canvas.image_bytes import encoded, reading
from tracker.editing.sheets import Edit
from tracker.errors import Progress, Refused
from tracker.gm.kit.busy import busy
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.tools import creature_at
from tracker.importers.picture import read_picture
from tracker.importers.text import read_file

KINDS = "Pictures (*.png *.jpg *.jpeg *.webp)"
_SIDE = 320


def _scaled_down(data: bytes) -> bytes:
    """A tall picture keeps its upper part, where the face is."""
    read_picture(data)
    with reading(data) as reader:
        if min(reader.size().width(), reader.size().height()) > _SIDE:
            fill = Qt.AspectRatioMode.KeepAspectRatioByExpanding
            reader.setScaledSize(reader.size().scaled(_SIDE, _SIDE, fill))
        image = reader.read()
        if image.isNull():
            raise Refused(f"The picture cannot be read: {reader.errorString().lower()}.")
    side = min(image.width(), image.height())
    image = image.copy(QRect((image.width() - side) // 2, (image.height() - side) // 6, side, side))
    return encoded(image, b"png") if image.hasAlphaChannel() else encoded(image, b"jpeg", 90)


def store_portrait(desk: Desk, path: Path) -> str:
    """Keep a picture in the encounter, and give its key."""

    def work(progress: Progress) -> bytes:
        data = _scaled_down(read_file(path))
        progress(1)
        return data

    return desk.game.copy.put_picture(busy(desk.widget, f"Reading {path.name}", work))


def drop_on_token(desk: Desk, path: Path) -> bool:
    """False when the picture was dropped anywhere but on a token."""
    pointer = desk.dropped_at
    id = creature_at(desk, pointer) if pointer else ""
    if id:
        sheet = replace(desk.fight.sheet(id), portrait=store_portrait(desk, path))
        desk.game.act(Edit(actor=id, sheet=sheet))
        desk.tell(f"It is now the portrait of {desk.fight.creature(id)}.", "good")
    return bool(id)
