"""What can be done to the selected rows. The command table gives these their names and keys."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, get_args

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent, QPixmap
from PySide6.QtWidgets import QLineEdit, QMenu

from gmtracker.encounter import actions
from gmtracker.encounter.state import COLOURS, SIDE_NAMES, Combatant
from gmtracker.encounter.views import Chip
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.maneuvers import MANEUVERS, POSTURES
from gmtracker.rules.plan import Defense, Guard
from gmtracker.ui import icons, theme
from gmtracker.ui.initiative.view import InitiativeList
from gmtracker.ui.initiative.working import whole_working
from gmtracker.ui.maneuver_letters import give_letters
from gmtracker.ui.popup import Popup, Trouble, add_item, make_exclusive, new_menu
lazy from gmtracker.ui.initiative.conditions import ConditionPicker
lazy from gmtracker.ui.initiative.pad import NumberPad

type Fill = Callable[[QMenu], object]


class Rows(QObject):
    def __init__(self, view: InitiativeList) -> None:
        super().__init__(view)
        self.view, self.desk = view, view.desk
        view.opened.connect(self.open_cell)
        view.chip_opened.connect(self.open_chip)

    @property
    def chosen(self) -> list[Combatant]:
        return [self.desk.encounter.combatants[who] for who in self.desk.selected]

    def all_are(self, field: str, value: object = True) -> bool:
        return bool(self.chosen) and all(getattr(one, field) == value for one in self.chosen)

    def set(self, field: str, value: str | bool) -> None:
        self.desk.do(actions.Set(self.desk.selected, field, value))

    def toggle(self, field: str) -> None:
        self.set(field, not self.all_are(field))

    def toggle_table_rolls(self) -> None:
        self.set("rolls", "auto" if self.all_are("at_table") else "table")

    def all_have(self, condition: str) -> bool:
        return bool(self.chosen) and all(one.stance.has(condition) for one in self.chosen)

    def toggle_condition(self, condition: str) -> None:
        self.desk.do((actions.Clear if self.all_have(condition) else actions.Mark)(self.desk.selected, condition))

    def each(self, make: Callable[[Combatant], actions.Action], verb: str) -> None:
        """One action for each, as one step."""
        made = tuple(map(make, self.chosen))
        self.desk.do(made[0] if len(made) == 1 else actions.Several(made, f"{verb} {len(made)} combatants"))

    def duplicate(self) -> None:
        def copy(one: Combatant) -> actions.Add:
            name = one.stem or one.name
            return actions.Add(one.sheet, one.side, name=name, reserve=one.reserve, hidden=one.hidden, alias=one.alias)

        self.each(copy, "Duplicate")

    def release(self) -> None:
        self.each(lambda one: actions.Release(one.id), "Release")

    def study(self, kind: Literal["aim", "evaluate"]) -> None:
        if turn := self.desk.encounter.turn:
            self.desk.do(actions.Study(turn, self.desk.selected[0], kind))
        else:
            self.desk.say(f"Start the fight first: it is the acting combatant who takes a turn to {kind}.")

    def shift(self, down: bool) -> None:
        rows = [row for row, who in enumerate(self.desk.encounter.order) if who in self.desk.selected]
        self.view.move_selected(rows[-1] + 2 if down else max(0, rows[0] - 1))
        self.view.show_selected()

    # Popups at the row

    def open_cell(self, key: str) -> None:
        menus = {"posture": self.postures, "maneuver": self.maneuvers, "side": self.sides}
        if key in menus:
            self.drop_down(menus[key], key)
        elif key in ("hp", "fp", "sm"):
            self.open_pad(key)
        elif key == "conditions":
            self.pick_condition()
        elif key in ("move", "dodge", "parry", "block", "to_hit"):
            self.show_working()
        else:
            self.desk.show("sheet")

    def open_chip(self, chip: Chip) -> None:
        def ending(menu: QMenu) -> None:
            add_item(menu, f"End {chip.condition}", partial(self.desk.do, end))
            add_item(menu, "Other conditions…", self.pick_condition)

        end = actions.Clear(self.desk.selected, chip.condition)
        maneuver = MANEUVERS.get(self.chosen[0].stance.maneuver)
        if chip.condition:
            self.drop_down(ending)
        elif chip.label.lower() in POSTURES:
            self.drop_down(self.postures)
        elif maneuver and chip.label.lower() == maneuver.name.lower():
            self.drop_down(self.maneuvers)
        elif chip.other:
            release = actions.Release(self.desk.selected[0], chip.other)
            self.drop_down(lambda menu: add_item(menu, f"End: {chip.label}", partial(self.desk.do, release)))
        elif any(chip.label.startswith(attack.name) for attack in self.chosen[0].sheet.attacks):
            self.drop_down(self.weapons)
        else:
            self.pick_condition()

    def drop_down(self, fill: Fill, key: str = "conditions") -> None:
        menu = new_menu(self.view)
        fill(menu)
        menu.popup(self.view.anchor(key))

    def open_pad(self, field: str, begun: str = "") -> None:
        NumberPad(self.view, self.desk, field, begun).open_at(self.view.anchor(field))

    def pick_condition(self) -> None:
        ConditionPicker(self.view, self.desk).open_at(self.view.anchor("conditions"))

    def show_working(self) -> None:
        table = self.view.table
        line = table.line(table.encounter.order.index(self.desk.selected[0]))
        card = Card(self.view, "The working")
        text = theme.label(wrap=True)
        text.setTextFormat(Qt.TextFormat.RichText)
        text.setText(whole_working(line, table.encounter))
        text.setFixedWidth(theme.em(38))
        card.column.addWidget(text)
        card.open_at(self.view.anchor("sm"))

    def ask_alias(self) -> None:
        popup, typed, trouble = Popup(self.view, "Alias"), QLineEdit(self.chosen[0].alias), Trouble()
        who = self.desk.selected
        typed.setAccessibleName("Alias")
        typed.setPlaceholderText("Empty for the true name")
        typed.returnPressed.connect(
            lambda: self.desk.do(actions.Set(who, "alias", typed.text().strip()), trouble.tell) and popup.close()
        )
        for widget in (theme.label(f"The players know {self.desk.selection_name} as", bold=True), typed, trouble):
            popup.column.addWidget(widget)
        typed.selectAll()
        typed.setFocus()
        popup.open_at(self.view.anchor("name"))

    # Menus

    def _choices(self, menu: QMenu, field: str, titles: dict[str, str], now: Iterable[str]) -> None:
        held = set(now)
        for value, title in titles.items():
            add_item(menu, title, partial(self.set, field, value), checked=held == {value})
        make_exclusive(menu)

    def postures(self, menu: QMenu) -> None:
        titles = {name: name.capitalize() for name in POSTURES}
        self._choices(menu, "posture", titles, (one.stance.posture for one in self.chosen))
        for item, name in zip(menu.actions(), POSTURES, strict=True):
            item.setIcon(icons.icon(name))

    def maneuvers(self, menu: QMenu) -> None:
        titles = {key: maneuver.name for key, maneuver in MANEUVERS.items()} | {"": "None declared"}
        self._choices(menu, "maneuver", titles, (one.stance.maneuver for one in self.chosen))
        give_letters(menu)
        for item, maneuver in zip(menu.actions(), MANEUVERS.values(), strict=False):
            item.setToolTip(theme.tip(f"{maneuver.summary} ({maneuver.source})"))

    def sides(self, menu: QMenu) -> None:
        self._choices(menu, "side", SIDE_NAMES, (one.side for one in self.chosen))

    def colours(self, menu: QMenu) -> None:
        titles = {colour: colour.capitalize() for colour in COLOURS} | {"": "None"}
        self._choices(menu, "colour", titles, (one.colour for one in self.chosen))
        for item, colour in zip(menu.actions(), COLOURS, strict=False):
            swatch = QPixmap(12, 12)
            swatch.fill(theme.TAGS[colour])
            item.setIcon(swatch)

    def rolls(self, menu: QMenu) -> None:
        for name in ("ST", "DX", "IQ", "HT", "Will", "Per"):
            add_item(menu, name, partial(self.desk.do, actions.Check(self.desk.selected, name)))
        menu.addSeparator()
        for defense in get_args(Defense):
            add_item(menu, defense.capitalize(), partial(self._defend, Guard(defense)))

    def _defend(self, guard: Guard) -> None:
        self.each(lambda one: actions.Defend(one.id, guard), "Defenses of")

    def weapons(self, menu: QMenu) -> None:
        first, who = self.chosen[0], self.desk.selected
        fighter = Fighter(first.sheet, first.stance)
        weapons = {attack.name: attack for attack in first.sheet.attacks if not attack.natural}
        for name, attack in weapons.items():
            part = menu.addMenu(theme.literal(name)) if len(weapons) > 1 else menu
            for state in ("ready", "unready", "dropped", "broken"):
                change = partial(self.desk.do, actions.SetWeapon(who, state, name))
                add_item(part, f"{name} is {state}", change, checked=fighter.weapon_state(attack) == state)
            make_exclusive(part)
            if any(usage.shots for usage in first.sheet.attacks if usage.name == name):
                part.addSeparator()
                add_item(part, "Reload for one turn", partial(self.desk.do, actions.Reload(who, name)))
                add_item(part, "Reload at once", partial(self.desk.do, actions.Reload(who, name, at_once=True)))
        if not weapons:
            menu.addAction("No weapons on the sheet").setEnabled(False)


class Card(Popup):
    """Something to read. Any key puts it away."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.close()
