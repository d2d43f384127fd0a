"""A whole sheet, edited in place: a combatant's, the library's or a pasted one."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QToolTip

from gmtracker.ui import theme
from gmtracker.ui.drops import DropTarget, Taking, is_picture
from gmtracker.ui.frames import own_viewport
from gmtracker.ui.maneuver_letters import give_letters
from gmtracker.ui.popup import add_item, make_exclusive, new_menu
from gmtracker.ui.sheet import portrait
from gmtracker.ui.sheet.armor import dr_title
from gmtracker.ui.sheet.block import Block, Frame
from gmtracker.ui.sheet.cells import Cell, Field, Menu, Option, Picker, Use
from gmtracker.ui.sheet.outline import BodyOutline
from gmtracker.ui.sheet.page import Page
from gmtracker.ui.sheet.sections import sections
from gmtracker.ui.sheet.subject import Subject
lazy from gmtracker.ui.sheet.editor import Editor, Note

PAUSE_MS = 40


class SheetView(DropTarget, QScrollArea):
    """While something is being typed the view stays with its subject, and turns to the next one afterwards."""

    turned = Signal()  # to another subject, or to none

    def __init__(self) -> None:
        super().__init__()
        own_viewport(self)
        self.subject: Subject | None = None
        self.editor: Editor | None = None
        self.page = Page()
        self.outline = BodyOutline(self.page)
        self.complaint: Note | None = None
        self._wanted: Subject | None = None
        self._edited = ""  # the name of the editor's cell
        self._frame: Frame | None = None
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMinimumWidth(theme.em(23))
        self.setWidget(self.page)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFocusProxy(self.page)
        self.setAcceptDrops(True)
        self.outline.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the rows beside it are the keyboard's way
        self.outline.picked.connect(self._edit_dr)
        self.page.used.connect(self._use_cell)
        self.page.missed.connect(self.finish_editing)
        self.page.typed.connect(self._type)
        self.page.cleared.connect(self._clear)
        self.page.asked.connect(self._offer_all)
        self.page.reached.connect(self._explain)

    def show_subject(self, subject: Subject | None) -> None:
        self._wanted = subject
        self._hush()
        self._refresh(hurried=not self.page.hasFocus())

    def refresh(self) -> None:
        self._refresh(hurried=False)

    def preparing(self, subject: Subject) -> Iterator[None]:
        """Lays a sheet out before it is wanted, a block at a time."""
        for _ in sections(self._framed(), subject) if self.isVisible() else ():
            yield

    def _refresh(self, *, hurried: bool) -> None:
        """In a hurry, what lies below the bottom of the view waits for the next pause."""
        if self.subject is not self._wanted and not self.editor:
            self.subject = self._wanted
            self.verticalScrollBar().setValue(0)
            self.turned.emit()
        elif not self._pause.isActive():
            hurried = False
        if not (self.editor or self.isVisible()):
            return
        blocks, room = [], self.verticalScrollBar().value() + self.viewport().height()
        self._pause.stop()
        for block in sections(self._framed(), self.subject) if self.subject else ():
            blocks.append(block)
            room -= block.height
            if hurried and room <= 0 and not self.editor:
                self._pause.start()
                break
        self._lay(blocks)

    def edit(self, name: str) -> None:
        """Open the editor of the cell of this name."""
        self.refresh()
        if cell := self.page.find_cell(name):
            self._use_cell(cell)

    def finish_editing(self) -> bool:
        """Save what is being typed. False if it was refused, in which case it is still there."""
        return self.editor is None or self.editor.finish()

    def _framed(self) -> Frame:
        if not self._frame:
            font, width = theme.font(), self.viewport().width()
            self._frame = Frame(width, theme.em(1), font.pointSizeF(), self.devicePixelRatioF(), theme.colours().dark)
        return self._frame

    def _lay(self, blocks: list[Block]) -> None:
        height, top = self.page.lay(blocks), 0
        for block in blocks:
            if figure := block.figure:
                x, y, wide, tall = figure.box
                self.outline.setGeometry(x, top + y, wide, tall)
                self.outline.set_body(figure.body, figure.labels, figure.crippled)
            top += block.height
        self.outline.setVisible(any(block.figure for block in blocks))
        if self.editor:
            if cell := self.page.find_cell(self._edited):
                self.editor.place(QRect(*cell.box))
            height = max(height, self.editor.note.geometry().bottom() + theme.MARGIN)
        least = self.page.height() if self._pause.isActive() else 0
        self.page.resize(self.viewport().width(), max(height, least, self.viewport().height()))
        self.page.setAccessibleName(f"Sheet of {self.subject.name}" if self.subject else "Sheet")

    def _use_cell(self, cell: Cell) -> None:
        if now := self._after_editing(cell):
            self._use(now, now.use)

    def _after_editing(self, cell: Cell) -> Cell | None:
        """A click ends an open edit first, and is then spent if that turns the page to someone else."""
        subject, editing = self.subject, self.editor is not None
        if not self.finish_editing() and self.editor:
            self.editor.box.setFocus()
        elif self.subject is subject and (now := self.page.find_cell(cell.name) if editing else cell):
            self.page.move_to(now)
            return now
        return None

    def _use(self, cell: Cell, use: Use | None) -> None:
        self._hush()
        if not (subject := self.subject) or use is None:
            return
        if isinstance(use, Field):
            self.editor, self._edited = Editor(self.page, subject, cell.name, use, QRect(*cell.box)), cell.name
            self.editor.ended.connect(self._edit_ended)
            self.editor.complained.connect(self._reveal_editor)
            self._reveal_editor()
        elif isinstance(use, Menu):
            self._offer(cell, use.options(subject))
        elif isinstance(use, Picker):
            use.make(self, subject).open_at(self._under(cell))
        else:
            subject.desk.attempt(lambda: use(subject), lambda text: self._complain(text, QRect(*cell.box)))
            self.refresh()

    def _type(self, cell: Cell, text: str) -> None:
        field = cell.typed or cell.use
        if isinstance(field, Field) and not self.editor:
            self._use(cell, field)
        if self.editor:
            self.editor.insert(text)

    def _clear(self, cell: Cell) -> None:
        if cell.clear and not self.editor:
            self._use(cell, cell.clear.use)

    def _offer_all(self, clicked: Cell) -> None:
        if (cell := self._after_editing(clicked)) and self.subject:
            first = (
                [Option("Edit" if isinstance(cell.use, Field) and cell.value else cell.name, cell.use)]
                if cell.use
                else []
            )
            more = cell.more.options(self.subject) if cell.more else ()
            self._offer(cell, [*first, *more, *filter(None, [cell.clear])])

    def _offer(self, cell: Cell, options: Sequence[Option]) -> None:
        menu, subject = new_menu(self), self.subject

        def choose(option: Option) -> None:
            # The turn can pass while a menu is open, when another window shares the campaign.
            if self.subject is subject:
                self._use(cell, option.use)

        for option in options:
            add_item(menu, option.label, partial(choose, option), option.checked)
        if sum(option.checked is not None for option in options) > 1:
            make_exclusive(menu)
        if cell.name == "Maneuver":
            give_letters(menu)
        if options:
            menu.popup(self._under(cell))

    def _under(self, cell: Cell) -> QPoint:
        return self.page.mapToGlobal(QRect(*cell.box).bottomLeft())

    def _edit_dr(self, location: str) -> None:
        self.edit(dr_title(location))
        self.outline.set_current(location if self._edited == dr_title(location) else "")

    def _edit_ended(self, step: int) -> None:
        self.editor, self._edited = None, ""
        self.outline.set_current("")
        staying = self.subject is self._wanted
        self.refresh()
        if step and staying and (cell := self.page.field_after(step)):
            self._use_cell(cell)

    def _reveal_editor(self) -> None:
        self.refresh()
        if self.editor:
            self._reveal(self.editor.box.geometry().united(self.editor.note.geometry()))

    def _reveal(self, rect: QRect) -> None:
        for y in (rect.bottom(), rect.top()):
            self.ensureVisible(0, y, 0, theme.em(1.5))

    def _explain(self, cell: Cell) -> None:
        """The keyboard's stand-in for pointing at a cell."""
        self._hush()
        rect = QRect(*cell.box)
        self._reveal(rect)
        tip = theme.tip(cell.tip if cell.tip != cell.value else "")
        QToolTip.showText(self._under(cell) - QPoint(0, theme.GAP), tip, self.page)

    def _complain(self, text: str, cause: QRect) -> None:
        self.complaint = self.complaint or Note(self.page)
        self.complaint.say(text, "danger", cause)
        self._reveal(self.complaint.geometry())

    def _hush(self) -> None:
        if self.complaint:
            self.complaint.hide()

    def taking(self, event: QDropEvent) -> Taking:
        offered = event.mimeData()
        if not (self.subject and is_picture(offered) and (cell := self.page.find_cell("Portrait"))):
            return None
        return partial(self._use, cell, lambda subject: subject.state(portrait=portrait.dropped_portrait(offered)))

    def showEvent(self, event: QShowEvent) -> None:
        self._restyle()

    def hideEvent(self, event: QHideEvent) -> None:
        QTimer.singleShot(0, self, self.finish_editing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._restyle()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in theme.RESTYLED:
            self._restyle()
        super().changeEvent(event)

    def _restyle(self) -> None:
        self._frame = None
        self.refresh()
