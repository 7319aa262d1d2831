"""Large images whose pixels lie in a nameless file, and take up memory only while they are read."""

import mmap
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from PySide6.QtGui import QImage

_WORTH_IT = 1_000_000  # bytes


class MappedImage(QImage):
    """It may only be read."""

    def __init__(self, image: QImage, folder: Path | None) -> None:
        with TemporaryFile(dir=folder) as file:
            file.write(image.constBits())
            file.flush()
            pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        shape = image.width(), image.height(), image.bytesPerLine(), image.format()
        super().__init__(memoryview(pixels), *shape)
        self._pixels = pixels

    def rest(self) -> None:
        """Give back the pages that have been read. Windows takes them when it needs them."""
        if hasattr(mmap, "MADV_DONTNEED"):
            self._pixels.madvise(mmap.MADV_DONTNEED)


def move_to_disk(images: list[QImage], count: int, folder: Path | None) -> None:
    """Replace each large one of the last `count`. The list stays good to use meanwhile.

    With no room on the disk they stay as they are.
    """
    with suppress(OSError):
        for index in range(-count, 0):
            if images[index].sizeInBytes() > _WORTH_IT:
                images[index] = MappedImage(images[index], folder)
