"""Qt's image readers and writers on bytes, safe to use on any thread.

Qt holds a lock of its own while it tries formats on a device. A QBuffer made in Python needs
Python's lock at each call, and the UI thread may hold that while it waits for Qt's to load an
icon: the two would wait for ever. A stream makes its buffer in C++, where no call needs Python.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QByteArray, QDataStream, QIODevice
from PySide6.QtGui import QImage, QImageReader, QImageWriter


@contextmanager
def reading(data: bytes) -> Iterator[QImageReader]:
    """The reader turns a photograph upright, and is good only inside the block."""
    held = QByteArray(data)
    stream = QDataStream(held, QIODevice.OpenModeFlag.ReadOnly)
    reader = QImageReader(stream.device())
    reader.setAutoTransform(True)
    try:
        yield reader
    finally:
        reader.setFileName("")  # It lets go of the buffer, which ends with the stream.


def encoded(image: QImage, kind: bytes, quality: int = -1) -> bytes:
    held = QByteArray()
    stream = QDataStream(held, QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(stream.device(), kind)
    writer.setQuality(quality)
    writer.write(image)
    del writer  # Before the stream, whose buffer it looks at as it goes.
    return bytes(held.data())
