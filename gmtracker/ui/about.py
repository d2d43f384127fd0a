"""The About box, and the application's icon."""

from importlib.resources import files
lazy from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from gmtracker.ui import theme

NOTICE = (
    "GURPS is a trademark of Steve Jackson Games, who hold the copyright in its rules and art. GM Tracker is an "
    "unofficial game aid, not endorsed by Steve Jackson Games. It is free and not for resale, and is released under "
    "the Steve Jackson Games Online Policy."
)


def application_icon() -> QIcon:
    return QIcon(str(files("gmtracker.resources") / "icons" / "gmtracker.svg"))


class AboutBox(QDialog):
    def __init__(self, parent: QWidget, campaign: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("About GM Tracker")
        picture = theme.label()
        picture.setPixmap(application_icon().pixmap(theme.em(6)))
        texts = (
            theme.label(f"GM Tracker {version('gmtracker')}", scale=1.5, bold=True),
            theme.label("A combat tracker for game masters of GURPS, 4th edition.", wrap=True),
            theme.label(NOTICE, wrap=True),
            theme.label("The Rules tab credits the author of each house rule. Built with Qt for Python.", wrap=True),
            theme.label(f"This campaign is saved in {campaign}", "muted", wrap=True),
        )
        buttons = QDialogButtonBox()
        buttons.addButton("Close", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.rejected.connect(self.reject)
        grid = QGridLayout(self)
        grid.setContentsMargins(*[theme.em(1.2)] * 4)
        grid.setSpacing(theme.em(0.8))
        grid.setColumnMinimumWidth(1, theme.em(28))
        grid.addWidget(picture, 0, 0, len(texts), 1, Qt.AlignmentFlag.AlignTop)
        for row, text in enumerate(texts):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            grid.addWidget(text, row, 1)
        grid.addWidget(buttons, len(texts), 1)
