"""The one live widget on a page: a box that opens over a cell, with its hint or its complaint beneath."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPalette, QShortcut, QTextCursor
from PySide6.QtWidgets import QCompleter, QFrame, QPlainTextEdit, QWidget
from shiboken6 import isValid

from gmtracker.rules.value import Refusal
from gmtracker.ui import theme
from gmtracker.ui.boxes import LineBox, PageBox, is_undo_or_redo
from gmtracker.ui.sheet.cells import Field
from gmtracker.ui.sheet.subject import Subject

_KEY = Qt.Key
_AWAY = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class Note(QFrame):
    """A hint or a complaint, laid over the page beside what it is about."""

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._page = page
        self._label = theme.label(wrap=True)
        self._label.setParent(self)

    def text(self) -> str:
        return self._label.text()

    def say(self, text: str, tone: theme.Tone, under: QRect) -> None:
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Window, theme.colours().wash(tone))
        self.setPalette(palette)
        theme.styled(self._label, tone, scale=0.9).setText(text)
        pad, room = theme.GAP, self._page.width() - 2 * theme.MARGIN
        width = min(theme.metrics(0.9).horizontalAdvance(text) + 2, room - 2 * pad)
        self._label.setGeometry(pad, pad // 2, width, self._label.heightForWidth(width))
        width += 2 * pad
        left = max(theme.MARGIN, min(under.left(), theme.MARGIN + room - width))
        self.setGeometry(left, under.bottom() + 2, width, self._label.height() + pad)
        self.raise_()
        self.show()


class Editor(QObject):
    """An edit of one field of one subject. It lasts until it is saved or given up, whatever else happens."""

    ended = Signal(int)  # -1 or 1 to go on to the field before or after, or else 0
    complained = Signal()

    def __init__(self, page: QWidget, subject: Subject, title: str, field: Field, place: QRect) -> None:
        super().__init__(page)
        self.field = field
        self._before = page.window().focusWidget()  # which gets the keyboard back
        self.note = Note(page)
        self.box = PageBox(field.text, page) if field.lines else LineBox(field.text, page)
        self._page, self._subject, self._title = page, subject, title
        self._original = self.text
        self._refused = self._busy = False
        self._open = True
        self.box.setAccessibleName(f"{title} of {subject.name}")
        self.box.setAccessibleDescription(field.hint)
        if isinstance(self.box, QPlainTextEdit):
            self.box.moveCursor(QTextCursor.MoveOperation.End)
        else:
            self.box.selectAll()
            if field.words:
                completer = QCompleter(sorted(field.words()), self.box)
                completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
                completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
                self.box.setCompleter(completer)
        self._escape = QShortcut(QKeySequence(_KEY.Key_Escape), self.box)  # from anywhere, once it holds the sheet up
        self._escape.activated.connect(lambda: self._end(0))
        self.box.installEventFilter(self)
        self.place(place)
        self._hint()
        self.box.show()
        self.box.setFocus()

    @property
    def text(self) -> str:
        return self.box.toPlainText() if isinstance(self.box, QPlainTextEdit) else self.box.text()

    def insert(self, text: str) -> None:
        self.box.setFocus()
        (self.box.insertPlainText if isinstance(self.box, QPlainTextEdit) else self.box.insert)(text)

    def place(self, cell: QRect) -> None:
        roomy = self.field.again or not self.field.text.lstrip("+-").replace(".", "").isdigit()
        width = min(max(cell.width(), theme.em(13 if roomy else 3.4)), self._page.width() - 2 * theme.MARGIN)
        height = theme.em(12) if self.field.lines else theme.em(1.6)
        top = cell.top() if self.field.lines else cell.center().y() - height // 2 + 1
        self.box.setGeometry(min(cell.left(), self._page.width() - theme.MARGIN - width), max(top, 0), width, height)
        self.note.move(self.note.x(), self.box.geometry().bottom() + 2)

    def save(self) -> bool:
        """Whether the text is now on the sheet. If not, the complaint is beside it."""
        if self._busy:
            return False
        if self.text == self._original:
            return True
        self._busy = True
        try:
            self.field.save(self._subject, self.text if self.field.lines else self.text.strip())
        except Refusal as refusal:
            self._refused = True
            self._escape.setEnabled(not self.field.lines)
            self.note.say(str(refusal), "danger", self.box.geometry())
            self.box.setAccessibleDescription(str(refusal))
            self.complained.emit()
            return False
        finally:
            self._busy = False
        self._original = self.text
        return True

    def finish(self, step: int = 0) -> bool:
        if self._open and self.save():
            self._end(step)
        return not self._open

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._press(event)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # Ctrl+Enter saves paragraphs. On one line Enter does, so the chord is left to take a message's offer.
            if event.key() == _KEY.Key_Escape or (
                self.field.lines and event.key() in (_KEY.Key_Return, _KEY.Key_Enter)
            ):
                event.accept()
            elif self.text == self._original and is_undo_or_redo(event):
                self._end(0)  # nothing is typed, so the key is the window's
                return True
        elif isinstance(event, QFocusEvent) and event.lostFocus():
            # Later, since the focus may move while another step is still being announced.
            if event.reason() not in _AWAY:
                QTimer.singleShot(0, self, self.finish)
            elif self.field.lines:
                QTimer.singleShot(0, self, self.save)
        return False

    def _press(self, event: QKeyEvent) -> bool:
        key, control = event.key(), event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if key == _KEY.Key_Escape:
            # Paragraphs are too much to lose to a stray key, and undo can take them back.
            if self._refused or not self.field.lines or self.save():
                self._end(0)
        elif key in (_KEY.Key_Tab, _KEY.Key_Backtab):
            self.finish(1 if key == _KEY.Key_Tab else -1)
        elif key in (_KEY.Key_Return, _KEY.Key_Enter) and (control or not self.field.lines):
            if not (self.field.again and self.text.strip()):
                self.finish()
            elif self.save():
                self.box.clear()
                self._original = ""
                self._hint()
        else:
            return False
        return True

    def _hint(self) -> None:
        self._refused = False
        self._escape.setEnabled(False)
        self.note.say(f"{self._subject.name}: {self._title}. {self.field.hint}".strip(), "accent", self.box.geometry())

    def _end(self, step: int) -> None:
        self._open = False
        self.box.removeEventFilter(self)
        if self._page.window().focusWidget() is self.box:
            before = self._before
            (before if before and isValid(before) and before.isVisible() else self._page).setFocus()
        for widget in (self.box, self.note):
            widget.hide()
            widget.deleteLater()
        self.deleteLater()
        self.ended.emit(step)
