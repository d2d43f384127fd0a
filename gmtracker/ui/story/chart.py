"""Everyone's HP by round, as in the after-action report."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea

from gmtracker.campaign.session import Change
from gmtracker.reports.chart import Chart
from gmtracker.reports.drawing import draw_chart
from gmtracker.reports.lanes import History, Lane, is_charted
from gmtracker.reports.story import Story, full_account
from gmtracker.store.log import LogRow
from gmtracker.ui import theme
from gmtracker.ui.desk import Desk

# The step is drawn first, and a burst of steps is charted once.
_DELAY_MS = 150
_DESIGNED_FOR = 15  # the height of a line of text at which one unit of the chart is one pixel


class ChartPanel(QAbstractScrollArea):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._rows: list[LogRow] = []
        self._history: History | None = None
        self._chart = Chart((), 0)
        self.lanes: list[Lane] = []
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.catch_up)
        self.setAccessibleName("HP by round")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        desk.changed.connect(self._follow)
        desk.reopened.connect(self._start_afresh)

    def catch_up(self) -> None:
        self._timer.stop()
        if self.isVisible():
            self._desk.attempt(self._read)
            self._lay_out()

    def _read(self) -> None:
        history = self._history = self._history or History(row.entry for row in self._rows)
        after = self._rows[-1].id if self._rows else None
        rows = [row for row in self._desk.controller.log(after=after) if is_charted(row.entry)]
        self._rows += rows
        history.add(row.entry for row in rows)
        self.lanes = history.lanes(full_account(Story("", self._desk.encounter, history.leavings)))

    def _forget_undone(self) -> None:
        """Keeps the rows that still stand, so that an undo does not read a long log again."""
        log, rows, self._history = self._desk.controller.log, self._rows, None
        newest = log(limit=1)
        while rows and (not newest or rows[-1].id > newest[0].id):
            rows.pop()
        if rows and log(limit=1, before=rows[-1].id + 1) != rows[-1:]:
            rows.clear()

    def _follow(self, change: Change) -> None:
        if change.rewound and self._rows:
            self._desk.attempt(self._forget_undone)
        if self.isVisible():
            self._timer.start()

    def _start_afresh(self) -> None:
        self._rows, self._history = [], None
        self.catch_up()

    def _zoom(self) -> float:
        return theme.em(1) / _DESIGNED_FOR

    def _lay_out(self) -> None:
        viewport, bar = self.viewport(), self.verticalScrollBar()
        self._chart = Chart(self.lanes, (viewport.width() - 2 * theme.MARGIN) / self._zoom())
        height = sum(self._chart.heights) * self._zoom() + 2 * theme.MARGIN
        bar.setRange(0, max(0, round(height) - viewport.height()))
        bar.setPageStep(viewport.height())
        bar.setSingleStep(theme.em(2))
        self.setAccessibleDescription("; ".join(lane.description for lane in self.lanes))
        viewport.update()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._lay_out()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, viewport, zoom = theme.colours(), self.viewport(), self._zoom()
        with QPainter(viewport) as painter:
            if not self.lanes:
                painter.setPen(colours.muted)
                painter.drawText(viewport.rect(), Qt.AlignmentFlag.AlignCenter, "Add combatants to chart their HP.")
            top: float = theme.MARGIN - self.verticalScrollBar().value()
            for index, height in enumerate(self._chart.heights):
                if -height * zoom < top < viewport.height():
                    painter.resetTransform()
                    painter.translate(theme.MARGIN, top)
                    painter.scale(zoom, zoom)
                    draw_chart(painter, self._chart.block(index), colours.tone, theme.font())
                top += height * zoom
