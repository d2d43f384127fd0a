"""The choice of which part of the library to list."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker

from gmtracker.ui import theme
from gmtracker.ui.boxes import ChoiceBox


class ShelfBox(ChoiceBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Folder or tag")
        self.setFixedWidth(theme.em(9))

    @property
    def chosen(self) -> tuple[str, str]:
        """ "folder" or "tag" with its name; or with no name, "groups" or "" for everything."""
        kind, _, name = (self.currentData() or "").partition(":")
        return kind, name

    def offer(self, folders: Iterable[str], tags: Iterable[str], *, groups: bool) -> None:
        """What was chosen stays so, if it is still there."""
        chosen = self.currentData()
        with QSignalBlocker(self):
            self.clear()
            self.addItem("Everything", "")
            if groups:
                self.addItem("Groups", "groups")
            for folder in folders:
                self.addItem("   " * folder.count("/") + folder.rpartition("/")[2], f"folder:{folder}")
            for tag in tags:
                self.addItem(f"#{tag}", f"tag:{tag}")
            self.setCurrentIndex(max(self.findData(chosen), 0))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(theme.em(16))
        super().showPopup()
