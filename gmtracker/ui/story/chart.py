"""Everyone's HP by round, as in the after-action report."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea

from gmtracker.campaign.session import Change
from gmtracker.reports.chart import Chart
from gmtracker.reports.drawing import draw_chart
from gmtracker.reports.lanes import History, Lane
from gmtracker.reports.story import bare_figure, everyone
from gmtracker.store.log import LogRow
from gmtracker.ui import theme
from gmtracker.ui.chore import Chore
from gmtracker.ui.desk import Desk
from gmtracker.ui.frames import own_viewport

# The step is drawn first, and a burst of steps is charted once.
_DELAY_MS = 150
_DESIGNED_FOR = 15  # the height of a line of text at which one unit of the chart is one pixel
ROWS_A_SLICE = 500


class ChartPanel(QAbstractScrollArea):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        own_viewport(self)
        self._desk = desk
        self._history = History()
        self._read_to = 0  # a row's id
        self._openings: dict[int, LogRow] = {}  # the first row of each round that has been read
        self._reading = Chore(self, desk)
        self._chart = Chart((), 0)
        self.lanes: list[Lane] = []
        self.setAccessibleName("HP by round")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        desk.changed.connect(self._follow)
        desk.reopened.connect(self._start_afresh)

    def catch_up(self) -> None:
        self._reading.finish()

    def _read(self) -> Iterator[None]:
        controller, fight = self._desk.controller, self._desk.encounter
        while self._read_to < controller.last_entry:
            end = min(self._read_to + ROWS_A_SLICE, controller.last_entry)
            rows, self._read_to = controller.log(after=self._read_to, before=end + 1), end
            for row in rows:
                self._openings.setdefault(row.entry.round, row)
            self._history.add(row.entry for row in rows)
            yield
        lanes = self._history.lanes({one.id: bare_figure(fight, one) for one in everyone(fight)}, fight.round)
        if lanes != self.lanes or not lanes:
            yield
            self.lanes = lanes
            self._lay_out()

    def _forget_undone(self) -> None:
        """Goes back to the start of the last round whose first row still stands, to read it again."""
        for number, row in reversed(list(self._openings.items())):
            if self._desk.controller.log(after=row.id - 1, before=row.id + 1) == [row]:
                self._history.forget(number)
                self._read_to = row.id - 1
                return
            del self._openings[number]
        self._history, self._read_to = History(), 0

    def _follow(self, change: Change) -> None:
        if change.after.id != change.before.id:
            self._start_afresh()
            return
        if change.rewound:
            self._desk.attempt(self._forget_undone)
        if self.isVisible():
            self._reading.start(self._read(), _DELAY_MS)

    def _start_afresh(self) -> None:
        self._history, self._read_to, self._openings, self.lanes = History(), 0, {}, []
        self._lay_out()
        if self.isVisible():
            self._reading.start(self._read(), 1)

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
        self._reading.start(self._read(), 1)

    def hideEvent(self, event: QHideEvent) -> None:
        self._reading.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._lay_out()
        super().changeEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().scroll(dx, dy) if self.lanes else self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, viewport, zoom = theme.colours(), self.viewport(), self._zoom()
        with QPainter(viewport) as painter:
            if not self.lanes:
                painter.setPen(colours.muted)
                words = "Reading the log…" if self._reading.busy else "Add combatants to chart their HP."
                painter.drawText(viewport.rect(), Qt.AlignmentFlag.AlignCenter, words)
            top: float = theme.MARGIN - self.verticalScrollBar().value()
            for index, height in enumerate(self._chart.heights):
                start, end = (event.rect().top() - top) / zoom, (event.rect().bottom() + 1 - top) / zoom
                if start < height and end > 0:
                    painter.resetTransform()
                    painter.translate(theme.MARGIN, top)
                    painter.scale(zoom, zoom)
                    draw_chart(painter, self._chart.block(index, start, end), colours.tone, theme.font(joined=True))
                top += height * zoom
