"""The library: find a creature or a group by typing, and add it to the encounter."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QDropEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QStackedLayout,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gmtracker.campaign import places
from gmtracker.campaign.library import sheet_to_keep
from gmtracker.campaign.search import split_copies
from gmtracker.controller import Change
from gmtracker.encounter.language.verb import Reply
from gmtracker.encounter.state import MAX_COPIES
from gmtracker.rules.sheet import Sheet
from gmtracker.store.records import Creature, Group
from gmtracker.ui import theme
from gmtracker.ui.boxes import spin_box
from gmtracker.ui.chore import Chore
from gmtracker.ui.desk import Desk
from gmtracker.ui.drops import DropTarget, Taking, is_picture, local_files, lone_file
from gmtracker.ui.finder import Finder
from gmtracker.ui.popup import Trouble, add_item, flat_button, new_menu
from gmtracker.ui.prepare.asking import ask, side_box
from gmtracker.ui.prepare.rows import ENTER, Command, Line, Rows, icon_button
from gmtracker.ui.prepare.shelves import ShelfBox
from gmtracker.ui.sheet.entries import several
lazy from gmtracker.ui.paths import ask_path, documents
lazy from gmtracker.ui.prepare import imports
lazy from gmtracker.ui.prepare.creature import CreatureEditor

_SETTLE_MS = 20


def _describe(item: Creature | Group) -> Line:
    if isinstance(item, Group):
        members = (f"{slot.name} ×{slot.copies}" if slot.copies > 1 else slot.name for slot in item.slots)
        return Line(", ".join(members), f"group of {sum(slot.copies for slot in item.slots)}", "accent", strong=True)
    parts = (item.folder, " ".join(f"#{tag}" for tag in item.tags), ", ".join(item.traits[:12]))
    return Line("  ·  ".join(filter(None, parts)), f"SM {item.sm:+d}   HP {item.hp}".replace("+0", "0"))


class LibraryPanel(DropTarget, QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._listed: tuple[object, ...] = ()
        self._unsought = False  # the search changed while the panel was out of sight
        self._usual_copies = 1  # in the box itself, which a typed x6 outranks only while it is there
        self._preparing = Chore(self, desk)
        self.editor: CreatureEditor | None = None
        self.rows: Rows[Creature | Group] = Rows("Creatures and groups", _describe, "")
        self.search = Finder(self.rows, "Name, trait or sm>1, then x6 for six", Qt.Key.Key_F2)
        self.search.setClearButtonEnabled(True)
        self.shelf = ShelfBox()
        self.side = side_box()
        self.copies = spin_box("Copies", 1, MAX_COPIES, 1)
        self.copies.setPrefix("× ")
        self.colours, self.reserve, self.hidden = (QCheckBox(text) for text in ("Colour tags", "In reserve", "Hidden"))
        self.colours.setToolTip("Give each copy the next colour, to match the miniatures")
        self.reserve.setToolTip("Listed, but they take no turns until you bring them in")
        self.hidden.setToolTip("The players' screen shows no trace of them")
        self.go = QPushButton("Add to the encounter")
        self.trouble = Trouble()
        self.count = theme.label("", "muted", scale=0.85)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._browser())
        self.setFocusProxy(self.search)
        self.setAcceptDrops(True)
        self.setAccessibleName("Library")
        self.search.textChanged.connect(self._typed)
        self.search.returnPressed.connect(self._add_and_leave)
        self.shelf.currentIndexChanged.connect(self._find)
        self.copies.valueChanged.connect(self._keep_copies)
        self.go.clicked.connect(self.add)
        desk.changed.connect(self._changed)
        desk.reopened.connect(self._reopened)

    def _browser(self) -> QWidget:
        more = flat_button("More", lambda: None)
        menu = new_menu(more)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        menu.aboutToShow.connect(partial(self._fill_more, menu))
        more.setMenu(menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        tools = self.rows.offer(
            Command("Add to the encounter", self.add, ENTER),
            Command("Edit", self._edit, Qt.Key.Key_F2, "edit"),
            Command("Duplicate", self._duplicate),
            Command("Move to a folder…", self._move),
            Command("Tags…", self._tag),
            Command("Delete", self._delete, Qt.Key.Key_Delete, "remove"),
        )
        tools.insertWidget(0, icon_button("New", "add", self.new_creature))
        tools.insertWidget(tools.count() - 1, more)
        tools.addWidget(self.count)
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(*[theme.MARGIN] * 4)
        column.addLayout(_row((self.search, 1), (self.shelf, 0)))
        column.addWidget(self.trouble)
        column.addWidget(self.rows, 1)
        column.addLayout(_row((self.colours, 0), (self.reserve, 0), (self.hidden, 1)))
        column.addLayout(_row((self.side, 0), (self.copies, 0), (self.go, 1)))
        column.addLayout(tools)
        return page

    def _fill_more(self, menu: QMenu) -> None:
        menu.clear()
        for title, act in (
            ("Import a folder…", lambda: imports.choose_folder(self._desk)),
            ("Import files…", lambda: imports.choose_files(self._desk, imports.stock_library)),
            ("Type or paste a stat block…", lambda: imports.paste(self._desk, "")),
            ("Take the library of another campaign…", self.take_from_campaign),
            ("Save the selected combatants here", self.save_selected),
            ("Save the selected combatants as a group…", self.save_group),
            ("Export this list as a CSV roster…", self.export_roster),
        ):
            add_item(menu, title, act)

    def focus_search(self) -> None:
        """In the whole library, since a name is typed without a look at the folder that was left chosen."""
        if self._browse():
            self.shelf.setCurrentIndex(0)
            self.search.setFocus()
            self.search.selectAll()

    def finish_editing(self) -> bool:
        return self.editor is None or self.editor.view.finish_editing()

    def add(self) -> bool:
        """The chosen creatures and groups, with the options under the list."""
        controller, (query, typed) = self._desk.controller, split_copies(self.search.text())
        copies = self.copies.value() if typed in range(1, MAX_COPIES + 1) else typed
        how = {name: getattr(self, name).isChecked() for name in ("colours", "reserve", "hidden")}
        if not (chosen := self.rows.chosen):
            where = f"“{self.shelf.currentText().strip()}”" if self.shelf.chosen[0] else "the library"
            self.trouble.tell(f"Nothing in {where} matches “{query}”." if self.search.text() else "Choose a creature.")
            return False
        if copies != 1 and any(isinstance(item, Group) for item in chosen):
            self.trouble.tell("A group is added whole, once at a time.")
            return False
        self.trouble.tell("")
        add = partial(controller.library.add_to_fight, chosen, copies, self.side.currentData(), **how)
        return self._desk.attempt(add, self.trouble.tell)  # the list and the log show it, so there is no message

    def new_creature(self) -> None:
        self._make(Sheet("New creature"))

    def save_selected(self) -> None:
        combatants = self._desk.encounter.combatants
        sheets = [sheet_to_keep(combatants[who]) for who in self._desk.selected]
        self._attempt(lambda: self._desk.controller.library.save(sheets))

    def save_group(self) -> None:
        desk, chosen, encounter = self._desk, self._desk.selected, self._desk.encounter.id

        def save(name: str) -> None:
            desk.say(desk.controller.groups.save(name, chosen if desk.encounter.id == encounter else ()).text)

        if chosen:
            ask(self, desk, "Name of the group", "", save)
        else:
            desk.say("Select the combatants who make up the group first.", "warning")

    def take_from_campaign(self) -> None:
        kinds, start = f"Campaigns (*{places.SUFFIX});;All files (*)", self._desk.controller.path.parent
        ask_path(self, "Take the library of another campaign", start, kinds, self._take_from)

    def export_roster(self) -> None:
        """The creatures that the search and the folder leave in the list."""

        def export(path: Path) -> None:
            self._refresh()
            ids = [item.id for item in self.rows.items if isinstance(item, Creature)]
            self._attempt(lambda: self._desk.controller.library.export(path, ids))

        ask_path(self, "Export a CSV roster", documents() / "library.csv", "CSV roster (*.csv)", export, saving=True)

    def showEvent(self, event: QShowEvent) -> None:
        if self._listed:
            self._refresh()
            if self._unsought:
                self._find()
        else:
            self._preparing.start(self._list_for_the_first_time(), _SETTLE_MS)

    def _list_for_the_first_time(self) -> Iterator[None]:
        yield from self._desk.controller.library.loading()
        self._desk.controller.library.all()
        yield
        self._refresh()

    def taking(self, event: QDropEvent) -> Taking:
        if campaign := lone_file(event.mimeData(), places.SUFFIX):
            return partial(self._take_from, campaign)
        paths = [] if is_picture(event.mimeData()) else local_files(event.mimeData())
        return partial(imports.stock_library, self._desk, paths) if paths else None

    def _take_from(self, campaign: Path) -> None:
        self._attempt(lambda: self._desk.controller.library.take_from(campaign))

    def _attempt(self, work: Callable[[], Reply]) -> bool:
        self.trouble.tell("")
        complain = self.trouble.tell if self.rows.isVisible() else None
        return self._desk.attempt(lambda: self._desk.say(work().text), complain)

    def _add_and_leave(self) -> None:
        if self.add():
            self._desk.show("list")
            self.search.clear()

    def _keep_copies(self, copies: int) -> None:
        self._usual_copies = copies

    def _typed(self) -> None:
        with QSignalBlocker(self.copies):
            self.copies.setValue(split_copies(self.search.text(), self._usual_copies)[1])
        self._find()

    def _find(self) -> None:
        self.trouble.tell("")
        self._unsought = not self.isVisible()
        if not self._unsought:
            self._list(afresh=True)

    def _list(self, *, afresh: bool) -> None:
        controller, query = self._desk.controller, split_copies(self.search.text())[0]
        kind, name = self.shelf.chosen
        narrowed = {kind: name} if name else {}
        creatures = [] if kind == "groups" else controller.library.search(query, **narrowed)
        words = query.casefold().split()
        groups = [g for g in controller.groups.all() if not name and all(word in g.name.casefold() for word in words)]
        self.rows.empty = (
            "Nothing matches. Try fewer words, or another folder."
            if query or kind
            else "The library is empty. Drop files or a folder here, or make a new creature."
        )
        self.rows.fill([*creatures, *groups] if query else [*groups, *creatures], afresh=afresh)
        self.count.setText(f"{len(creatures):,} of {len(controller.library.all()):,}")

    def _changed(self, change: Change) -> None:
        if self.editor and (change.campaign or change.after.rules is not change.before.rules):
            self.editor.refresh()
        if change.campaign and self.isVisible():
            self._refresh()

    def _reopened(self) -> None:
        self._listed = ()
        if self.editor:
            self.editor.refresh()
        self.search.clear()
        self._refresh()

    def _refresh(self) -> None:
        library, groups = self._desk.controller.library, self._desk.controller.groups.all()
        if (library.all(), groups) == self._listed:
            return
        self._listed = (library.all(), groups)
        self.shelf.offer(library.folders(), library.tags(), groups=bool(groups))
        self._list(afresh=False)
        self._preparing.start(library.indexing(), _SETTLE_MS)

    def _creatures(self) -> list[Creature]:
        return [item for item in self.rows.chosen if isinstance(item, Creature)]

    def _edit(self) -> None:
        item, desk = self.rows.chosen[0], self._desk
        if isinstance(item, Group):
            ask(self, desk, "Name of the group", item.name, lambda name: desk.controller.groups.rename(item.id, name))
        else:
            self._open(item)

    def _open(self, creature: Creature) -> CreatureEditor:
        if not self.editor:
            self.editor = CreatureEditor(self._desk)
            self.editor.left.connect(self._back)
            self._stack.addWidget(self.editor)
        self._stack.setCurrentWidget(self.editor)
        self.setFocusProxy(self.editor.view)
        self.editor.open(creature)
        return self.editor

    def _browse(self) -> bool:
        if finished := self.finish_editing():
            self._stack.setCurrentIndex(0)
            self.setFocusProxy(self.search)
        return finished

    def _back(self) -> None:
        if self._browse() and self.isVisible():
            self.rows.setFocus()

    def _duplicate(self) -> None:
        for creature in self._creatures()[:1]:
            self._make(self._desk.controller.library.sheet(creature.id), creature.folder, creature.tags)

    def _make(self, sheet: Sheet, folder: str = "", tags: tuple[str, ...] = ()) -> None:
        """The library keeps one of each sheet, so the new one takes a name that no other has."""
        library = self._desk.controller.library
        taken = {creature.name for creature in library.all()}
        names = (sheet.name if number == 1 else f"{sheet.name[:190]} ({number})" for number in count(1))
        name = next(name for name in names if name not in taken)
        if self._attempt(lambda: library.save([sheet.stating(name=name)], folder, tags)):
            for creature in [creature for creature in library.all() if creature.name == name]:
                self.rows.choose(creature.__eq__)
                self._open(creature).rename()

    def _move(self) -> None:
        if creatures := self._creatures():
            library, ids = self._desk.controller.library, [creature.id for creature in creatures]
            title = "Folder, such as Monsters/Undead"
            ask(self, self._desk, title, creatures[0].folder, lambda text: library.move(ids, text), library.folders())

    def _tag(self) -> None:
        if creatures := self._creatures():
            library, ids = self._desk.controller.library, [creature.id for creature in creatures]
            tags = ", ".join(dict.fromkeys(tag for creature in creatures for tag in creature.tags))
            title = "Tags, set apart by commas"
            ask(self, self._desk, title, tags, lambda text: library.tag(ids, several(text)), library.tags())

    def _delete(self) -> None:
        controller, ids = self._desk.controller, [creature.id for creature in self._creatures()]
        steps = [partial(controller.groups.remove, item.id) for item in self.rows.chosen if isinstance(item, Group)]
        if ids:
            steps.append(partial(controller.library.remove, ids))
        self._attempt(lambda: Reply(" ".join(step().text for step in steps), {}))


def _row(*widgets: tuple[QWidget, int]) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget, stretch in widgets:
        row.addWidget(widget, stretch)
    return row
