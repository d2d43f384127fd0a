"""The fight as it stood at a line of the log, on a card above the log."""

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QHBoxLayout,
    QPushButton,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from gmtracker.encounter import views
from gmtracker.encounter.state import Encounter
from gmtracker.reports.story import LIVE_NUMBERS, full_figure
from gmtracker.reports.wording import conditions_text, round_title, whole_text
from gmtracker.store.log import LogRow
from gmtracker.ui import icons, theme
from gmtracker.ui.desk import Desk
from gmtracker.ui.frames import own_viewport

# Widths in lines of text. The last column takes the room that is left.
_COLUMNS = {"Name": 12, "HP": 4.4, "FP": 2.8, **dict.fromkeys(LIVE_NUMBERS, 3.4), "Conditions": 200}
_ROW = 1.4
_MOST_ROWS = 12
_NEVER_CUT = 4  # letters
_LONGEST_TEXT = 600


class _Table(QAbstractScrollArea):
    """Only the rows in view are worked out. What differs from now is in bold."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        own_viewport(self)
        self._desk, self._bar = desk, self.verticalScrollBar()
        self.fight = desk.encounter
        self.rows: list[list[tuple[str, bool]]] = []  # each cell in view, and whether it has changed since
        self._read_from: tuple[object, ...] = ()
        self.setAccessibleName("Combatants as they stood then")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def sizeHint(self) -> QSize:
        return QSize(0, (1 + min(_MOST_ROWS, len(self.fight.order))) * theme.em(_ROW) + 2 * self.frameWidth())

    def centre_on(self, who: int) -> None:
        self._fit_bar()
        if who in self.fight.combatants:
            self._bar.setValue(self.fight.order.index(who) - self._bar.pageStep() // 2)
        self._read()

    def _fit_bar(self) -> None:
        self._bar.setPageStep(max(1, self.viewport().height() // theme.em(_ROW) - 1))
        self._bar.setMaximum(max(0, len(self.fight.order) - self._bar.pageStep()))

    def _read(self) -> None:
        fight, now, first = self.fight, self._desk.encounter, self._bar.value()
        shown = fight.order[first : first + self._bar.pageStep() + 1]
        if (fight, now, shown) == self._read_from:
            return
        self.rows, self._read_from = [], (fight, now, shown)
        for who in shown:
            cells = _cells(fight, who)
            later = _cells(now, who) if who in now.combatants else cells
            changed = [old != new for old, new in zip(cells, later, strict=True)]
            cells[0] = "▶ " * (who == fight.turn) + cells[0]
            self.rows.append(list(zip(cells, changed, strict=True)))
        said = (zip(_COLUMNS, row, strict=True) for row in self.rows)
        self.setAccessibleDescription("; ".join(", ".join(f"{t} {cell[0]}" for t, cell in row) for row in said))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bar()
        self._read()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._read()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and 0 <= (place := event.y() // theme.em(_ROW) - 1) < len(self.rows):
            QToolTip.showText(event.globalPos(), theme.tip(self.rows[place][-1][0]), self.viewport())
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, tall, right = theme.colours(), theme.em(_ROW), self.viewport().width()
        widths = [theme.em(width) for width in _COLUMNS.values()]
        with QPainter(self.viewport()) as painter:
            for place, row in enumerate([[(title, False) for title in _COLUMNS], *self.rows]):
                if not place % 2:
                    painter.fillRect(0, place * tall, right, tall, colours.stripe if place else colours.window)
                x = theme.GAP
                for width, (text, changed) in zip(widths, row, strict=True):
                    room = min(width, right - x) - theme.GAP if len(text) > _NEVER_CUT else right
                    ink = colours.accent if changed else colours.text if place else colours.muted
                    theme.letters(1, changed).write(painter, (x, place * tall, room, tall), text, ink, keep_end=True)
                    x += width


class ThenCard(QWidget):
    """Nothing on it takes the keyboard, which stays with the log's lines: Enter there undoes, and Esc closes."""

    def __init__(self, desk: Desk, panel: QWidget) -> None:
        super().__init__(panel.window())
        self._desk, self._panel = desk, panel
        self._step = 0  # that the table shows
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
        self.table = _Table(desk)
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
        if row.step != self._step or self.isHidden():
            self.table.fight, self._step = controller.encounter_at(row.step), row.step
        fight = self.table.fight
        acting = fight.combatants.get(fight.turn or 0)
        turn = f", {theme.elided(acting.name, 13)}'s turn" if acting else ""
        self.title.setText(f"As it stood then: {round_title(fight.round).lower()}{turn}")
        self.entry.setText(" · ".join(whole_text(row.entry)[:_LONGEST_TEXT].splitlines()))
        self.problem.hide()
        self.undo.setEnabled(controller.log(limit=1)[-1].step != row.step)
        self._place()
        self.table.centre_on(row.entry.who)

    def complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()
        self._place()

    def _place(self) -> None:
        corner = self._panel.mapTo(self._panel.window(), QPoint())
        table = self.table.sizeHint().height()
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
