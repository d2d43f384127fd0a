import pytest

from gmtracker.controller import Controller
from tests.campaign.helpers import sheet_file


@pytest.fixture
def campaign(tmp_path, monkeypatch):
    """A new campaign, run from a folder that holds Ann.json and Bob.json."""
    monkeypatch.chdir(tmp_path)
    sheet_file(tmp_path, "Ann", st=12, dx=12, skills={"Stealth": 12})
    sheet_file(tmp_path, "Bob")
    with Controller.open(tmp_path / "night.gmt", seed=1) as controller:
        yield controller


@pytest.fixture
def changes(campaign):
    seen = []
    campaign.subscribe(seen.append)
    return seen
