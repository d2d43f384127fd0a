"""The line above quick entry where the tracker speaks: refusals, answers, and what can be done about them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QPushButton, QWidget
lazy from PySide6.QtGui import QAccessible, QAccessibleEvent

from gmtracker.ui import icons, theme
from gmtracker.ui.desk import Desk, Notice, Offer
from gmtracker.ui.popup import flat_button

_MOST_LINES = 8
_MOST_LETTERS = 900


class NoticeBar(QWidget):
    """A notice stays until the next step, since what it offers was meant for the fight as it stood."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.notice: Notice | None = None
        self.buttons: list[QPushButton] = []
        self.text = theme.label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setMinimumWidth(1)  # or one long word, such as a path, would widen the window
        close = flat_button("", self.dismiss)
        close.setAccessibleName("Dismiss")
        icons.set_icon(close, "close", "muted")
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(theme.MARGIN + 4, 3, 4, 3)
        self.row.addWidget(self.text, 1)
        self.row.addWidget(close)
        self.hide()
        desk.noticed.connect(self.tell)
        desk.changed.connect(self.dismiss)
        desk.reopened.connect(self.dismiss)

    def tell(self, notice: Notice) -> None:
        self.notice = notice
        short = "\n".join(notice.text.splitlines()[:_MOST_LINES])[:_MOST_LETTERS]
        whole = short == notice.text.rstrip("\n")
        offers = notice.offers if whole else (*notice.offers, Offer("Show all", partial(self._show_all, notice.text)))
        self.text.setText(short if whole else f"{short} …")
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = [QPushButton(theme.literal(offer.label)) for offer in offers]
        for button, offer in zip(self.buttons, offers, strict=True):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _=False, offer=offer: self._take(offer))
            self.row.insertWidget(self.row.count() - 1, button)
        self.setAccessibleName(short)
        self.show()
        self.update()
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def take_first_offer(self) -> None:
        if self.notice and self.buttons:
            self.buttons[0].click()

    def dismiss(self) -> None:
        if self.notice:
            self.notice = None
            if self.isAncestorOf(self.window().focusWidget()):
                self.desk.show("list")
            self.hide()

    def _take(self, offer: Offer) -> None:
        self.dismiss()
        self.desk.attempt(offer.take)

    def _show_all(self, text: str) -> None:
        page = QPlainTextEdit(text, self)
        page.setWindowFlag(Qt.WindowType.Dialog)
        page.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        page.setWindowTitle("GM Tracker")
        page.setReadOnly(True)
        page.resize(theme.em(50), theme.em(32))
        page.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        tone = self.notice.tone if self.notice and self.notice.tone != "text" else "accent"
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().wash(tone))
            painter.fillRect(0, 0, 3, self.height(), theme.colours().tone(tone))
