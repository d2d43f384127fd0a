"""Writes the reference page of commands: `python -m gmtracker.ui.manual > docs/commands.md`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from gmtracker.controller import Controller
from gmtracker.encounter.language.verb import Verb
from gmtracker.ui.commands import COMMANDS, MENU_OF, MENUS, ROW_MENU

_OPENING = """\
# Commands

<!-- Made by `python -m gmtracker.ui.manual > docs/commands.md`. Change the tables in the code, not this page. -->

F1 searches all of these in the window, and changes their keys. A chord or function key works anywhere in the window.
A single key works on the initiative list. On macOS, Ctrl is ⌘.
"""
_QUICK_ENTRY = """\
## Quick entry

The same lines work in the window's quick-entry bar and in `gmtracker play`. Case is ignored. A name may drop its
spaces (`orc3`), be quoted, or be a unique prefix. `orc1,orc2` means both, and `.` means the selected rows. If the rules
forbid a line, end it with `force` to do it anyway. [The rules](rules.md) explain the options of an attack.
"""


def page(verbs: Iterable[Verb]) -> str:
    parts = [_OPENING]
    for menu in MENUS:
        rows = [
            (command.title, " or ".join(f"`{key}`" for key in command.keys), command.help)
            for name, command in COMMANDS.items()
            if MENU_OF[name] == menu
        ]
        note = "These act on the selected rows, and are also the rows' context menu.\n\n" if menu == ROW_MENU else ""
        parts.append(f"## {menu}\n\n{note}{_table(('Command', 'Keys', 'What it does'), rows)}")
    parts += [_QUICK_ENTRY, _table(("Line", "What it does"), [(f"`{verb.usage}`", verb.help) for verb in verbs])]
    return "\n".join(parts)


def _table(titles: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (" | ".join(cell.replace("|", r"\|") for cell in row) for row in (titles, ("---",) * len(titles), *rows))
    return "".join(f"| {line} |\n" for line in lines)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Controller.open(Path(folder) / "manual.gmt") as controller:
        sys.stdout.buffer.write(page(controller.verbs).encode())
