"""Where the tracker keeps what is its own."""

import os
from pathlib import Path


def home() -> Path:
    """GMTRACKER_HOME, for a tracker carried on a memory stick, or else the system's place for a program's data."""
    if chosen := os.environ.get("GMTRACKER_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("gmtracker", appauthor=False)
