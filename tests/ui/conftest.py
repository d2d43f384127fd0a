from shutil import copy

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont

from gmtracker.controller import Controller
from gmtracker.ui import theme
from gmtracker.ui.desk import Desk
from gmtracker.ui.flat import FlatStyle
from tests.ui.hands import Hands


@pytest.fixture(scope="session")
def dressed_app(qapp):
    qapp.setStyle(FlatStyle())
    theme.apply(theme.LIGHT, QFont(qapp.font().family(), 9))
    return qapp


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    """Copying a campaign is quicker than making one."""
    folder = tmp_path_factory.mktemp("originals")
    Controller.open(folder / "campaign.gmt").close()
    Controller.open(folder / "sample.gmt", sample=True).close()
    return folder


@pytest.fixture
def desk(dressed_app, originals, tmp_path):
    """An empty campaign in a real file, with seeded dice."""
    made = Desk(Controller.open(copy(originals / "campaign.gmt", tmp_path), seed=1))
    yield made
    made.controller.close()


@pytest.fixture
def sample_desk(dressed_app, originals, tmp_path):
    """The sample fight."""
    made = Desk(Controller.open(copy(originals / "sample.gmt", tmp_path), seed=1))
    yield made
    made.controller.close()


@pytest.fixture
def notices(desk):
    """Every Notice that `desk` has given, oldest first."""
    heard = []
    desk.noticed.connect(heard.append)
    return heard


@pytest.fixture
def open_window(dressed_app, qtbot):
    """Opens the main window on a desk at a laptop's size, with the settings that the last one left."""
    from gmtracker.ui.settings import Settings
    from gmtracker.ui.window import MainWindow

    opened = []

    def open_on(desk):
        window = MainWindow(desk, Settings.load())
        opened.append(window)
        window.resize(1366, 700)
        window.usual_layout()
        with qtbot.waitActive(window):
            window.show()
        return window

    yield open_on
    while popup := dressed_app.activePopupWidget():
        popup.close()
    for window in opened:
        window.close()
        window.desk.setParent(None)
        window.deleteLater()
    dressed_app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    theme.apply(theme.LIGHT, QFont(dressed_app.font().family(), 9))


@pytest.fixture
def window(sample_desk, open_window):
    """The main window on the sample fight."""
    return open_window(sample_desk)


@pytest.fixture
def gm(window):
    return Hands(window)
