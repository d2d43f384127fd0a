"""The one table of commands. The menus, the keys, the command search and docs/commands.md all come from it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QMenu

from gmtracker.encounter.actions import Next, Remove, Sort, Surprise
lazy from gmtracker.ui.window import MainWindow

ROW_MENU = "Combatant"


class Command(NamedTuple):
    """`name` never changes, since rebound keys are saved under it. It has `run`, or else `choices` to offer."""

    name: str
    title: str
    help: str
    run: Callable[[MainWindow], object] | None = None
    keys: tuple[str, ...] = ()
    choices: Callable[[MainWindow, QMenu], object] | None = None
    checked: Callable[[MainWindow], bool] | None = None
    on_list: bool = False  # its keys mean something else in other panels


class Group(NamedTuple):
    """Commands that go together in a menu: between two lines, or in a submenu if they have a title."""

    menu: str
    commands: tuple[Command, ...]
    title: str = ""


def _do(name: str, title: str, keys: str, help: str, run: Callable[[MainWindow], object]) -> Command:
    return Command(name, title, help, run, tuple(keys.split()))


def _offer(name: str, title: str, keys: str, help: str, choices: Callable[[MainWindow, QMenu], object]) -> Command:
    return Command(name, title, help, None, tuple(keys.split()), choices)


def _flag(field: str, title: str, keys: str, help: str) -> Command:
    toggle = _do(field, title, keys, help, lambda w: w.rows.toggle(field))
    return toggle._replace(checked=lambda w: w.rows.all_are(field))


def _condition(name: str, keys: str) -> Command:
    toggle = _do(name, name.capitalize(), keys, f"Mark as {name}, or end it", lambda w: w.rows.toggle_condition(name))
    return toggle._replace(checked=lambda w: w.rows.all_have(name))


def _panel(name: str, title: str, keys: str, help: str) -> Command:
    return _do(name, title, keys, help, lambda w: w.desk.show(name))


def _group(menu: str, *commands: Command, title: str = "") -> Group:
    return Group(menu, commands, title)


# A command a line, as a table is read.
# fmt: off
GROUPS = (
    _group(
        "File",
        _do("new", "New campaign…", "Ctrl+N", "Start a campaign in a new file", lambda w: w.files.new()),
        _do("open", "Open campaign…", "Ctrl+O", "Open another campaign's file", lambda w: w.files.choose()),
        _offer("recent", "Recent campaigns", "", "Open one that you used lately", lambda w, menu: w.files.recent(menu)),
    ),
    _group(
        "File",
        _do("copy", "Save a copy…", "Ctrl+Shift+S", "Copy the campaign, and stay here", lambda w: w.files.save_copy()),
        _do("move", "Carry on in another file…", "", "Copy it, and go on in the copy", lambda w: w.files.carry_on()),
        _offer("restore", "Restore a backup", "", "Open it as a new campaign", lambda w, menu: w.files.backups(menu)),
    ),
    _group(
        "File",
        _do("export", "Export…", "Ctrl+E", "Write the log, the report or the roster", lambda w: w.export()),
        _do("quit", "Quit", "Ctrl+Q", "Every step is saved already", lambda w: w.close()),
    ),
    _group(
        "Prepare",
        _panel("library", "Add from the library", "Ctrl+L", "Type a name, x6 for six, and Enter"),
        _do("add", "Add from files…", "Ctrl+I", "GCS, GCA, stat blocks and rosters", lambda w: w.intake.files()),
        _do("paste", "Paste a stat block", "Ctrl+V", "Read what is on the clipboard",
            lambda w: w.intake.paste())._replace(on_list=True),
        _do("type", "Type a stat block…", "", "Write or paste one, and correct it", lambda w: w.intake.text("")),
        _do("create", "New creature", "Ctrl+Shift+N", "Fill in a blank sheet", lambda w: w.tabs.sheet().new_sheet()),
    ),
    _group(
        "Prepare",
        _do("folder", "Import a folder into the library…", "", "In the background", lambda w: w.intake.folder()),
        _do("borrow", "Take another campaign's library…", "", "Copy its creatures into this one",
            lambda w: w.tabs.library().take_from_campaign()),
        _do("roster", "Export the library…", "", "As a CSV roster", lambda w: w.tabs.library().export_roster()),
    ),
    _group(
        "Prepare",
        _do("encounter", "New encounter", "", "With the party in it", lambda w: w.tabs.encounters().new_encounter()),
        _do("fight", "Sample fight", "", "Add it as a new encounter", lambda w: w.sample("fight")),
        _do("duel", "Sample duel", "", "Fencers, under the swashbuckling rules", lambda w: w.sample("duel")),
    ),
    _group(
        "Fight",
        _do("next", "Next turn", "Space N F8", "Start the fight, or pass the turn", lambda w: w.desk.do(Next())),
        _do("undo", "Undo", "Ctrl+Z", "Take back the last step", lambda w: w.desk.undo()),
        _do("redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", "Take it again", lambda w: w.desk.attempt(w.desk.controller.redo)),
        _do("accept", "Do what the message offers", "Ctrl+Return", "Such as forcing what the rules forbid",
            lambda w: w.notices.take_first_offer()),
    ),
    _group(
        "Fight",
        _do("pass", "Pass the roll", "P", "The waiting roll succeeds", lambda w: w.exchange.rolls.answer(passed=True)),
        _do("fail", "Fail the roll", "F", "The waiting roll fails", lambda w: w.exchange.rolls.answer(passed=False)),
        _do("roll", "Make the roll", "R", "The tracker rolls the waiting roll", lambda w: w.exchange.rolls.answer()),
        _do("roll-all", "Make it and all that follow", "Shift+R", "The tracker finishes the exchange",
            lambda w: w.exchange.rolls.answer(rest_by_us=True)),
        _do("skip", "Skip the roll", "X", "Drop the waiting roll", lambda w: w.exchange.rolls.drop()),
    ),
    _group(
        "Fight",
        _do("dice", "Roll dice…", "Ctrl+D", "Plain dice, written to the log", lambda w: w.roll_dice()),
        _do("note", "Write a note", "Ctrl+J", "In the log, for the GM alone", lambda w: w.log.start_note()),
    ),
    _group(
        "Fight",
        _do("surprise", "Roll for surprise", "", "Side against side (B393)", lambda w: w.desk.do(Surprise())),
        _do("sort", "Sort by Speed", "", "Forget the rows that you moved", lambda w: w.desk.do(Sort())),
        _do("reroll", "Break ties afresh", "", "Sort, with new tie-breaks", lambda w: w.desk.do(Sort(reroll=True))),
        _offer("presets", "Ruleset", "", "House rules or the Basic Set", lambda w, menu: w.bar.presets(menu)),
        _do("finish", "End the fight…", "", "With fatigue, first aid and rest", lambda w: w.finish()),
    ),
    _group(
        ROW_MENU,
        _do("attack", "Attack", "A", "The acting combatant attacks this one", lambda w: w.exchange.attack()),
        _do("attack-rolled", "Attack, rolling everything", "Shift+A", "The tracker makes the PCs' rolls too",
            lambda w: w.exchange.attack(by_us=True)),
        _do("advice", "Take the best advice", "B", "Attack in the way that ranks first",
            lambda w: w.exchange.take_advice()),
        _do("options", "Attack options", "T", "Go to the exchange panel", lambda w: w.exchange.focus_options()),
        _do("hit", "Take a hit…", "I", "Type a blow that landed: 9 cut neck", lambda w: w.entry.begin("hit . ")),
    ),
    _group(
        ROW_MENU,
        _do("hp", "HP…", "H", "Lose, regain or set HP", lambda w: w.rows.open_pad("hp")),
        _do("hurt", "Injure…", "-", "Type the injury, past armor", lambda w: w.rows.open_pad("hp", "-")),
        _do("heal", "Heal…", "+ =", "Type the HP regained", lambda w: w.rows.open_pad("hp", "+")),
        _do("fp", "FP…", "Shift+H", "Lose, regain or set FP", lambda w: w.rows.open_pad("fp")),
        _do("sm", "SM…", "Z", "Set the Size Modifier", lambda w: w.rows.open_pad("sm")),
        title="HP, FP and SM",
    ),
    _group(
        ROW_MENU,
        _condition("stunned", "S"),
        _condition("unconscious", "U"),
        _condition("dead", "Shift+D"),
        _do("conditions", "Conditions…", "C", "Any, with a timer and modifiers", lambda w: w.rows.pick_condition()),
        _offer("posture", "Posture", "O", "Standing, kneeling, lying…", lambda w, menu: w.rows.postures(menu)),
        _offer("maneuver", "Maneuver", "M", "In force until the next turn", lambda w, menu: w.rows.maneuvers(menu)),
        _offer("weapons", "Weapons", "E", "Ready, drop, break or reload", lambda w, menu: w.rows.weapons(menu)),
        _offer("check", "Roll against", "K", "An attribute or a defense", lambda w, menu: w.rows.rolls(menu)),
    ),
    _group(
        ROW_MENU,
        _do("aim", "Aim at this one", "", "A turn of Aim by the acting combatant", lambda w: w.rows.study("aim")),
        _do("evaluate", "Evaluate this one", "", "A turn of Evaluate", lambda w: w.rows.study("evaluate")),
        _do("release", "Release holds", "", "End every hold and bind that this one is in", lambda w: w.rows.release()),
        _do("surprised", "Partly surprised", "", "Stunned until an IQ roll (B393)",
            lambda w: w.desk.do(Surprise(w.desk.selected))),
        _do("frozen", "Totally surprised", "", "Frozen for 1d seconds first (B393)",
            lambda w: w.desk.do(Surprise(w.desk.selected, total=True))),
        title="Aim, holds and surprise",
    ),
    _group(
        ROW_MENU,
        _do("working", "Show the working", "W", "What makes each number of the row", lambda w: w.rows.show_working()),
        _offer("side", "Side", "", "PC, ally or foe", lambda w, menu: w.rows.sides(menu)),
        _offer("colour", "Colour tag", "G", "To match the miniature", lambda w, menu: w.rows.colours(menu)),
        _flag("reserve", "In reserve", "", "Listed, but takes no turns"),
    ),
    _group(
        ROW_MENU,
        _do("table", "Rolls at the table", "", "Wait for real dice, as PCs do",
            lambda w: w.rows.toggle_table_rolls())._replace(checked=lambda w: w.rows.all_are("at_table")),
        _flag("hidden", "Hidden from the players", "V", "No trace on their screen or in their exports"),
        _flag("revealed", "Numbers shown to the players", "", "HP and defenses, in place of one word"),
        _do("alias", "Alias…", "", "What the players know this one as", lambda w: w.rows.ask_alias()),
        title="Players",
    ),
    _group(
        ROW_MENU,
        _do("up", "Move up", "Alt+Up", "One place earlier", lambda w: w.rows.shift(down=False))._replace(on_list=True),
        _do("down", "Move down", "Alt+Down", "One place later",
            lambda w: w.rows.shift(down=True))._replace(on_list=True),
        _do("rename", "Rename", "F2", "On the sheet", lambda w: w.tabs.sheet().rename())._replace(on_list=True),
        _do("duplicate", "Duplicate", "Ins", "Add an unhurt, numbered copy", lambda w: w.rows.duplicate()),
        _do("keep", "Save to the library", "", "Keep the sheet", lambda w: w.tabs.library().save_selected()),
        _do("group", "Save as a group", "", "To add them together later", lambda w: w.tabs.library().save_group()),
        title="Order and copies",
    ),
    _group(
        ROW_MENU,
        _do("remove", "Remove", "Del", "Take out of the fight", lambda w: w.desk.do(Remove(w.desk.selected))),
    ),
    _group(
        "View",
        _do("list", "Back to the list", "Esc", "From anywhere, putting away the message. Again: clear the selection",
            lambda w: w.back()),
        _panel("entry", "Quick entry", "/ Ctrl+K", "Type a line. On the list, a digit starts one too."),
        _do("search", "Search the log", "Ctrl+F", "By any words", lambda w: w.log.focus_search()),
        _panel("sheet", "Sheet", "Ctrl+1", "The selected combatant's, to read, edit and roll from"),
        _panel("encounters", "Encounters and party", "Ctrl+2", "Prepare, pause and resume fights"),
        _panel("rules", "Rules", "Ctrl+3", "Each switch, explained"),
        _panel("forecast", "Forecast", "Ctrl+4", "How this fight is likely to go"),
        _panel("chart", "HP chart", "Ctrl+5", "Everyone's HP by round"),
        _do("players", "Players' screen", "Ctrl+P", "A second window, for a TV", lambda w: w.toggle_players()),
    ),
    _group(
        "View",
        _offer("columns", "Columns", "", "Choose what the list shows", lambda w, menu: w.columns(menu)),
        _do("side-panel", "Side panel", "F9", "Show or hide the tabs on the right",
            lambda w: w.tabs.set_shown(w.tabs.isHidden()))._replace(checked=lambda w: not w.tabs.isHidden()),
        _offer("scheme", "Colours", "", "Light, dark, or as the system is", lambda w, menu: w.schemes(menu)),
        _do("zoom-in", "Larger text", "Ctrl++ Ctrl+=", "Up to 250%", lambda w: w.look.zoom(1)),
        _do("zoom-out", "Smaller text", "Ctrl+-", "Down to 70%", lambda w: w.look.zoom(-1)),
        _do("zoom-reset", "Usual text size", "Ctrl+0", "As the system has it", lambda w: w.look.zoom(0)),
        _do("layout", "Usual layout", "", "Put the dividers back", lambda w: w.usual_layout()),
    ),
    _group(
        "Help",
        _do("commands", "Commands and keys…", "F1 Ctrl+Shift+P", "Find any command, or change its key",
            lambda w: w.search_commands()),
        _do("about", "About GM Tracker", "", "Version and notices", lambda w: w.about()),
    ),
)
# fmt: on

COMMANDS = {command.name: command for group in GROUPS for command in group.commands}
MENU_OF = {command.name: group.menu for group in GROUPS for command in group.commands}
MENUS = tuple(dict.fromkeys(MENU_OF.values()))
