"""Small windows that come and go: popups, which close like menus, and forms, which block nothing."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QActionGroup, QCursor, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QLabel,
    QMenu,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gmtracker.ui import theme


class _SecondClick(QObject):
    """Swallows the rest of a double click, which would choose whatever has just appeared under the mouse."""

    def __init__(self, popup: QWidget) -> None:
        super().__init__(popup)
        self._place = QCursor.pos()
        popup.windowHandle().installEventFilter(self)
        QTimer.singleShot(QApplication.doubleClickInterval(), self, self.deleteLater)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or event.type() == QEvent.Type.MouseMove:
            return False
        moved = event.globalPosition().toPoint() - self._place
        return moved.manhattanLength() <= QApplication.styleHints().mouseDoubleClickDistance()


class Popup(QFrame):
    """Closes on Escape or a click elsewhere, and stays on the screen as it grows."""

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAccessibleName(name)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(*[theme.MARGIN] * 4)
        self.column.setSpacing(theme.GAP)

    def open_at(self, corner: QPoint) -> None:
        self.adjustSize()
        self._place(corner)
        self.show()
        if self.geometry().contains(QCursor.pos()):
            _SecondClick(self)

    def confirm(self) -> None:
        """What Enter does, unless it is on a button."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(button := self.focusWidget(), QAbstractButton) and not button.isCheckable():
            button.click()
        else:
            self.confirm()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isVisible():
            self._place(self.pos())

    def _place(self, corner: QPoint) -> None:
        room = (self.screen().virtualSiblingAt(corner) or self.screen()).availableGeometry()
        x = max(room.left(), min(corner.x(), room.right() - self.width()))
        y = max(room.top(), min(corner.y(), room.bottom() - self.height()))
        self.move(x, y)


class Form(QDialog):
    """Enter calls `carry_out`, and the form closes if that went through."""

    def __init__(self, parent: QWidget, title: str, verb: str, carry_out: Callable[[], bool]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.carry_out = carry_out
        self.fields = QFormLayout()
        self.trouble = Trouble()
        buttons = QDialogButtonBox()
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        self.go = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addLayout(self.fields)
        column.addWidget(self.trouble)
        column.addWidget(buttons)
        self.go.setDefault(True)

    def accept(self) -> None:
        if self.carry_out():
            super().accept()


class Trouble(QLabel):
    """A refusal beside its cause. It takes no room until there is one."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        theme.styled(self, "danger").hide()

    def tell(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


def flat_button(text: str, press: Callable[[], object]) -> QToolButton:
    """A click leaves the keyboard where it was."""
    button = QToolButton()
    button.setText(theme.literal(text))
    button.setAutoRaise(True)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: press())
    return button


def new_menu(parent: QWidget) -> QMenu:
    """For one showing."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    return menu


def add_item(
    menu: QMenu, title: str, choose: Callable[[], object], checked: bool | None = None, aside: str = "", tip: str = ""
) -> QAction:
    """`aside` goes in the second column, where a shortcut would."""
    text = with_mnemonic(menu, title) + f"\t{theme.literal(aside)}" * bool(aside)
    item = menu.addAction(text)
    item.triggered.connect(lambda: choose())
    if tip:
        item.setToolTip(theme.tip(tip))
    if checked is not None:
        item.setCheckable(True)
        item.setChecked(checked)
    return item


def make_exclusive(menu: QMenu) -> None:
    """Show the menu's ticks as a choice of one."""
    group = QActionGroup(menu)
    for item in menu.actions():
        if item.isCheckable():
            group.addAction(item)


def with_mnemonic(menu: QMenu, title: str) -> str:
    """The title, marked at a letter that no item of the menu has yet: an initial if it can be."""
    taken = "" if menu.isEmpty() else menu.property("mnemonics") or ""
    unsigned = re.sub(r"[+-]\d+", lambda number: " " * len(number[0]), title)  # or typing -2 would choose +2
    free = [at for at, letter in enumerate(unsigned) if letter.isalnum() and letter.lower() not in taken]
    at = min(free, key=lambda at: title[at - 1 : at].isalnum(), default=None)
    menu.setProperty("mnemonics", taken if at is None else taken + title[at].lower())
    return theme.literal(title) if at is None else f"{theme.literal(title[:at])}&{theme.literal(title[at:])}"
