"""The log's lines. Only a few pages are held and only those in view are drawn, however long the log is."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from gmtracker.encounter.log import Entry
from gmtracker.reports.wording import result_text, roll_text, sentence, whole_text
from gmtracker.store.log import LogRow
from gmtracker.ui import theme
from gmtracker.ui.frames import own_viewport
from gmtracker.ui.stamps import Stamps

PAGE = 50
_SPARE_STAMPS = 4  # besides those in view
type Reader = Callable[[int | None], list[LogRow]]  # the newest `PAGE` rows before an id
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_PAGES = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class LogLines(QAbstractScrollArea):
    picked = Signal()  # `current` has changed
    activated = Signal()

    def __init__(self, read: Reader) -> None:
        super().__init__()
        own_viewport(self)
        self._read = read
        self._bar = self.verticalScrollBar()
        self._stamps = Stamps(_SPARE_STAMPS)
        self._has_earlier = False
        self._index: int | None = None
        self._pressed: LogRow | None = None
        self.rows: list[LogRow] = []
        self.placeholder = ""
        self.setAccessibleName("Log")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._bar.actionTriggered.connect(self._scrolled_by_hand)
        self._bar.sliderReleased.connect(self._scrolled_by_hand)

    @property
    def current(self) -> LogRow | None:
        return None if self._index is None else self.rows[self._index]

    def reload(self) -> None:
        self.pick(None)
        self.rows = self._read(None)
        self._has_earlier = len(self.rows) == PAGE
        self._show_newest()

    def append(self, rows: Sequence[LogRow]) -> None:
        self.pick(None)
        if not rows:
            return
        self.rows += rows
        dropped = max(0, len(self.rows) - PAGE)
        self._has_earlier |= bool(dropped)
        del self.rows[:dropped]
        self._show_newest()

    def take_back(self, step: int) -> bool:
        """Drop what was logged after this step, unless that would leave too few lines to fill the view."""
        kept = [row for row in self.rows if row.step <= step]
        if len(kept) <= self._in_view():
            return False
        self.pick(None)
        self.rows = kept
        self._show_newest()
        return True

    def pick(self, index: int | None) -> None:
        if index == self._index:
            return
        self._index = index
        if index is not None:
            self._bar.setValue(min(index, max(self._bar.value(), index + 1 - self._in_view())))
        self.setAccessibleDescription(whole_text(self.current.entry) if self.current else "")
        self.viewport().update()
        self.picked.emit()

    def line_rect(self, index: int) -> QRect:
        tall = _line_height()
        return QRect(0, (index - self._bar.value()) * tall + 1, self.viewport().width(), tall)

    def _in_view(self) -> int:
        return max(1, (self.viewport().height() - 1) // _line_height())

    def _fit_bar(self) -> None:
        self._stamps.most = self._in_view() + _SPARE_STAMPS
        self._bar.setPageStep(self._in_view())
        self._bar.setMaximum(max(0, len(self.rows) - self._in_view()))

    def _show_newest(self) -> None:
        self._fit_bar()
        self._bar.setValue(self._bar.maximum())
        self.viewport().update()

    def _read_earlier(self) -> int:
        """Returns how many rows came in above the others."""
        earlier = self._read(self.rows[0].id) if self._has_earlier else []
        self._has_earlier = len(earlier) == PAGE
        position = self._bar.sliderPosition()
        self.rows[:0] = earlier
        if self._index is not None:
            self._index += len(earlier)
        self._fit_bar()
        self._bar.setValue(position + len(earlier))
        return len(earlier)

    def _scrolled_by_hand(self) -> None:
        if self._has_earlier and self._bar.sliderPosition() < self._in_view() and not self._bar.isSliderDown():
            self._read_earlier()

    def _index_at(self, y: float) -> int | None:
        index = self._bar.value() + int(max(0, y - 1)) // _line_height()
        return index if index < len(self.rows) else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        following = self._bar.value() == self._bar.maximum()
        self._fit_bar()
        if following:
            self._show_newest()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._show_newest()
        super().changeEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(event.position().y())
        self._pressed = None if index is None else self.rows[index]
        self.pick(None if index == self._index else index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have scrolled another line under the mouse."""
        self.pick(next((index for index, row in enumerate(self.rows) if row is self._pressed), None))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, last = Qt.Key(event.key()), len(self.rows) - 1
        if self.rows and (key in _STEPS or key in _PAGES):
            step = _STEPS.get(key) or _PAGES[key] * self._in_view()
            index = min(last, self._bar.value() + self._in_view() - 1) if self._index is None else self._index + step
            if index < 0:
                index += self._read_earlier()
            self.pick(max(0, min(len(self.rows) - 1, index)))
        elif self.rows and key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            if key == Qt.Key.Key_Home:
                self._read_earlier()
            self.pick(0 if key == Qt.Key.Key_Home else last)
        elif self.current and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.activated.emit()
        elif self.current and key == Qt.Key.Key_Escape:
            self.pick(None)
        else:
            event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._index_at(event.y())) is not None:
            text = theme.tip(whole_text(self.rows[index].entry)[:2000])
            QToolTip.showText(event.globalPos(), text, self.viewport(), self.line_rect(index))
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, viewport, ratio = theme.colours(), self.viewport(), self.devicePixelRatioF()
        first, box = self._bar.value(), QRect(0, 0, viewport.width(), _line_height())
        look = (box.width(), theme.font().pointSizeF(), ratio, colours.dark)
        with QPainter(viewport) as painter:
            shown = self.rows[first : first + self._in_view() + 1]
            painter.fillRect(0, 0, box.width(), 1, colours.base)
            painter.fillRect(0, len(shown) * box.height() + 1, box.width(), viewport.height(), colours.base)
            if not self.rows:
                painter.setPen(colours.muted)
                painter.drawText(viewport.rect(), Qt.AlignmentFlag.AlignCenter, self.placeholder)
            for count, row in enumerate(shown):
                entry, chosen, top = row.entry, first + count == self._index, count * box.height() + 1
                if (stamp := self._stamps.get(key := (entry, chosen, look))) is None:
                    ground = colours.selection if chosen else colours.base
                    draw = partial(_draw_entry, box=box, entry=entry)
                    stamp = self._stamps.make(key, box.size(), ratio, ground, draw)
                painter.drawPixmap(0, top, stamp)
                if not count or self.rows[first + count - 1].entry.round != entry.round:
                    _draw_round(painter, box.translated(0, top), entry.round, ruled=count > 0)


