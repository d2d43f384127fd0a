"""The main window: where the panels go, and the commands that concern it as a whole."""

from functools import partial

from PySide6.QtCore import QByteArray, QPoint, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QCursor, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from gmtracker.ui import menus, theme
from gmtracker.ui.campaign_files import CampaignFiles
from gmtracker.ui.commands import COMMANDS, MENU_OF, ROW_MENU
from gmtracker.ui.desk import Desk
from gmtracker.ui.drops import DropTarget, Taking
from gmtracker.ui.entry import QuickEntry
from gmtracker.ui.exchange.panel import ExchangePanel
from gmtracker.ui.frames import Divided, stacked
from gmtracker.ui.initiative.columns import COLUMNS, USUAL_COLUMNS
from gmtracker.ui.initiative.rows import Rows
from gmtracker.ui.initiative.view import InitiativeList
from gmtracker.ui.intake import Intake
from gmtracker.ui.keys import Keys
from gmtracker.ui.look import Look
from gmtracker.ui.notices import NoticeBar
from gmtracker.ui.popup import add_item, make_exclusive, new_menu
from gmtracker.ui.settings import Scheme, Settings
from gmtracker.ui.story.log import LogPanel
from gmtracker.ui.tabs import NAMES, SideTabs
from gmtracker.ui.top_bar import TopBar
lazy from gmtracker.ui.about import AboutBox, application_icon
lazy from gmtracker.ui.command_search import CommandSearch
lazy from gmtracker.ui.dice_roller import DiceRoller
lazy from gmtracker.ui.export_form import ExportForm
lazy from gmtracker.ui.initiative.finish import FinishForm
lazy from gmtracker.ui.story.players import PlayersScreen

ROWS_IN_VIEW = 12
NARROW = 60  # em: below this the side panel is out of the way
_SCHEMES: dict[Scheme, str] = {"system": "As the system is", "light": "Light", "dark": "Dark"}


