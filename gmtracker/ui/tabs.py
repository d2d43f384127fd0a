"""The panels to the right of the fight. Each is imported and built when it is first wanted."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QTabWidget, QVBoxLayout, QWidget

from gmtracker.ui import theme
from gmtracker.ui.boxes import SteadyTabs
from gmtracker.ui.desk import Desk
lazy from gmtracker.ui.forecast.panel import ForecastPanel
lazy from gmtracker.ui.prepare.encounters import EncountersPanel
lazy from gmtracker.ui.prepare.library import LibraryPanel
lazy from gmtracker.ui.rulebook.panel import RulesPanel
lazy from gmtracker.ui.sheet.panel import SheetPanel
lazy from gmtracker.ui.story.chart import ChartPanel

NAMES = ("sheet", "library", "encounters", "rules", "forecast", "chart")
_SMALLEST = 0.6  # of the usual type


class _SnugBar(SteadyTabs):
    """The tabs grow to fill the panel. In a narrow one they give up their margins, and then the size of their type."""

    def tabSizeHint(self, index: int) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self.tabText(index)) + theme.em(0.8)
        return QSize(width, super().tabSizeHint(index).height())

    def minimumTabSizeHint(self, index: int) -> QSize:
        return QSize(theme.em(2), super().tabSizeHint(index).height())

    def fit(self, room: int) -> None:
        needed = theme.metrics().horizontalAdvance("  ".join(map(self.tabText, range(self.count()))))
        self.setFont(theme.font(min(1, max(_SMALLEST, room * 20 // needed / 20))))


class SideTabs(QTabWidget):
    """Each method that is named after a panel brings it forward and returns it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.built: dict[str, QWidget] = {}
        self._covered = ""
        self.setAccessibleName("Side panel")
        self._bar = _SnugBar()
        self.setTabBar(self._bar)
        self.setDocumentMode(True)
        self.setUsesScrollButtons(False)
        self.tabBar().setExpanding(True)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.tabBar().setAccessibleName("Side panels")
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pages = {name: QVBoxLayout() for name in NAMES}
        for name, layout in self._pages.items():
            page = QWidget()
            page.setLayout(layout)
            layout.setContentsMargins(0, 0, 0, 0)
            self.addTab(page, name.capitalize())
        self.currentChanged.connect(lambda place: self.open(NAMES[place]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._bar.fit(self.width())
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._bar.fit(self.width())
        super().changeEvent(event)

    def open(self, name: str) -> QWidget:
        panel: QWidget = getattr(self, name)()
        return panel

    def visit(self, name: str) -> QWidget:
        """The library, called up by its key in the middle of a fight, gives way again to what it covered."""
        covered = NAMES[self.currentIndex()]
        panel = self.open(name)
        if name == "library":
            self.library().focus_search()
        self._covered = covered if name == "library" and self.desk.encounter.round else ""
        return panel

    def end_visit(self) -> None:
        if self._covered and self.isVisible() and NAMES[self.currentIndex()] == "library":
            self.open(self._covered)
        self._covered = ""

    def set_shown(self, shown: bool) -> None:
        if shown:
            self.open(NAMES[self.currentIndex()])
        else:
            self.hide()

    def sheet(self) -> SheetPanel:
        return self._mount("sheet", SheetPanel)

    def library(self) -> LibraryPanel:
        return self._mount("library", LibraryPanel)

    def encounters(self) -> EncountersPanel:
        return self._mount("encounters", EncountersPanel)

    def rules(self) -> RulesPanel:
        return self._mount("rules", RulesPanel)

    def forecast(self) -> ForecastPanel:
        return self._mount("forecast", ForecastPanel)

    def chart(self) -> ChartPanel:
        return self._mount("chart", ChartPanel)

    def finish_editing(self) -> None:
        """Save whatever is being typed."""
        for panel in self.built.values():
            if finish := getattr(panel, "finish_editing", None):
                finish()

    def _mount[Panel: QWidget](self, name: str, make: Callable[[Desk], Panel]) -> Panel:
        if name not in self.built:
            self.built[name] = make(self.desk)
            for button in self.built[name].findChildren(QAbstractButton):
                # Or after a click, Space would press it again instead of passing the turn.
                button.setFocusPolicy(Qt.FocusPolicy(button.focusPolicy() & Qt.FocusPolicy.TabFocus))
            self._pages[name].addWidget(self.built[name])
        self.setCurrentIndex(NAMES.index(name))
        self.show()
        return cast(Panel, self.built[name])
