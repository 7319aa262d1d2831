"""The Library tab's list. A row can be dragged out of it, onto the map."""

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tracker.canvas.icons import draw_icon
from tracker.canvas.text import RIGHT, draw_text, text_width
from tracker.canvas.theme import TEXT_SIZE, colours
from tracker.gm.kit.widgets import styled
from tracker.gm.prepare.keeping import LibraryRow
from tracker.gm.prepare.sheet_facts import icon_of, kind_of

Index = QModelIndex | QPersistentModelIndex

_SOURCES = {"party": "party", "encounter": "this encounter", "own": "yours", "shipped": ""}


class _Rows(QStyledItemDelegate):
    def __init__(self, view: "EntryList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 40)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        (sheet, source), theme = self._view.entries[index.row()], colours()
        box, party = QRectF(option.rect), source == "party"
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        chosen = QStyle.StateFlag.State_Selected in option.state
        if chosen or QStyle.StateFlag.State_MouseOver in option.state:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.selected if chosen else theme.raised))
            painter.drawRoundedRect(box, 6, 6)
        centre = QPointF(box.left() + 20, box.center().y())
        draw_icon(painter, icon_of(sheet, party=party), centre, 24, theme.side(not party))
        rating = f"CR {sheet.challenge}" if sheet.challenge else ""
        upper, lower = box.adjusted(40, 3, -8, -19), box.adjusted(40, 20, -8, -3)
        for line, size, left, right, inks in (
            (upper, TEXT_SIZE, sheet.name, rating, (theme.text, theme.muted)),
            (lower, 11, kind_of(sheet), _SOURCES[source], (theme.muted, theme.accent)),
        ):
            bold, room = size == TEXT_SIZE, line.width() - text_width(right, 11) - 6
            draw_text(
                painter, line.adjusted(0, 0, room - line.width(), 0), left, size, inks[0], bold
            )
            draw_text(painter, line, right, 11, inks[1], align=RIGHT)


class EntryList(QListView):
    dragged = Signal(QPointF)
    """A row is held at this place on the screen."""
    dropped = Signal(QPointF)
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        self.entries: list[LibraryRow] = []
        self._names = QStringListModel(self)
        self._held = self._dragging = False
        styled(self, "flat")
        self.setModel(self._names)
        self.setItemDelegate(_Rows(self))
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setAccessibleName("Bestiary")
        self.selectionModel().currentChanged.connect(self.chosen)

    @property
    def entry(self) -> LibraryRow | None:
        row = self.currentIndex().row()
        return self.entries[row] if row >= 0 else None

    def show_entries(self, entries: list[LibraryRow], name: str = "") -> None:
        """The one of that name is chosen, or else the first."""
        self.entries, names = entries, [each.sheet.name for each in entries]
        self._names.setStringList(names)
        self.setCurrentIndex(self._names.index(names.index(name) if name in names else 0))
        self.chosen.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        on_a_row = self.indexAt(event.position().toPoint()).isValid()
        self._held = on_a_row and event.button() == Qt.MouseButton.LeftButton

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._held:
            super().mouseMoveEvent(event)
        elif self._dragging or event.position().x() < 0:
            self._dragging = True
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.dragged.emit(event.globalPosition())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragging, self._held, self._dragging = self._dragging, False, False
        self.viewport().unsetCursor()
        super().mouseReleaseEvent(event)
        if dragging:
            self.dropped.emit(event.globalPosition())
