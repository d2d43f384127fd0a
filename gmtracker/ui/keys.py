"""Which keys run which command, and the GM's changes to that."""

import re
from collections.abc import Callable
from functools import cache, partial
from string import ascii_letters

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from gmtracker.rules.value import Refusal
from gmtracker.ui.commands import COMMANDS
from gmtracker.ui.settings import Settings

_CHORD = re.compile(r"(Ctrl|Alt|Meta)\+.|(Shift\+)?F\d")
_RESERVED = re.compile(
    r"\d|(Shift\+|Ctrl\+)?(Up|Down|Left|Right|Home|End|PgUp|PgDown|Tab|Backtab)|Return|Enter|Ctrl\+A"
    r"|Alt\+[FPGCVH]"  # these open the menus
)


@cache
def _native(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


@cache
def _portable(combination: int) -> str:
    return QKeySequence(combination & ~Qt.KeyboardModifier.KeypadModifier.value).toString()


class Keys(QObject):
    """A chord is a shortcut. A plain key is not, since a shortcut would take it from an open menu or a panel."""

    changed = Signal()

    def __init__(self, rows: QWidget, settings: Settings, run: Callable[[str], object]) -> None:
        super().__init__(rows)
        self.rows, self.settings, self.run = rows, settings, run
        self._shortcuts: list[QShortcut] = []
        self._plain: dict[str, str] = {}
        self._chords: dict[str, str] = {}
        self._bind()

    def of(self, name: str) -> tuple[str, ...]:
        """Those that the GM gave it, or else the usual ones that he has not given to another."""
        chosen = self.settings.keys
        if name in chosen or not chosen:
            return chosen.get(name, COMMANDS[name].keys)
        return tuple(key for key in COMMANDS[name].keys if not any(key in keys for keys in chosen.values()))

    def shown(self, name: str, most: int | None = None) -> str:
        return " or ".join(map(_native, self.of(name)[:most]))

    def hint(self, name: str) -> str:
        """To end a tooltip with: the command's keys in brackets, if it has any."""
        return f" ({keys})" if (keys := self.shown(name)) else ""

    def press(self, event: QKeyEvent, *, letters: bool) -> bool:
        """Takes a key that no widget wanted. Away from the list only Escape counts, and perhaps `letters`."""
        key = _portable(event.keyCombination().toCombined())
        # Signs such as + and / are typed with Shift on some keyboards, and with AltGr on others.
        name = self._plain.get(key) or self._plain.get(event.text().strip(ascii_letters))
        if name and (self.rows.hasFocus() or (letters and event.text().isalpha()) or key == "Esc"):
            if not (event.isAutoRepeat() and event.text()):  # a key held down must not skip a dozen turns
                self.run(name)
            return True
        if name := self._chords.get(key):  # a text box kept it from its shortcut, and then had no use for it
            self.run(name)
        return bool(name)

    def rebind(self, name: str, keys: tuple[str, ...]) -> list[str]:
        """Returns the commands that have lost a key to this one."""
        for key in keys:
            if _RESERVED.fullmatch(key) or (key == "Esc" and name != "list"):
                raise Refusal(f"{key} is needed for moving about and typing. Choose another key.")
        losers = [other for other in COMMANDS if other != name and set(keys) & set(self.of(other))]
        for other in filter(self.settings.keys.__contains__, losers):
            self.settings.keys[other] = tuple(key for key in self.of(other) if key not in keys)
        self.settings.keys[name] = keys
        if keys == COMMANDS[name].keys:
            del self.settings.keys[name]
        self.settings.save()
        self._bind()
        self.changed.emit()
        return losers

    def _bind(self) -> None:
        self._plain, self._chords = {}, {}
        for old in self._shortcuts:
            old.setEnabled(False)
            old.deleteLater()
        self._shortcuts = []
        for name, command in COMMANDS.items():
            for key in self.of(name):
                if _CHORD.match(key) and not command.on_list:
                    self._shortcuts.append(shortcut := QShortcut(self.rows))
                    self._chords[key] = name
                    shortcut.setKey(QKeySequence(key))
                    shortcut.activated.connect(partial(self.run, name))
                else:
                    self._plain[key] = name
