"""The small questions of preparing: a name, a side, a file."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QWidget

from gmtracker.encounter.state import SIDE_NAMES
from gmtracker.ui import theme
from gmtracker.ui.boxes import ChoiceBox
from gmtracker.ui.desk import Desk
from gmtracker.ui.popup import Form


def window_of(desk: Desk) -> QWidget | None:
    parent = desk.parent()
    return parent if isinstance(parent, QWidget) else None


def ask(
    parent: QWidget, desk: Desk, title: str, text: str, save: Callable[[str], object], known: Iterable[str] = ()
) -> None:
    """One line of text, in a form that blocks nothing. A refusal keeps the form open, with the reason."""
    box = QLineEdit(text)
    box.setAccessibleName(title)
    box.setMinimumWidth(theme.em(20))
    if names := list(known):
        completer = QCompleter(names, box)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        box.setCompleter(completer)
    form: Form = Form(parent, title, "Save", lambda: desk.attempt(lambda: save(box.text()), form.trouble.tell))
    form.fields.addRow(theme.label(title))
    form.fields.addRow(box)
    desk.reopened.connect(form.reject)  # what it names belongs to the campaign that was open
    form.show()
    box.selectAll()
    box.setFocus()


def side_box() -> QComboBox:
    box = ChoiceBox()
    box.setAccessibleName("Side")
    for side, name in reversed(SIDE_NAMES.items()):
        box.addItem(name, side)
    return box
