"""Menus, made from the command table each time that they open, so that they cost nothing until then."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmtracker.ui import theme
from gmtracker.ui.commands import GROUPS, MENUS, ROW_MENU, Command
from gmtracker.ui.popup import add_item, with_mnemonic
lazy from gmtracker.ui.window import MainWindow

_MNEMONICS = {"Fight": "Fi&ght"}


def add_menus(window: MainWindow) -> None:
    for title in MENUS:
        menu = window.menuBar().addMenu(_MNEMONICS.get(title, f"&{title}"))
        menu.addAction(title)  # macOS leaves out a menu that is empty
        menu.aboutToShow.connect(partial(fill, window, menu, title))


def fill(window: MainWindow, menu: QMenu, title: str) -> None:
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    usable = title != ROW_MENU or bool(window.desk.selected)
    for group in GROUPS:
        if group.menu == title:
            if not group.title:
                menu.addSeparator()
            part = menu.addMenu(with_mnemonic(menu, group.title)) if group.title else menu
            for command in group.commands:
                _add(window, part, command, usable)


def _add(window: MainWindow, menu: QMenu, command: Command, usable: bool) -> None:
    menu.setToolTipsVisible(True)
    controller = window.desk.controller
    step = {"undo": controller.undo_label, "redo": controller.redo_label}.get(command.name)
    title = f"{command.title}: {theme.elided(step, 16)}" if step else command.title
    if command.choices:
        choices = menu.addMenu(with_mnemonic(menu, title))
        choices.setToolTipsVisible(True)
        item = choices.menuAction()
        if usable:
            command.choices(window, choices)
    else:
        checked = command.checked(window) if command.checked else None
        item = add_item(menu, title, partial(window.perform, command.name), checked)
    item.setText(f"{item.text()}\t{window.keys.shown(command.name, 1)}")
    item.setToolTip(theme.tip(command.help))
    item.setEnabled(usable and step != "")
