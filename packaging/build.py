"""Build the standalone bundle into dist/: python packaging/build.py

It is made from the installed wheel, in an environment of its own, so it holds what a user's install would.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="gmtracker-build-") as folder:
        work = Path(folder)
        # A copy, since setuptools would leave a build folder in the checkout and reuse its stale files.
        source = work / "source"
        for name in ("gmtracker", "resources"):
            shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("pyproject.toml", "README.md"):
            shutil.copy(ROOT / name, source)
        venv.create(work / "env", with_pip=True)
        python = work / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
        pins = HERE / "constraints.txt"
        for command in (
            ["pip", "install", "--quiet", "--constraint", pins, source, "pyinstaller"],
            ["PyInstaller", "--noconfirm", "--log-level", "WARN", "--distpath", DIST, HERE / "gmtracker.spec"],
        ):
            subprocess.run([python, "-m", *command], cwd=work, check=True)

    bundle = DIST / "gmtracker"
    if sys.platform == "darwin":
        print(f"Built {DIST / 'GM Tracker.app'}")
        return
    shutil.copytree(HERE / ("windows" if os.name == "nt" else "linux"), bundle, dirs_exist_ok=True)
    shutil.copy(ROOT / "README.md", bundle)
    archive = shutil.make_archive(f"{bundle}-{sys.platform}", "zip" if os.name == "nt" else "gztar", DIST, bundle.name)
    print(f"Built {bundle} and {archive}")


if __name__ == "__main__":
    main()
