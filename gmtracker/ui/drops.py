"""What is dragged in from another program."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    AnyWidget = QWidget
else:
    AnyWidget = object  # a class can have only one base that is Qt's

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")

type Taking = Callable[[], object] | None


def local_files(offered: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]


def lone_file(offered: QMimeData, *suffixes: str) -> Path | None:
    paths = local_files(offered)
    return paths[0] if len(paths) == 1 and paths[0].suffix.lower() in suffixes else None


def is_picture(offered: QMimeData) -> bool:
    """A browser offers its address with it. Text from a word processor may come with a picture of itself."""
    if local_files(offered):
        return lone_file(offered, *PICTURES) is not None
    return offered.hasImage() and (offered.hasUrls() or not offered.hasText())


def _leave_the_original(event: QDropEvent) -> None:
    """After a move the other program would delete it. Asked for a copy that is not on offer, Qt settles for that."""
    copy = event.possibleActions() & Qt.DropAction.CopyAction
    event.setDropAction(Qt.DropAction.CopyAction if copy else Qt.DropAction.IgnoreAction)


class DropTarget(AnyWidget):
    def taking(self, event: QDropEvent) -> Taking:
        """What dropping this would do. None leaves it to the widget behind."""
        raise NotImplementedError

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(self.taking(event) is not None)

    def dragMoveEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        _leave_the_original(event)
        event.accept()
        if take := self.taking(event):
            take()


class TextOnly(AnyWidget):
    """For a text box, which would otherwise take a file or a picture and type its address."""

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()) or is_picture(event.mimeData()):
            event.ignore()
        else:
            super().dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        super().dropEvent(event)
        if event.source() is None:
            _leave_the_original(event)