def _line_height() -> int:
    return theme.em(1) + 2


def _draw_round(painter: QPainter, box: QRect, number: int, *, ruled: bool) -> None:
    if ruled:
        painter.fillRect(0, box.top(), box.width(), 1, theme.colours().line)
    title = "Before" if not number else f"Round {number}" if number < 100 else f"R {number}"
    gutter = (theme.GAP, box.top() + 1, theme.em(5), box.height())
    theme.letters(0.85, True).write(painter, gutter, title, theme.colours().muted)


def _ink(entry: Entry) -> QColor:
    colours = theme.colours()
    return colours.danger if entry.moment else colours.info if entry.kind == "note" else colours.text


def _draw_entry(painter: QPainter, box: QRect, entry: Entry) -> None:
    """What happened, then the dice, the HP and the working, each as far as there is room."""
    colours, turn = theme.colours(), entry.kind == "turn"
    x, right = theme.em(5 if turn else 5.8), box.width() - theme.GAP
    for text, ink, bold in (
        (sentence(entry), _ink(entry), turn or bool(entry.moment)),
        (roll_text(entry), colours.accent, False),
        (result_text(entry), colours.warning, True),
        (entry.working, colours.muted, False),
    ):
        if text and x < right - theme.em(2):
            x += theme.letters(1, bold).write(painter, (x, 0, right - x, box.height()), text, ink) + 10
