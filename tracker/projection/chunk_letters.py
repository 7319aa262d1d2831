"""Turns the sets of squares of a chunk into rows of letters."""

from tracker.grid.chunks import SIDE

Layers = tuple[tuple[str, int], ...]
"""At most 16 letters, each with its squares. The first that has a square decides it."""

_DIGITS = "0123456789abcdef"
_ROWS = [slice(start, start + SIDE) for start in range(0, SIDE * SIDE, SIDE)]


def lettered(layers: Layers) -> tuple[str, ...]:
    """The last letter also has every square that no layer has."""
    number = taken = 0
    for digit, (_, bits) in zip(range(len(layers) - 1, 0, -1), layers, strict=False):
        if own := bits & ~taken:
            # Read as hexadecimal, each binary digit has room for the number of its layer.
            number, taken = number + int(f"{own:b}", 16) * digit, taken | own
    letters = "".join([letter for letter, _ in reversed(layers)])
    table = str.maketrans(_DIGITS[: len(letters)], letters)
    squares = f"{number:0{SIDE * SIDE}x}"[::-1].translate(table)
    return tuple([squares[row] for row in _ROWS])
