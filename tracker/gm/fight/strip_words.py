"""What the strip says at a stop, and in a turn."""

from math import ceil
from typing import NamedTuple

from msgspec import Struct

from tracker.canvas.keys import key_name
from tracker.canvas.marks import Words
from tracker.canvas.text import text_width
from tracker.canvas.theme import TEXT_SIZE
from tracker.engine.fight import Fight
from tracker.engine.rolling import added_to
from tracker.engine.wording import capital, listed
from tracker.gm.kit.board import Layer
from tracker.model.encounter import Settings
from tracker.model.ongoing import Question, Roll

_USUAL_WIDTH, _GAP = 186, 6


def _width(text: str, bold: bool = False) -> int:
    return ceil(text_width(text, TEXT_SIZE, bold)) + 1 if text else 0


class Head(Struct, frozen=True):
    """Beside the face: who acts or what is waited for, above what is left or the roll."""

    headline: str = ""
    numbers: str = ""
    ink: str = "muted"
    """Of the numbers."""
    brief: str = ""
    """Shown where the numbers do not fit."""
    working: str = ""
    trail: str = ""
    """The action that the headline is part of."""
    whole: str = ""
    """With every action that it lies within."""

    @property
    def width(self) -> int:
        """It seldom changes from turn to turn, so that the well keeps its place."""
        above = _width(self.trail) + _GAP + _width(self.headline, True)
        return max(_USUAL_WIDTH, above, _width(self.numbers))

    def add_to(self, layer: Layer, x: int, y: int, width: int, height: int) -> None:
        """The trail gives way first, down to half of the width."""
        high, left = height // 2 if self.numbers else height, x
        if self.trail:
            spare = max(width // 2, width - _width(self.headline, True)) - _GAP
            trail = Words(
                x, y, min(_width(self.trail), spare), high, self.trail, TEXT_SIZE, "muted"
            )
            layer.marks.append(trail)
            layer.tips.append((trail, self.whole))
            left += int(trail.width) + _GAP
        headline = Words(left, y, x + width - left, high, self.headline, TEXT_SIZE, bold=True)
        text = self.numbers if _width(self.numbers) <= width else self.brief or self.numbers
        numbers = Words(x, y + high + 1, width, height - high - 1, text, TEXT_SIZE, self.ink)
        layer.marks.extend((headline, numbers))
        layer.tips.extend(((headline, self.whole), (numbers, self.working)))


class Asking(NamedTuple):
    head: Head
    advice: str = ""
    ink: str = "text"
    placeholder: str = ""
    """Of the field for dice, as is the hint."""
    hint: str = ""


def _roll_line(roll: Roll) -> tuple[str, str]:
    """`Greatclub +8 against AC 17 · 60%`, or `Damage: 1d8+3`, and the same in brief."""
    added, dice = added_to(roll), roll.dice
    if roll.against:
        title = roll.bonus.title or roll.purpose
        text = f"{title} {added:+} against {roll.against.title} {roll.against.total}"
        brief = f"{added:+} vs {roll.against.total}"
    else:
        brief = dice.thrown + (f"{added:+}" if added else "")
        text = f"{roll.purpose}: {brief}"
    chance = "" if roll.chance is None else f" · {roll.chance:.0%}"
    return capital(text) + chance, brief + chance


def _asking_dice(fight: Fight, head: Head, rolls: list[Roll]) -> Asking:
    roll = rolls[0]
    names = [fight.creature(each.roller).name for each in rolls if fight.exists(each.roller)]
    working = "\n\n".join(str(each) for each in (roll.bonus, roll.against) if each and each.terms)
    line, brief = _roll_line(roll)
    total, added = fight.one(Settings).typed_totals, added_to(roll)
    dice = roll.dice.thrown.removeprefix("1" if roll.dice.count == 1 else "")
    whose = f"{fight.creature(roll.roller).label}’s" if fight.exists(roll.roller) else "The"
    how = f"Type the total, with the {added:+}" if total else f"Type the {dice}; {added:+} is added"
    how = how if added else f"Type the {dice}"
    later = f" Then {listed(names[1:6])}{'…' if names[6:] else ''}." if names[1:] else ""
    return Asking(
        Head(head.headline, line, "text", brief, working, head.trail, head.whole),
        f"{names[0] if names else 'The GM'} rolls {roll.purpose}. {how}.{later}",
        placeholder=f"{whose} total" if total else f"{whose} {dice}",
        hint=f"{how}. Begin with = for a total. Several rolls can be typed with spaces.",
    )


def asking(fight: Fight, question: Question) -> Asking:
    *outer, inner = dict.fromkeys(entry.text for entry in question.trail) or ["Waiting"]
    # "Orc: Attack" adds nothing to "Orc attacks Kael".
    needless = not outer or inner.startswith(f"{outer[-1].removesuffix(': Attack')} attacks ")
    head = Head(
        inner, trail="" if needless else f"{outer[-1]} ›", whole=" › ".join([*outer, inner])
    )
    rolls = sorted(question.rolls, key=lambda roll: not roll.typed)
    asked = _asking_dice(fight, head, rolls) if rolls else Asking(head)
    if not question.offers:
        return asked
    later = " Earlier offers are then passed up." if len(question.windows) > 1 else ""
    text = f"Press an offer’s letter to take it.{later} Enter passes them all up."
    return asked._replace(advice=key_name(text), ink="muted")
