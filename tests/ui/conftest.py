import pytest
from PySide6.QtGui import QFont

from gmtracker.controller import Controller
from gmtracker.ui import theme
from gmtracker.ui.desk import Desk


@pytest.fixture(scope="session")
def dressed_app(qapp):
    qapp.setStyle("Fusion")
    theme.apply(theme.LIGHT, QFont(qapp.font().family(), 9))
    return qapp


@pytest.fixture
def desk(dressed_app, tmp_path):
    """An empty campaign in a real file, with seeded dice."""
    made = Desk(Controller.open(tmp_path / "campaign.gmt", seed=1))
    yield made
    made.controller.close()


@pytest.fixture
def sample_desk(dressed_app, tmp_path):
    """The sample fight."""
    made = Desk(Controller.open(tmp_path / "sample.gmt", seed=1, sample=True))
    yield made
    made.controller.close()


@pytest.fixture
def notices(desk):
    """Every Notice that `desk` has given, oldest first."""
    heard = []
    desk.noticed.connect(heard.append)
    return heard
