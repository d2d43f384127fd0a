# The PyInstaller spec for Linux, Windows and macOS. build.py runs it against the installed wheel.
import re
import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

# Widgets, pictures and the desktop's own platforms are all that the program asks of Qt.
UNUSED_QT = re.compile(
    r"Qt6?(Qml|Quick|Pdf|Network|VirtualKeyboard|EglFS|EglFs|OpenGLWidgets)|opengl32sw|[/\\]translations[/\\]"
    r"|plugins[/\\](egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations|wayland-graphics)"
    r"|q(eglfs|linuxfb|minimal|minimalegl|vkkhrdisplay|vnc|gtk3|pdf|tga|wbmp|tvirtualkeyboardplugin)\.(so|dll|dylib)"
)


def needed(binaries):
    """Without the unused parts of Qt, and on Linux without system libraries that only those parts link to."""
    kept = [entry for entry in binaries if not UNUSED_QT.search(entry[0])]
    if sys.platform != "linux":
        return kept
    from PyInstaller.depend.bindepend import get_imports

    system = {name: source for name, source, kind in kept if "/" not in name and not name.startswith("libpython")}
    linked = set()
    queue = [source for name, source, kind in kept if name not in system and kind != "SYMLINK"]
    while queue:
        for name, _ in get_imports(queue.pop()):
            if name in system and name not in linked:
                linked.add(name)
                queue += [system[name]] if Path(system[name]).is_absolute() else []
    return [entry for entry in kept if entry[0] not in system or entry[0] in linked]


def icon():
    suffix = {"win32": "ico", "darwin": "icns"}.get(sys.platform)
    if not suffix:
        return None
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(files("gmtracker.resources") / "icons" / "gmtracker.svg"))
    reader.setScaledSize(QSize(256, 256))
    path = str(Path(workpath) / f"gmtracker.{suffix}")
    reader.read().save(path)
    return path


analysis = Analysis(
    [str(files("gmtracker") / "__main__.py")],
    datas=collect_data_files("gmtracker.resources") + copy_metadata("gmtracker"),
    hiddenimports=collect_submodules("gmtracker"),
    excludes=["tkinter", "setuptools", "PySide6.QtNetwork", "PySide6.QtDBus"],
)
code = PYZ(analysis.pure)
picture = icon()
programs = [EXE(code, analysis.scripts, exclude_binaries=True, name="gmtracker", icon=picture)]
if sys.platform != "linux":
    # These systems tell a windowed program from a command, and macOS passes a double-clicked file as an event.
    windowed = {"console": False, "argv_emulation": sys.platform == "darwin"}
    programs.append(EXE(code, analysis.scripts, exclude_binaries=True, name="GM Tracker", icon=picture, **windowed))

binaries = needed(analysis.binaries)
names = {Path(entry[0]).name for entry in binaries}
datas = [
    entry
    for entry in analysis.datas
    if not UNUSED_QT.search(entry[0]) and (entry[2] != "SYMLINK" or sys.platform != "linux" or entry[0] in names)
]
bundle = COLLECT(*programs, binaries, datas, name="gmtracker")

if sys.platform == "darwin":
    campaigns = {"CFBundleTypeName": "GM Tracker campaign", "CFBundleTypeExtensions": ["gmt"], "CFBundleTypeRole": "Editor"}
    BUNDLE(
        bundle,
        name="GM Tracker.app",
        icon=picture,
        version=version("gmtracker"),
        info_plist={"CFBundleExecutable": "GM Tracker", "CFBundleDocumentTypes": [campaigns]},
    )
