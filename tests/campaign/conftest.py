import pytest

from gmtracker.controller import Controller
from tests.campaign.helpers import sheet_file


@pytest.fixture(scope="session")
def new_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("new") / "new.gmt"
    Controller.open(path).close()
    return path.read_bytes()


@pytest.fixture
def campaign(tmp_path, monkeypatch, new_file):
    """A new campaign, run from a folder that holds Ann.json and Bob.json."""
    monkeypatch.chdir(tmp_path)
    sheet_file(tmp_path, "Ann", st=12, dx=12, skills={"Stealth": 12})
    sheet_file(tmp_path, "Bob")
    (tmp_path / "night.gmt").write_bytes(new_file)
    with Controller.open(tmp_path / "night.gmt", seed=1) as controller:
        yield controller


@pytest.fixture
def changes(campaign):
    seen = []
    campaign.subscribe(seen.append)
    return seen
