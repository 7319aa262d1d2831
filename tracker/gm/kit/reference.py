"""The rules and commands, searchable."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget

from tracker.commands.reference import Index, Topic, topics
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.text_dialogs import Dialog
from tracker.gm.kit.widgets import STRETCH, column, frame, label, row, scrolling


class Reference(Dialog):
    def __init__(self, desk: Desk, word: str = "") -> None:
        super().__init__(desk.widget, "Rules and commands")
        everything = topics(desk.game)
        self._index, self._shown = Index(everything), list[Topic]()
        self._titles = Counter(topic.title.casefold() for topic in everything)
        self.search = QLineEdit(placeholderText="Search for a rule, a spell, a feat or a command")
        self.list = QListWidget()
        self.list.setFixedWidth(230)
        self.list.setUniformItemSizes(True)
        self.title, self.cost = label(variant="title"), label(variant="muted")
        self.usage, self.text = label(variant="accent", wrap=True), label(wrap=True)
        page = frame(
            column(self.title, self.cost, self.text, self.usage, STRETCH, spacing=10),
            "panel",
            (10, 0, 4, 0),
        )
        self.arrange(self.search, row(self.list, scrolling(page)))
        self.search.textChanged.connect(self._filter)
        self.list.currentRowChanged.connect(self._show)
        self._filter()
        if opening := next((topic for topic in everything if topic.word == word), None):
            self.list.setCurrentRow(self._shown.index(opening))
        self.resize(760, 520)

    def _filter(self) -> None:
        self._shown = self._index.search(self.search.text())
        self.list.clear()
        self.list.addItems([self._listed(topic) for topic in self._shown])
        self.list.setCurrentRow(0)

    def _listed(self, topic: Topic) -> str:
        shared = self._titles[topic.title.casefold()] > 1
        return f"{topic.title} · {topic.section}" if shared else topic.title

    def _show(self, index: int) -> None:
        topic = (
            self._shown[index]
            if 0 <= index < len(self._shown)
            else Topic("", "No match", "", "", "")
        )
        self.title.setText(topic.title)
        self.cost.setText(" · ".join(filter(None, [topic.section, topic.cost])))
        self.usage.setText(topic.usage)
        self.text.setText(topic.text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
