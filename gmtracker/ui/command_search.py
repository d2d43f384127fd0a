"""Every command and quick-entry verb, to search, to run, and to give another key."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QKeySequenceEdit, QPushButton, QTreeWidget, QTreeWidgetItem

from gmtracker.ui import theme
from gmtracker.ui.chore import Chore
from gmtracker.ui.commands import COMMANDS, MENU_OF
from gmtracker.ui.finder import Finder
from gmtracker.ui.popup import Popup
lazy from gmtracker.ui.window import MainWindow

_COMMAND = Qt.ItemDataRole.UserRole
_HINT = "Enter runs it. F2 changes its key."
_ROWS_A_SLICE = 10


class CommandSearch(Popup):
    def __init__(self, main: MainWindow) -> None:
        super().__init__(main, "Commands and keys")
        self.main = main
        self._listing = Chore(self, main.desk)
        self.found = QTreeWidget()
        self.found.setAccessibleName("Commands")
        self.found.setFont(theme.font())  # unshaped, which is quicker, and none of it is the user's text
        self.found.setHeaderLabels(["Command", "Keys", "Menu", "What it does"])
        self.found.setRootIsDecorated(False)
        self.found.setUniformRowHeights(True)
        self.found.setAlternatingRowColors(True)
        for place, width in enumerate((17, 11.5, 6)):
            self.found.setColumnWidth(place, theme.em(width))
        self.found.setFixedSize(min(theme.em(58), main.width() - 40), min(theme.em(26), main.height() - 140))
        self.found.itemClicked.connect(self._back_to_search)
        self.found.itemDoubleClicked.connect(self.choose)
        self.search = Finder(self.found, "Find a command")
        self.search.textChanged.connect(self._fill)
        self.status = theme.label(_HINT, "muted")
        self.capture = QKeySequenceEdit()
        self.capture.setAccessibleName("The new key")
        self.capture.setMaximumSequenceLength(1)
        self.capture.hide()
        self.capture.keySequenceChanged.connect(self._captured)

        foot = QHBoxLayout()
        foot.addWidget(self.status, 1)
        foot.addWidget(self.capture)
        for title, press in (("Run", self.choose), ("Change key", self.ask_key), ("Usual key", self.restore_key)):
            button = QPushButton(title)
            button.clicked.connect(self._back_to_search)
            button.clicked.connect(press)
            foot.addWidget(button)
        self.column.addWidget(self.search)
        self.column.addWidget(self.found)
        self.column.addLayout(foot)
        self.search.setFocus()
        self._fill("")

    def choose(self) -> None:
        if item := self.found.currentItem():
            name, verb = item.data(0, _COMMAND), item.text(0).split()[0]
            self.close()
            if name:
                self.main.perform(name)
            else:
                self.main.entry.begin(f"{verb} ")

    def ask_key(self) -> None:
        if name := self._command():
            self.status.setText(f"Press the new key for “{COMMANDS[name].title}”, or Backspace for none.")
            self.capture.clear()
            self.capture.show()
            self.capture.setFocus()

    def restore_key(self) -> None:
        if name := self._command():
            self._rebind(name, COMMANDS[name].keys)

    def confirm(self) -> None:
        self.choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2:
            self.ask_key()
        else:
            super().keyPressEvent(event)

    def _command(self) -> str:
        item = self.found.currentItem()
        name: str = item.data(0, _COMMAND) if item else ""
        self.status.setText(_HINT if name else "Only a menu's command can have a key.")
        return name

    def _back_to_search(self) -> None:
        """Or the next command's name would be lost, and F2 would change this one's key again."""
        self.search.setFocus()
        self.search.selectAll()
        if self.capture.isVisible():
            self.capture.hide()
            self.status.setText(_HINT)

    def _captured(self) -> None:
        if self.capture.hasFocus() and (key := self.capture.keySequence().toString()):
            self._back_to_search()
            if (name := self._command()) and key != "Esc":
                self._rebind(name, () if key == "Backspace" else (key,))

    def _rebind(self, name: str, keys: tuple[str, ...]) -> None:
        def rebind() -> None:
            losers = ", ".join(f"“{COMMANDS[other].title}”" for other in self.main.keys.rebind(name, keys))
            self.status.setText(f"Changed, and taken from {losers}." if losers else "Changed.")

        self.main.desk.attempt(rebind, self.status.setText)
        for place in range(self.found.topLevelItemCount()):
            if (item := self.found.topLevelItem(place)) and (listed := item.data(0, _COMMAND)):
                item.setText(1, self.main.keys.shown(listed))

    def _fill(self, text: str) -> None:
        self._listing.start(self._list(text.casefold().split()))

    def _list(self, words: list[str]) -> Iterator[None]:
        """The best matches at once, and the rest in slices."""
        rows: Iterable[tuple[str, list[str]]] = self._rows()
        if words:
            rows = [row for row in rows if all(word in " ".join(row[1]).casefold() for word in words)]
            rows.sort(key=lambda row: [f" {word}" not in f" {row[1][0].casefold()}" for word in words])
        self.found.clear()
        self.status.setText(_HINT if rows else "No command has those words.")
        for count, (name, cells) in enumerate(rows, 1):
            item = QTreeWidgetItem(self.found, cells)
            item.setData(0, _COMMAND, name)
            for place in (0, 3):
                item.setToolTip(place, theme.tip(cells[place]))
            for place in (2, 3):
                item.setForeground(place, theme.colours().muted)
            if count == 1:
                item.setSizeHint(0, QSize(0, theme.em(1.45)))  # the others take their height from it
                self.found.setCurrentItem(item)
            if not count % _ROWS_A_SLICE:
                yield

    def _rows(self) -> Iterator[tuple[str, list[str]]]:
        for name, command in COMMANDS.items():
            yield name, [command.title, self.main.keys.shown(name), MENU_OF[name], command.help]
        for verb in self.main.desk.controller.verbs:
            yield "", [verb.usage, "", "Quick entry", verb.help]
