import struct

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from tracker.errors import Refused
from tracker.importers.picture import read_picture


def encoded(kind, quality=-1):
    image, buffer = QImage(30, 20, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0x336699)
    assert image.save(buffer, kind, quality)
    return bytes(buffer.data())


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WebP"])
@pytest.mark.parametrize("quality", [50, 100])
def test_the_type_and_size_come_from_the_bytes(kind, quality):
    assert read_picture(encoded(kind, quality)) == (kind, 30, 20)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WebP"])
def test_a_picture_cut_short_anywhere_is_refused(kind):
    data = encoded(kind)
    for length in range(len(data)):
        with pytest.raises(Refused):
            read_picture(data[:length])


def test_other_types_and_too_many_pixels_are_refused():
    with pytest.raises(Refused, match="not a PNG, JPEG or WebP"):
        read_picture(encoded("BMP"))
    data = encoded("PNG")
    with pytest.raises(Refused, match="60,000 × 60,000"):
        read_picture(data[:16] + struct.pack(">II", 60_000, 60_000) + data[24:])


def test_a_16_bit_png_has_half_the_limit_because_no_more_can_be_decoded():
    data = encoded("PNG")
    head = data[:16] + struct.pack(">II", 12_000, 12_000)
    assert read_picture(head + data[24:]).width == 12_000
    with pytest.raises(Refused, match="125 million at 16 bits"):
        read_picture(head + b"\x10" + data[25:])
