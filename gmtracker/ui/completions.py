"""The words that could finish a quick-entry line."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget

from gmtracker.ui import theme


class CompletionStrip(QListWidget):
    """Lies over the foot of the log. It takes no keys, and so never gets between a line and Enter."""

    def __init__(self, entry: QLineEdit) -> None:
        super().__init__(entry.window())
        self.entry = entry
        self.setAccessibleName("Completions")
        self.setToolTip("Tab takes the next one")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setSpacing(2)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        theme.styled(self, "accent")

    def offer(self, lines: list[str], room: int) -> None:
        settled = self.entry.text().rpartition(" ")[0]
        self.clear()
        self.addItems([f" {line.removeprefix(settled).strip()} " for line in lines])
        corner, height = self.entry.mapTo(self.window(), QPoint(0, 0)), theme.em(1) + 10
        width = min(room, self.visualItemRect(self.item(len(lines) - 1)).right() + 8)
        self.setGeometry(corner.x(), corner.y() - height - 2, width, height)
        self.show()
        self.raise_()

    def step(self, by: int) -> int:
        """Light the next or the previous one, going round."""
        at = self.currentRow()
        self.setCurrentRow((at + by if at >= 0 else min(by, 0)) % self.count())
        return self.currentRow()
