"""The fight as it stood at a line of the log, on a card above the log."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QToolButton, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from gmtracker.encounter import views
from gmtracker.encounter.state import Encounter
from gmtracker.reports.story import LIVE_NUMBERS, full_figure
from gmtracker.reports.wording import conditions_text, round_title, whole_text
from gmtracker.store.log import LogRow
from gmtracker.ui import icons, theme
from gmtracker.ui.desk import Desk

_COLUMNS = {"Name": 12, "HP": 4.4, "FP": 2.8, **dict.fromkeys(LIVE_NUMBERS, 3.4), "Conditions": 8}  # widths in lines
_MOST_ROWS = 12
_LONGEST_TEXT = 600


class ThenCard(QWidget):
    """Nothing on it takes the keyboard, which stays with the log's lines: Enter there undoes, and Esc closes."""

    def __init__(self, desk: Desk, panel: QWidget) -> None:
        super().__init__(panel.window())
        self._desk, self._panel = desk, panel
        self.setAccessibleName("The fight as it stood then")
        self.title = theme.label(bold=True)
        self.entry = theme.label(tone="muted", wrap=True)
        self.problem = theme.label(tone="danger", wrap=True)
        self.undo = QPushButton("Undo back to here")
        self.undo.setToolTip("Take back every later step (Enter). Redo brings them back.")
        self.dismiss = QToolButton(autoRaise=True)
        self.dismiss.setAccessibleName("Close")
        self.dismiss.setToolTip("Close (Esc)")
        icons.set_icon(self.undo, "undo")
        icons.set_icon(self.dismiss, "close")
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setAlternatingRowColors(True)
        self.table.setAccessibleName("Combatants as they stood then")
        self.table.setHeaderLabels(list(_COLUMNS))
        self.table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for widget in (self.undo, self.dismiss, self.table):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusProxy(panel)

        top = QHBoxLayout()
        top.addWidget(self.title, 1)
        top.addWidget(self.undo)
        top.addWidget(self.dismiss)
        column = QVBoxLayout(self)
        column.setSpacing(theme.GAP)
        column.addLayout(top)
        for part in (self.problem, self.entry, self.table):
            column.addWidget(part)

    def present(self, row: LogRow) -> None:
        controller = self._desk.controller
        fight = controller.encounter_at(row.step)
        acting = fight.combatants.get(fight.turn or 0)
        turn = (
            f", {theme.metrics().elidedText(acting.name, Qt.TextElideMode.ElideMiddle, 200)}'s turn" if acting else ""
        )
        self.title.setText(f"As it stood then: {round_title(fight.round).lower()}{turn}")
        self.entry.setText(" · ".join(whole_text(row.entry)[:_LONGEST_TEXT].splitlines()))
        self.problem.hide()
        self.undo.setEnabled(controller.log(limit=1)[-1].step != row.step)
        self._list(fight, row.entry.who)
        self._place()

    def complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()
        self._place()

    def _list(self, fight: Encounter, subject: int) -> None:
        """What differs from now is in bold."""
        now, bold = self._desk.encounter, theme.font(bold=True)
        items = {}
        for who in fight.order:
            cells = _cells(fight, who)
            later = _cells(now, who) if who in now.combatants else cells
            item = items[who] = QTreeWidgetItem([f"{'▶ ' * (who == fight.turn)}{cells[0]}", *cells[1:]])
            item.setSizeHint(0, QSize(0, theme.em(1.4)))
            item.setToolTip(len(cells) - 1, theme.tip(cells[-1]))
            for column, (old, new) in enumerate(zip(cells, later, strict=True)):
                if old != new:
                    item.setFont(column, bold)
                    item.setForeground(column, theme.colours().accent)
        self.table.clear()
        self.table.addTopLevelItems(list(items.values()))
        for column, width in enumerate(_COLUMNS.values()):
            self.table.setColumnWidth(column, theme.em(width))
        if subject in items:
            self.table.scrollToItem(items[subject], QTreeWidget.ScrollHint.PositionAtCenter)

    def _place(self) -> None:
        corner = self._panel.mapTo(self._panel.window(), QPoint())
        rows = min(_MOST_ROWS, self.table.topLevelItemCount())
        table = self.table.header().sizeHint().height() + rows * max(0, self.table.sizeHintForRow(0)) + 4
        self.table.setMinimumHeight(min(table, theme.em(3)))
        width = self._panel.width()
        labels = sum(
            label.heightForWidth(width - 20) + theme.GAP for label in (self.entry, self.problem) if not label.isHidden()
        )
        height = min(self.undo.sizeHint().height() + labels + table + 26, max(theme.em(9), corner.y() - theme.GAP))
        self.setGeometry(corner.x(), max(0, corner.y() - height - 2), width, height)
        self.show()
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colours().accent)
            painter.setBrush(theme.colours().wash("accent"))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), theme.RADIUS, theme.RADIUS)


def _cells(fight: Encounter, who: int) -> list[str]:
    figure = full_figure(fight, views.row(fight, who))
    numbers = ("–" if value is None else str(value) for value in (figure.fp, *figure.live))
    return [figure.name, f"{figure.hp}/{figure.max_hp}", *numbers, conditions_text(figure._replace(health=""))]