class MainWindow(DropTarget, QMainWindow):
    # What the command table reaches for.
    desk: Desk
    look: Look
    files: CampaignFiles
    intake: Intake
    rows: Rows
    bar: TopBar
    exchange: ExchangePanel
    log: LogPanel
    notices: NoticeBar
    entry: QuickEntry
    tabs: SideTabs

    def __init__(self, desk: Desk, settings: Settings) -> None:
        self.look = Look(settings)
        super().__init__()
        desk.setParent(self)
        self.look.setParent(self)
        self.desk, self.settings = desk, settings
        self._gave_way = False
        self.players: PlayersScreen | None = None
        self.files = CampaignFiles(desk, self)
        self.intake = Intake(desk, self.files.open)

        self.initiative = InitiativeList(desk, USUAL_COLUMNS if settings.columns is None else settings.columns)
        self.rows = Rows(self.initiative)
        self.keys = Keys(self.initiative, settings, self.perform)
        self.bar = TopBar(desk, self.keys, self.perform)
        self.exchange = ExchangePanel(desk, self.keys)
        self.log = LogPanel(desk)
        self.notices = NoticeBar(desk)
        self.entry = QuickEntry(desk, self.keys, settings.history)
        self.tabs = SideTabs(desk)

        foot = stacked(self.log, self.notices, self.entry.with_preview(), growing=self.log)
        self.down = Divided(Qt.Orientation.Vertical, (self.initiative, 1), (self.exchange, 0), (foot, 1))
        self.across = Divided(Qt.Orientation.Horizontal, (self.down, 1), (self.tabs, 1))
        self.setCentralWidget(stacked(self.bar, self.across, growing=self.across))
        self.setAcceptDrops(True)
        menus.add_menus(self)
        self._restore_layout()
        self.initiative.setFocus()

        self.initiative.typed.connect(self.entry.begin)
        self.initiative.keyboard_moved.connect(self.entry.rehint)
        self.initiative.customContextMenuRequested.connect(self._row_menu)
        self.initiative.horizontalHeader().customContextMenuRequested.connect(lambda: self.perform("columns"))
        self.files.leaving.connect(self.tabs.finish_editing)
        desk.wanted.connect(self._bring_forward)
        QTimer.singleShot(0, self, self.initiative.show_acting)
        QTimer.singleShot(200, self, self.initiative.look_ahead)
        QTimer.singleShot(200, self, self._set_icon)

    def perform(self, name: str) -> None:
        """Every key, menu item and button of the command table ends here."""
        command = COMMANDS[name]
        on_rows = MENU_OF[name] == ROW_MENU
        if on_rows and not self.desk.selected:
            self.desk.say("Select a combatant first: click a row, or use the arrow keys.")
        elif command.run:
            command.run(self)
        elif command.choices:
            menu = new_menu(self)
            command.choices(self, menu)
            menu.popup(self.initiative.anchor(name) if on_rows else self._corner(name))

    def back(self) -> None:
        if self.notices.notice:
            self.notices.dismiss()
        elif self.initiative.hasFocus():
            self.desk.select(())
        self.desk.show("list")

    def _corner(self, name: str) -> QPoint:
        if button := self.bar.buttons.get(name):
            return button.mapToGlobal(button.rect().bottomLeft())
        return QCursor.pos() if self.underMouse() else self.initiative.mapToGlobal(QPoint(0, 0))

    def _row_menu(self, point: QPoint) -> None:
        menu = new_menu(self)
        menus.fill(self, menu, ROW_MENU if self.desk.selected else "Prepare")
        menu.popup(self.initiative.viewport().mapToGlobal(point))

    def _bring_forward(self, name: str) -> None:
        fixed = {"list": self.initiative, "entry": self.entry, "exchange": self.exchange, "log": self.log}
        if name == "list":
            self.tabs.end_visit()
        elif name == "entry":
            self.entry.selectAll()
        (fixed[name] if name in fixed else self.tabs.visit(name)).setFocus(Qt.FocusReason.ShortcutFocusReason)

    # What opens from a command is imported then, to keep it off the way to the first screen.

    def export(self) -> None:
        self.tabs.finish_editing()
        ExportForm(self, self.desk, self.settings).show()

    def finish(self) -> None:
        FinishForm(self, self.desk).show()

    def roll_dice(self) -> None:
        DiceRoller(self, self.desk).open_at(self._corner("dice"))

    def search_commands(self) -> None:
        search = CommandSearch(self)
        search.open_at(self.mapToGlobal(QPoint((self.width() - search.sizeHint().width()) // 2, self.bar.height() * 2)))

    def about(self) -> None:
        AboutBox(self, str(self.desk.controller.path)).show()

    def _set_icon(self) -> None:
        QApplication.setWindowIcon(application_icon())

    def toggle_players(self) -> None:
        if not self.players:
            self.players = PlayersScreen(self.desk)
            self.players.took_over.connect(self._keep_keyboard)
        self.players.setVisible(not self.players.isVisible())

    def _keep_keyboard(self) -> None:
        """Unless they share a monitor, where this window would then cover the players' screen."""
        if self.players and self.players.screen() is not self.screen():
            self.activateWindow()

    def sample(self, name: str) -> None:
        self.desk.attempt(partial(self.desk.controller.encounters.sample, name))

    def columns(self, menu: QMenu) -> None:
        shown = set(self.initiative.table.places)
        for column in COLUMNS[1:]:
            add_item(menu, column.title, partial(self._set_columns, *shown ^ {column.key}), column.key in shown)
        menu.addSeparator()
        add_item(menu, "The usual columns", partial(self._set_columns, *USUAL_COLUMNS))

    def _set_columns(self, *keys: str) -> None:
        self.settings.columns = tuple(sorted(keys))
        self.settings.save()
        self.initiative.table.set_columns(keys)

    def schemes(self, menu: QMenu) -> None:
        for scheme, title in _SCHEMES.items():
            add_item(menu, title, partial(self.look.set_scheme, scheme), scheme == self.settings.scheme)
        make_exclusive(menu)

    def usual_layout(self) -> None:
        self._divide()
        self.tabs.set_shown(self.width() >= theme.em(NARROW))

    def _divide(self) -> None:
        side, exchange = min(theme.em(30), self.width() // 3), self.exchange.sizeHint().height()
        height = self.height() - self.menuBar().sizeHint().height() - self.bar.sizeHint().height() - 2 - exchange
        rows = max(self.initiative.height_for(ROWS_IN_VIEW), height * 3 // 5)
        self.across.setSizes([self.width() - side - 1, side])
        self.down.setSizes([rows, exchange, max(theme.em(9), height - rows)])

    def _restore_layout(self) -> None:
        saved = {name: QByteArray(state) for name, state in self.settings.layout.items()}
        if not self.restoreGeometry(saved.get("window", QByteArray())):
            room = self.screen().availableSize()
            self.resize(min(room.width(), theme.em(108)), min(room.height() - theme.em(2), theme.em(64)))
            self.usual_layout()
            return
        self._divide()
        for name, splitter in (("across", self.across), ("down", self.down)):
            splitter.restoreState(saved.get(name, QByteArray()))
        if self.settings.tab in NAMES:
            self.tabs.open(self.settings.tab)
        else:
            self.tabs.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The side panel gives way as the window is made narrow, and comes back if that is why it went."""
        narrow, was_narrow = (size.width() < theme.em(NARROW) for size in (event.size(), event.oldSize()))
        if event.oldSize().isValid() and narrow != was_narrow and (narrow or self._gave_way):
            self._gave_way = narrow and not self.tabs.isHidden()
            self.tabs.set_shown(not narrow)
        super().resizeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.tabs.finish_editing()
        self.files.stop()
        states = {"window": self.saveGeometry(), "across": self.across.saveState(), "down": self.down.saveState()}
        self.settings.layout = {name: bytes(state.data()) for name, state in states.items()}
        self.settings.tab = "" if self.tabs.isHidden() else NAMES[self.tabs.currentIndex()]
        self.settings.save()
        if self.players:
            self.players.close()
        super().closeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # In the side panel, letters are a name that has missed its box.
        if self.keys.press(event, letters=not self.tabs.isAncestorOf(self.focusWidget())):
            return
        # The players' screen opens without taking the keyboard, so its one key is heard here too.
        if event.key() == Qt.Key.Key_F11 and self.players and self.players.isVisible():
            self.players.toggle_full_screen()
        else:
            super().keyPressEvent(event)

    def taking(self, event: QDropEvent) -> Taking:
        offered = event.mimeData()
        if event.source() is not None or not (offered.hasUrls() or offered.hasText() or offered.hasImage()):
            return None
        point = self.initiative.viewport().mapFrom(self, event.position().toPoint())
        return partial(self.intake.take, offered, self.initiative.combatant_at(point))
