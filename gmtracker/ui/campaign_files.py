"""The campaign's file as the window deals with it: opening, copying, watching, and getting out of trouble."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from gmtracker.campaign import places
from gmtracker.controller import Controller
from gmtracker.encounter.language.verb import Reply
from gmtracker.rules.value import Refusal
from gmtracker.store.backups import Backup, backups_of, original_of, restore
from gmtracker.store.problems import FileProblem
from gmtracker.ui.desk import Desk, Offer
from gmtracker.ui.popup import add_item, with_mnemonic
lazy from gmtracker.ui.paths import ask_path, documents

POLL_MS = 500
FIRST_BACKUP_MS = 3_000
BACKUP_MS = 60_000
_KINDS = f"GM Tracker campaigns (*{places.SUFFIX});;All files (*)"


class CampaignFiles(QObject):
    leaving = Signal()  # the last chance to save what is being typed

    def __init__(self, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self.desk, self.window = desk, window
        self._trouble = self._backup_trouble = ""
        self._remembered: Path | None = None
        self._polling = QTimer(self, interval=POLL_MS)
        self._polling.timeout.connect(self.poll)
        self._polling.start()
        self._backing_up = QTimer(self, interval=FIRST_BACKUP_MS)
        self._backing_up.timeout.connect(self._back_up)
        self._backing_up.start()
        desk.unsaved.connect(self._offer_way_out)
        desk.changed.connect(self._remember)
        self._name_window()

    def stop(self) -> None:
        self._polling.stop()
        self._backing_up.stop()

    def new(self) -> None:
        self._ask("New campaign", self._create, "New campaign", replaces=False)

    def choose(self) -> None:
        ask_path(self.window, "Open a campaign", self._folder(), _KINDS, self.open)

    def save_copy(self) -> None:
        self._ask("Save a copy", self._save_copy, f"{self.desk.controller.name} copy")

    def carry_on(self) -> None:
        self._ask("Carry on in another file", self._carry_on, f"{self.desk.controller.name} continued")

    def open(self, path: Path, create: bool = False) -> None:
        self.leaving.emit()
        try:
            controller = Controller.open(path, create=create)
        except Refusal as refusal:
            self.could_not_open(path, str(refusal))
        else:
            self.desk.switch(controller)
            self._remember()

    def could_not_open(self, path: Path, why: str) -> None:
        offers = [
            Offer(f"Restore the backup of {_when(backup)}", partial(self._restore, backup, path))
            for backup in backups_of(path)[:1]
        ]
        self.desk.say(why, "danger", *offers, Offer("Open another…", self.choose))

    def recent(self, menu: QMenu) -> None:
        others = [path for path in places.recent() if path != self.desk.controller.path.absolute()]
        for path in others:
            add_item(menu, path.stem, partial(self.open, path), tip=str(path))
        if not others:
            menu.addAction("No others yet").setEnabled(False)

    def backups(self, menu: QMenu) -> None:
        self._list_backups(menu, self.desk.controller.path)

    def _list_backups(self, menu: QMenu, path: Path) -> None:
        if original := original_of(path):  # the first time that is picked may be the wrong one
            self._list_backups(menu.addMenu(with_mnemonic(menu, f"Backups of {original.stem}")), original)
        for backup in backups_of(path):
            add_item(menu, _when(backup), partial(self.desk.attempt, partial(self._restore, backup, path)))
        if menu.isEmpty():
            menu.addAction("None has been taken yet").setEnabled(False)

    def poll(self) -> None:
        """Show what another program has done to the campaign. The same trouble is told only once."""
        about = self._at_hand()
        try:
            self.desk.controller.refresh()
        except FileProblem as problem:
            if str(problem) != self._trouble:
                self._offer_way_out(str(problem))
        else:
            self._trouble = ""
        # A popup holds ids, or acts on the attacker or the waiting roll. Any of these may now be someone else's.
        while about != self._at_hand() and (popup := QApplication.activePopupWidget()):
            popup.close()

    def _at_hand(self) -> tuple[object, ...]:
        fight = self.desk.encounter
        return fight.id, self.desk.selected, fight.turn, fight.waiting

    def _offer_way_out(self, why: str) -> None:
        self._trouble = why
        self.desk.say(why, "danger", Offer("Carry on in another file…", self.carry_on))

    def _back_up(self) -> None:
        self._backing_up.setInterval(BACKUP_MS)
        controller = self.desk.controller
        # Backups are taken on a thread of their own, so this is how the last one went.
        if (problem := controller.backups.problem) and problem != self._backup_trouble:
            self.desk.say(f"No backup could be taken. {problem}", "warning", Offer("Save a copy…", self.save_copy))
        self._backup_trouble = problem
        controller.back_up()

    def _remember(self) -> None:
        """A campaign that only stands in for one that would not open becomes the last one once it is played in."""
        if (path := self.desk.controller.path) != self._remembered:
            self._remembered = path
            places.remember(path)
            self._name_window()

    def _name_window(self) -> None:
        self.window.setWindowTitle(f"{self.desk.controller.name} – GM Tracker")

    def _folder(self) -> Path:
        folder = self.desk.controller.path.parent
        return documents() if folder == places.home() else folder

    def _ask(self, title: str, use: Callable[[Path], None], name: str, replaces: bool = True) -> None:
        def attempt(path: Path) -> None:
            try:
                use(path)
            except Refusal as refusal:
                again = partial(self._ask, title, use, name, replaces)
                self.desk.say(str(refusal), "danger", Offer("Choose another place…", again))

        suggested = self._folder() / f"{name}{places.SUFFIX}"
        ask_path(self.window, title, suggested, _KINDS, attempt, saving=True, replaces=replaces)

    def _create(self, path: Path) -> None:
        if path.exists():
            raise Refusal(f"{path.name} is there already, and has been left as it is. Give the new one another name.")
        self.open(path, create=True)

    def _save_copy(self, path: Path) -> None:
        self.leaving.emit()
        self._tell(self.desk.controller.save_copy(path))

    def _carry_on(self, path: Path) -> None:
        self._tell(self.desk.controller.carry_on(path))

    def _tell(self, reply: Reply) -> None:
        self.desk.say(reply.text, "good" if reply.data["whole"] else "warning")

    def _restore(self, backup: Backup, campaign: Path) -> None:
        restored = restore(backup, campaign)
        self.open(restored)
        if self.desk.controller.path.name == restored.name:
            others = "its backups are still under File > Restore a backup"
            self.desk.say(f"Restored as {restored.name}. {campaign.name} is as it was, and {others}.", "good")


def _when(backup: Backup) -> str:
    return f"{backup.taken:%a %d %b %Y, %H:%M}"
