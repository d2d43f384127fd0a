"""Where the tracker keeps what is its own."""

import os
from pathlib import Path

lazy from platformdirs import user_data_path


def home() -> Path:
    """GMTRACKER_HOME, for a tracker carried on a memory stick, or else the system's place for a program's data."""
    if chosen := os.environ.get("GMTRACKER_HOME"):
        return Path(chosen)
    return user_data_path("gmtracker", appauthor=False)
