"""Why Qt cannot open a window here. Its own message blames one library, whichever is missing."""

import os
from pathlib import Path
lazy import ctypes

PACKAGES = (
    "libgl1 libegl1 libglib2.0-0 libfontconfig1 libxkbcommon0 libdbus-1-3 fonts-dejavu-core "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
)


def missing_library(error: Exception) -> str:
    return f"Qt needs a system library ({error}). On Debian or Ubuntu: sudo apt install {PACKAGES}"


def why_no_window(plugins: Path, qt_says: str) -> str:
    xcb = plugins / "platforms" / "libqxcb.so"
    if not xcb.exists() or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return f"Qt cannot open a window: {' '.join(qt_says.split())}"
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display:
        return "The window needs a display, and DISPLAY is not set. See gmtracker --help for what works without one."
    try:
        ctypes.CDLL(str(xcb))
    except OSError as error:
        return missing_library(error)
    return f"Cannot connect to the display {display}. Check that DISPLAY names a running X server that admits you."
