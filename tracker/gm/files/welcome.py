"""The card on an empty map: samples, recent files and how to begin."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from tracker.commands.samples import Sample, samples
from tracker.engine.wording import capital
from tracker.gm.files.documents import Files
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.widgets import STRETCH, Line, button, column, heading, label, row, styled
from tracker.gm.sharing.sharing import Sharing


def open_sample(desk: Desk, sample: Sample) -> None:
    if desk.part(Files).new(records=sample.records()):
        desk.part(Sharing).set_blank(desk.part(Sharing).is_open)


class Welcome(QFrame):
    """It goes at the first command, so it is never in the way."""

    def __init__(self, desk: Desk, over: QWidget) -> None:
        super().__init__(over.window())
        files = desk.part(Files)
        parts = [label("Welcome to the table", "title"), heading("Try a sample fight")]
        layout = column(*parts, spacing=8)
        for sample in samples():
            start = button(sample.title, partial(desk.attempt, partial(open_sample, desk, sample)))
            start.setFixedWidth(170)
            layout.addLayout(
                row(
                    start,
                    label(capital(sample.description), "muted", wrap=True),
                    spacing=10,
                )
            )
        if recent := files.recent[:3]:
            layout.addWidget(heading("Recent"))
            for path in recent:
                again = button(path.stem[:18], partial(desk.attempt, partial(files.open, path)))
                again.setFixedWidth(170)
                layout.addLayout(row(again, Line(str(path.parent), "muted"), STRETCH, spacing=10))
        own = "The buttons under the map lead you through it: Map, Heroes, Foes and Start."
        layout.addWidget(heading("Or make your own"))
        layout.addWidget(label(own, "muted", wrap=True))
        layout.addLayout(row(STRETCH, button("Blank map", self.dismiss)))
        layout.setContentsMargins(24, 20, 24, 18)
        self.setLayout(layout)
        self.setFixedWidth(580)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        styled(self, "floating")
        over.installEventFilter(self)
        desk.updated.connect(self.dismiss)
        self._over = over
        self._centre()
        self.show()
        QTimer.singleShot(0, self, self.findChildren(QPushButton)[0].setFocus)

    def _centre(self) -> None:
        self.resize(self.width(), self.heightForWidth(self.width()))
        middle = self._over.mapTo(self.window(), self._over.rect().center())
        corner = middle - self.rect().center()
        lowest = self.window().height() - self.height()
        self.move(max(0, corner.x()), max(0, min(lowest, max(self._over.y(), corner.y()))))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._centre()
        return False

    def dismiss(self) -> None:
        self._over.setFocus()
        self.hide()
        self.deleteLater()
