import os
from itertools import count

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    root = tmp_path_factory.mktemp("homes")
    return (root / str(number) for number in count())


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """No test, nor any program that it starts, touches the settings or campaigns of whoever runs it."""
    folder = next(homes)
    monkeypatch.setenv("GMTRACKER_HOME", str(folder))
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(folder))
    return folder
