"""Asking the GM for a file, and showing him one."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from gmtracker.rules.value import Refusal


def documents() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def show_file(path: Path) -> None:
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
        raise Refusal(f"This system has no program set to open {path}.")


def ask_path(
    parent: QWidget,
    title: str,
    start: Path,
    kinds: str,
    use: Callable[[Path], object],
    *,
    saving: bool = False,
    replaces: bool = True,
) -> None:
    """`start` is a folder, or when saving the file to suggest, whose suffix is added to a name not of the `kinds`."""

    def chosen(name: str) -> None:
        # Qt takes the "5" of "Night 1.5" for a suffix, and so has not asked whether to replace the whole name.
        whole = not saving or Path(name).suffix.lower() in re.findall(r"\*(\.\w+)", kinds)
        path = Path(name if whole else name + start.suffix)
        if path != Path(name) and replaces and os.path.lexists(path):
            ask_path(parent, title, path, kinds, use, saving=True)
        else:
            use(path)

    dialog = QFileDialog(parent, title, str(start.parent if saving else start), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replaces)
        dialog.setDefaultSuffix(start.suffix)
        dialog.selectFile(start.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(chosen)
    dialog.open()
