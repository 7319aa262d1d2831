import pytest

from tracker.canvas.text import text_width, wrapped

TEXT = "Disregarding Hobgoblin 6, at +10 base attack and -2 Strength. Featherstonehaughsborough 12"


@pytest.mark.parametrize("width", range(60, 400, 20))
def test_wrapping_loses_nothing_and_no_line_is_too_wide(qapp, width):
    lines = wrapped(TEXT, width, 18)
    assert "".join(lines).replace(" ", "") == TEXT.replace(" ", "")
    assert all(text_width(line, 18) <= width for line in lines)


@pytest.mark.parametrize("width", range(140, 400, 10))
def test_a_number_stays_with_its_word(qapp, width):
    text = "\n".join(wrapped(TEXT, width, 18))
    assert all(pair in text for pair in ("Hobgoblin 6", "+10 base", "-2 Strength"))
