"""The dark and light colours, the typeface, and the switch between themes."""

from functools import cache, lru_cache
from itertools import compress, starmap
from string import Template
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from tracker.display.scene import Energy, Tone
from tracker.locate import resource

TEXT_SIZE = 13


class Lettering(NamedTuple):
    pixels: int = TEXT_SIZE
    bold: bool = False
    ink: str = "text"
    """The name of one of the theme's colours."""


LABELS = {
    "title": Lettering(16, bold=True),
    "strong": Lettering(bold=True),
    "heading": Lettering(11, ink="muted"),
    **{ink: Lettering(ink=ink) for ink in ("muted", "accent", "danger", "gold", "good", "magic")},
}
"""By variant, for the stylesheet and for labels that paint themselves."""


class Colours(Struct, frozen=True, eq=False):
    name: str
    # Surfaces
    window: str
    panel: str
    raised: str
    hover: str
    selected: str
    card: str
    line: str
    # Text, and the tones, which are legible on every surface
    text: str
    muted: str
    disabled: str
    accent: str
    danger: str
    gold: str
    good: str
    magic: str
    teal: str
    on_tone: str
    sides: tuple[str, ...]
    # The map
    ground: str
    wall: str
    door: str
    fog: str
    plate: str

    def side(self, index: int) -> str:
        """A side's colour. However many sides there are, only the party gets the first."""
        return self.sides[(index - 1) % (len(self.sides) - 1) + 1 if index else 0]

    def tone(self, tone: Tone) -> str:
        return str(getattr(self, tone))

    def health(self, fraction: float) -> str:
        return str(getattr(self, health_tone(fraction)))


def health_tone(fraction: float) -> str:
    return "good" if fraction > 0.5 else "gold" if fraction > 0.25 else "danger"


DARK = Colours(
    name="dark",
    window="#15181e",
    panel="#1d2129",
    raised="#2c323d",
    hover="#343b48",
    selected="#253a55",
    card="#2b2542",
    line="#39404d",
    text="#e9ecf1",
    muted="#a3abb9",
    disabled="#7f8897",
    accent="#62adff",
    danger="#ff8573",
    gold="#ffc857",
    good="#6fd28d",
    magic="#bb99ff",
    teal="#4fd8c0",
    on_tone="#0d1420",
    sides=("#62adff", "#ff8573", "#a9d65c", "#f592d6", "#ffb15c", "#6fd9e8", "#c9b8a0"),
    ground="#262b33",
    wall="#cbd2dd",
    door="#d19a4e",
    fog="#0c0d10",
    plate="#101217",
)

LIGHT = Colours(
    name="light",
    window="#eef0f4",
    panel="#fafbfc",
    raised="#dde2e9",
    hover="#d6dce5",
    selected="#d3e4fa",
    card="#ece4fb",
    line="#c3cad5",
    text="#1a1f28",
    muted="#525b69",
    disabled="#7a8391",
    accent="#135bb5",
    danger="#b02a1a",
    gold="#7d5500",
    good="#166b35",
    magic="#693dc2",
    teal="#05685a",
    on_tone="#ffffff",
    sides=("#135bb5", "#b02a1a", "#466608", "#a12580", "#8f4a00", "#086478", "#68583f"),
    ground="#f5f2ea",
    wall="#232831",
    door="#b4731c",
    fog="#6c7380",
    plate="#ffffff",
)

THEMES = {theme.name: theme for theme in (DARK, LIGHT)}

MARKS = DARK
"""On the map, marks are bright with a dark casing in either theme, to hold on any picture."""
CASING, WHITE = "#0e1015", "#f6f7f9"

_ENERGIES = {
    "": "#bb99ff",
    "fire": "#ff9d3c",
    "cold": "#9fe3ff",
    "acid": "#b4e33d",
    "electricity": "#ffe95c",
    "sonic": "#f2a6e0",
    "force": "#a9a4ff",
    "positive": "#fff3c4",
    "negative": "#a06ad6",
}

_current = DARK


def colours() -> Colours:
    """The theme in use. Read it when painting, so that a switch takes effect."""
    return _current


def energy_colour(energy: Energy) -> str:
    """For the map. As words on a panel, pass it through `legible`."""
    return _ENERGIES[energy]


def legible(bright: str) -> str:
    """A colour of the map, darkened where it must be read on the light theme's panels."""
    return bright if _current is DARK else blend(bright, "#000000", 0.58)


def in_theme(colour: str) -> str:
    """What a colour taken from either theme is in the present one. Others stay as they are."""
    roles = (role for theme in THEMES.values() for role, c in asdict(theme).items() if c == colour)
    return str(getattr(_current, next(roles, ""), colour))


def apply_theme(name: str) -> None:
    """Dress every window of the running application, now and from now on."""
    global _current
    _current = THEMES[name]
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if not app.styleSheet():
        app.setFont(font(TEXT_SIZE))
    app.setPalette(_palette(_current))
    sheet = Template(resource("theme.qss").read_text(encoding="utf-8"))
    labels = "\n".join(starmap(_label_rule, LABELS.items()))
    icons = resource("icons").as_posix()
    app.setStyleSheet(sheet.substitute(asdict(_current), icons=icons, labels=labels))


def _label_rule(variant: str, lettering: Lettering) -> str:
    """Only what differs from plain text, so that a disabled title is still greyed."""
    pixels, bold, ink = lettering
    parts = {
        f"font-size: {pixels}px;": pixels != TEXT_SIZE,
        "font-weight: 600;": bold,
        f"color: {getattr(_current, ink)};": ink != "text",
    }
    return f'QLabel[variant="{variant}"] {{ {" ".join(compress(parts, parts.values()))} }}'


def set_variant(widget: QWidget, variant: str) -> None:
    """Give a widget one of the looks that are listed at the top of the stylesheet."""
    if widget.property("variant") != variant:
        widget.setProperty("variant", variant)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


@lru_cache(maxsize=256)
def font(pixels: int, bold: bool = False) -> QFont:
    """The typeface at a size. The result is shared: copy it before changing it."""
    result = QFont(_family())
    result.setPixelSize(max(1, pixels))
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def blend(under: str, over: str, opacity: float) -> str:
    low, high = bytes.fromhex(under[1:]), bytes.fromhex(over[1:])
    return "#" + bytes(round(a + (b - a) * opacity) for a, b in zip(low, high, strict=True)).hex()


@cache
def _family() -> str:
    for weight in ("Regular", "SemiBold"):
        QFontDatabase.addApplicationFont(str(resource("fonts", f"Inter-{weight}.otf")))
    return "Inter"


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.panel))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for colour, roles in (
        (theme.text, texts),
        (theme.window, (role.Base,)),
        (theme.panel, (role.AlternateBase,)),
        (theme.raised, (role.ToolTipBase,)),
        (theme.selected, (role.Highlight,)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.accent, (role.Link, role.LinkVisited, role.Accent)),
        (theme.line, (role.Mid, role.Dark, role.Light)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.disabled))
    return palette
