"""Editing the fencing module: its techniques, its other numbers and its styles."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from gmtracker.encounter.actions import SetRules
from gmtracker.rules import fencing, tuning
from gmtracker.rules.catalog import swashbuckling, techniques
from gmtracker.rules.ruleset import Ruleset
from gmtracker.rules.value import Refusal, slug
from gmtracker.ui import theme
from gmtracker.ui.boxes import ChoiceBox, TextBox
from gmtracker.ui.desk import Desk
from gmtracker.ui.popup import Trouble

ASSUMED = "† marks a number that we assumed, where our source has a gap."
_KEY = Qt.ItemDataRole.UserRole


class ValueTable(QTableWidget):
    """Names on the left, and values that can be typed over on the right."""

    edited = Signal(str, str)

    def __init__(self, name: str) -> None:
        super().__init__(0, 2)
        self.setAccessibleName(name)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.em(1.5))
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setEditTriggers(self.editTriggers() | QTableWidget.EditTrigger.SelectedClicked)
        self.itemChanged.connect(lambda item: self.edited.emit(item.data(_KEY), item.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        # Qt passes on the letter that opened a cell, and the window would run it as a command.
        if self.state() == QTableWidget.State.EditingState:
            event.accept()

    def fill(self, rows: Iterable[tuple[str, str, str, bool]]) -> None:
        """Each row is a key, its title, its value, and whether that is assumed. Cells are kept, as one may be open."""
        listed = list(rows)
        self.blockSignals(True)
        self.setRowCount(len(listed))
        for at, (key, title, value, assumed) in enumerate(listed):
            for column, text in enumerate((title + " †" * assumed, value)):
                if not (item := self.item(at, column)):
                    self.setItem(at, column, item := QTableWidgetItem())
                    if not column:
                        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                item.setText(text)
                item.setToolTip(theme.tip(text))
                item.setData(_KEY, key)
        self.blockSignals(False)


class Editor(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.trouble = Trouble()
        self.column = QVBoxLayout(self)

    def show_rules(self, rules: Ruleset) -> None:
        raise NotImplementedError

    def change(self, changed: Callable[[Ruleset], Ruleset]) -> bool:
        """A refused value gives way to the old one, with the cause beneath."""
        self.trouble.tell("")
        rules = self.desk.encounter.rules
        done = self.desk.attempt(lambda: self.desk.controller.do(SetRules(changed(rules))), self.trouble.tell)
        self.show_rules(self.desk.encounter.rules)
        return done


def _button(text: str, press: Callable[[], object]) -> QPushButton:
    button = QPushButton(text)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: press())
    return button


def _field(name: str, placeholder: str = "") -> QLineEdit:
    field = TextBox()
    field.setAccessibleName(name)
    field.setPlaceholderText(placeholder)
    return field


def _part_title(path: str) -> str:
    moments = {"declared": "when used", "triumph": "on a critical success", "fumble": "on a critical failure"}
    moment, _, field = path.rpartition(".")
    return field.replace("_", " ").capitalize() + (f", {moments.get(moment, f'on a {moment}')}" if moment else "")


class TechniqueEditor(Editor):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.which = ChoiceBox()
        self.which.setAccessibleName("Technique")
        self.which.setMaxVisibleItems(30)
        self.table = ValueTable("Parts of the technique")
        self.everything = QCheckBox("Show every part that a technique can have")
        self.new_name = _field("Name of a new technique", "Name of a new technique")
        top, foot = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.which, 1)
        top.addWidget(_button("Reset", self._reset))
        foot.addWidget(self.new_name, 1)
        foot.addWidget(_button("Add, like this one", self._add))
        self.column.addLayout(top)
        for widget in (self.table, self.trouble, self.everything, theme.label(ASSUMED, "muted", scale=0.85, wrap=True)):
            self.column.addWidget(widget)
        self.column.addLayout(foot)
        self.which.activated.connect(self._show_parts)
        self.everything.toggled.connect(self._show_parts)
        self.table.edited.connect(self._edit)
        self.new_name.returnPressed.connect(self._add)

    @property
    def key(self) -> str:
        return str(self.which.currentData())

    def show_rules(self, rules: Ruleset) -> None:
        key, own = self.key, {row.key for row in rules.techniques}
        self.which.clear()
        for row in {row.key: row for row in (*swashbuckling().techniques, *rules.techniques)}.values():
            self.which.addItem(f"{row.name} ({row.use}{', yours' * (row.key in own)})", row.key)
        self.which.setCurrentIndex(max(0, self.which.findData(key)))
        self._show_parts()

    def _show_parts(self) -> None:
        if row := techniques(self.desk.encounter.rules).get(self.key):
            shown = (part for part in tuning.parts(row) if self.everything.isChecked() or not part.unset)
            self.table.fill((part.path, _part_title(part.path), part.text, part.assumed) for part in shown)

    def _edit(self, path: str, text: str) -> None:
        self.change(lambda rules: tuning.with_field(rules, self.key, path, text))

    def _reset(self) -> None:
        self.change(lambda rules: tuning.without_changes(rules, self.key))

    def _add(self) -> None:
        name = self.new_name.text()
        if self.change(lambda rules: tuning.with_copy(rules, self.key, name)):
            self.new_name.clear()
            self.which.setCurrentIndex(self.which.findData(slug(name)))
            self._show_parts()


class NumberEditor(Editor):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.table = ValueTable("Numbers of the fencing rules")
        self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        self.table.setColumnWidth(1, theme.em(4))
        hint = theme.label(f"{ASSUMED} Empty a cell to have the shipped number back.", "muted", scale=0.85, wrap=True)
        for widget in (self.table, self.trouble, hint):
            self.column.addWidget(widget)
        self.table.edited.connect(lambda key, text: self.change(partial(_with_number, key, text)))

    def show_rules(self, rules: Ruleset) -> None:
        own = dict(rules.fencing_numbers)
        self.table.fill(
            (key, number.label, f"{fencing.number(rules, key):g}", number.assumed and key not in own)
            for key, number in swashbuckling().numbers.items()
        )


def _with_number(key: str, text: str, rules: Ruleset) -> Ruleset:
    if not text.strip():
        return tuning.without_changes(rules, key)
    try:
        return tuning.with_number(rules, key, float(text.replace(",", ".")))
    except ValueError:
        raise Refusal(f"{text[:40]!r} is not a number.") from None


class StyleEditor(Editor):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.which = ChoiceBox()
        self.which.setAccessibleName("Style")
        self.name = _field("Name")
        self.skills = _field("Skills", "Rapier, Cloak")
        self.moves = _field("Techniques", "Lunge, Riposte")
        form, buttons = QFormLayout(), QHBoxLayout()
        for widget in (self.which, self.name, self.skills, self.moves):
            form.addRow(widget.accessibleName(), widget)
        buttons.addWidget(_button("Save", self._save))
        buttons.addWidget(_button("Reset or remove", self._remove))
        self.column.addLayout(form)
        self.column.addLayout(buttons)
        self.column.addWidget(self.trouble)
        hint = "Saving under a new name adds a style. The contents of the four examples are assumed (†). "
        self.column.addWidget(
            theme.label(hint + "Give a style to someone on their sheet.", "muted", scale=0.85, wrap=True)
        )
        self.column.addStretch()
        self.which.activated.connect(self._show_style)
        for field in (self.name, self.skills, self.moves):
            field.returnPressed.connect(self._save)

    def show_rules(self, rules: Ruleset) -> None:
        chosen = self.name.text().strip()
        self.which.clear()
        self.which.addItems([style.name for style in fencing.styles(rules)])
        self.which.setCurrentText(chosen)
        if self.trouble.isHidden() and not any(field.isModified() for field in (self.name, self.skills, self.moves)):
            self._show_style()

    def _show_style(self) -> None:
        style = fencing.styles(self.desk.encounter.rules)[self.which.currentIndex()]
        for field, words in ((self.name, [style.name]), (self.skills, style.skills), (self.moves, style.techniques)):
            field.setText(", ".join(words))
            field.setCursorPosition(0)  # or a long line would show its end

    def _save(self) -> None:
        typed = self.name.text(), self.skills.text(), self.moves.text()
        if self.change(lambda rules: tuning.with_style(rules, *typed)):
            self._show_style()

    def _remove(self) -> None:
        if self.change(lambda rules: tuning.without_style(rules, self.which.currentText())):
            self._show_style()
