"""The table of attacks, with the live state of each weapon."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import Qt

from gmtracker.encounter.actions import Reload, SetWeapon
from gmtracker.encounter.state import Combatant
from gmtracker.encounter.weapons import shots_left
from gmtracker.rules.fighter import Fighter
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.weapon import Attack
from gmtracker.ui import theme
from gmtracker.ui.lettering import CENTRE, Box
from gmtracker.ui.sheet.attack_fields import AttackRow, details
from gmtracker.ui.sheet.block import HEADING, KEPT, LINK, MUTED, PLAIN, SMALL, STRONG, Block, Frame, Type
from gmtracker.ui.sheet.cells import Act, Cell, Field, Menu, Option
from gmtracker.ui.sheet.entries import add_rows, damage_text, skill_for, words
from gmtracker.ui.sheet.scores import put_stated
from gmtracker.ui.sheet.subject import Subject
lazy from gmtracker.formats.implied import with_attacks
lazy from gmtracker.formats.statblock.attacks import Listed

_State = Literal["ready", "unready", "dropped", "broken"]
_STATES: tuple[_State, ...] = ("ready", "unready", "dropped", "broken")
_FIRST_ROWS = 6
_REMEDIES = {"unready": "Ready it", "dropped": "Pick it up", "broken": "Mend it"}
_NEW = re.compile(
    r"(?P<name>.+?)(?:[\s,:-]+(?P<skill>\d{1,6})(?:[\s,:]+(?P<effect>.+))?|[\s,:]+(?P<dice>(?:\d+d|thr|sw)\b.*))?",
    re.IGNORECASE,
)


class Wielded(NamedTuple):
    state: str
    shots: int | None
    reloading: int
    damage: str  # where a condition has changed ST


_Live = tuple[Wielded, ...] | None  # None on a sheet that is in no fight


def wielded(him: Combatant, fighter: Fighter) -> tuple[Wielded, ...]:
    loading = {him.stance.in_hand: him.reloading}
    return tuple(
        [
            Wielded(fighter.weapon_state(a), shots_left(him, a), loading.get(a.name, 0), fighter.changed_damage(a))
            for a in him.sheet.attacks
        ]
    )


def attacks(frame: Frame, sheet: Sheet, live: _Live, opened: int, fencing: bool) -> Iterator[Block]:
    """A long table comes in parts, so that those below the view can wait. They double, to stay few enough to keep."""
    rows = range(_FIRST_ROWS)
    while rows.start < max(1, len(sheet.attacks)):
        yield _part(frame, sheet, rows, live, opened, fencing)
        rows = range(rows.stop, 2 * rows.stop)


@lru_cache(maxsize=KEPT)
def _part(frame: Frame, sheet: Sheet, rows: range, live: _Live, opened: int, fencing: bool) -> Block:
    block = Block(frame)
    widths = [round(min(frame.line, frame.inner / 27) * lines) for lines in (2.3, 6.4, 2.7, 3.9)]
    widths.insert(0, frame.inner - frame.line - sum(widths))
    lefts = [theme.MARGIN + frame.line + sum(widths[:at]) for at in range(5)]
    if not rows.start:
        _heading(block, list(zip(lefts, widths, strict=True))[1:] if sheet.attacks else [])
    for at, attack in zip(rows, sheet.attacks[rows.start :], strict=False):
        row, y = AttackRow(at, attack), block.next_row()
        held = live[at] if live else None
        boxes = [(left, y, width, frame.row) for left, width in zip(lefts, widths, strict=True)]
        _line(block, sheet, row, boxes, held, at == opened)
        if held and held.damage:
            box = (lefts[2], block.next_row(), sum(widths[2:]), frame.row)
            now = Cell(box, row.title("damage now"), held.damage, None, "At his ST as it now is")
            block.put(now, Type("accent", bold=True), text=f"now {held.damage}")
        last_of_weapon = at + 1 == len(sheet.attacks) or sheet.attacks[at + 1].name != attack.name
        if held and last_of_weapon:
            _state(block, attack, held, lefts[0])
        if at == opened:
            details(block, row, fencing)
    return block


def _heading(block: Block, columns: list[tuple[int, int]]) -> None:
    """`columns` are the left edge and width of each after the name."""
    y, right = block.heading("Attacks"), columns[0][0] - theme.GAP if columns else block.frame.right
    room = right - theme.MARGIN - block.measure("ATTACKS", HEADING) - 8
    add = Field("", _add, "Name, skill and damage: Spear 13 thr+2 imp", again=True)
    block.link(right, y, "+ attack" if block.measure("+ attack", LINK) < room else "+", "Add an attack", add)
    for at, ((left, width), title) in enumerate(zip(columns, ("skill", "damage", "parry", "reach"), strict=False)):
        block.text((left + 3 * (at % 2), y, width, block.frame.row), title, SMALL, CENTRE * (1 - at % 2))


def _line(
    block: Block,
    sheet: Sheet,
    row: AttackRow,
    boxes: list[Box],
    held: Wielded | None,
    open_: bool,
) -> None:
    attack, frame = row.attack, block.frame
    idle = held is not None and held.state != "ready"
    more = Menu(lambda _: [*(_state_options(attack, held) if held else ()), *row.arrangements()])
    remove = row.removal()

    def cell(at: int, what: str, value: str, field: Field | None, tip: str = "") -> Cell:
        return Cell(boxes[at], row.title(what), value, field, tip, remove, more)

    def fold(subject: Subject) -> None:
        subject.opened = -1 if open_ else row.at

    caret = (theme.MARGIN, boxes[0][1], frame.line, frame.row)
    shown = Cell(
        caret, row.title("details"), "shown" if open_ else "", fold, "Every field of this attack", remove, more
    )
    block.put(shown, MUTED, CENTRE, "▾" if open_ else "▸")
    block.put(
        cell(0, "name", attack.label, row.text("name"), attack.label),
        MUTED if idle else PLAIN,
        text=_fitted(block, attack, boxes[0][2] - 6),
    )
    skill = "–" if attack.skill is None else str(attack.skill)
    block.put(cell(1, "skill", skill, row.skill()), MUTED if idle else STRONG, CENTRE)
    damage = sheet.damage(attack.damage)
    dealt = str(damage) if damage and attack.damage[:1].isalpha() else attack.damage or "–"
    tip = attack.damage if damage else f"{attack.damage}\nThere are no dice to roll, so the effect is left to you."
    block.put(cell(2, "damage", dealt, row.damage(), tip.strip()), PLAIN if damage and not idle else MUTED)
    parry = sheet.parry_score(attack)
    value = f"{parry.value}{'F' * attack.fencing}{'U' * attack.unbalanced}" if parry else "–"
    tip = f"{parry.working}, before DB" if parry else "Cannot parry"
    parrying = cell(3, "Parry", value, None if attack.range else row.parry(parry.value if parry else None), tip)
    put_stated(block, parrying, MUTED if idle else PLAIN, CENTRE, bool(parry and attack.parry_adjust))
    if attack.range:
        block.put(cell(4, "range", attack.range, row.text("range"), f"Range {attack.range}, Acc {attack.acc}"), SMALL)
    else:
        block.put(cell(4, "reach", attack.reach or "–", row.text("reach")), MUTED)


def _fitted(block: Block, attack: Attack, room: int) -> str:
    """The usage is what tells one line of a weapon from the next, so the name is cut first."""
    usage = attack.label.removeprefix(attack.name)
    if block.measure(attack.label) <= room or not usage:
        return attack.label
    left = max(room - block.measure(usage) - theme.GAP, room // 3)
    return theme.metrics().elidedText(attack.name, Qt.TextElideMode.ElideRight, left) + usage


def _state(block: Block, attack: Attack, held: Wielded, left: int) -> None:
    """A line under a weapon that is not ready or counts its shots, with what can be done about it."""
    parts: list[tuple[str, str, Act | None]] = []
    if held.state != "ready":
        parts.append((held.state, "danger" if held.state == "broken" else "warning", None))
    if remedy := _REMEDIES.get(held.state):  # one that a foe has trapped has none
        parts.append((remedy, "accent", _setting(attack, "ready")))
    if held.shots is not None:
        parts.append((f"{held.shots} of {attack.shots} left", "muted" if held.shots else "danger", None))
        if held.shots < attack.shots and (attack.reload > 1 or attack.reload_each):
            needed, verb = max(attack.reload, 1), "Load one" if attack.reload_each else "Reload"
            turn = f"{verb}: turn {min(held.reloading + 1, needed)} of {needed}"
            parts.append((turn, "accent", _reloading(attack, at_once=False)))
        if held.shots < attack.shots:
            parts.append(("Reload at once", "accent", _reloading(attack, at_once=True)))
    boxes = block.flow([block.measure(text, SMALL) + 12 for text, _, _ in parts], left + 3)
    for (text, tone, act), box in zip(parts, boxes, strict=True):
        if not act:
            block.fill(box, theme.colours().wash(tone))
        block.put(Cell(box, f"{attack.name}: {text}", "", act), Type(tone, SMALL.scale), CENTRE, text)


def _setting(attack: Attack, state: _State) -> Act:
    return lambda subject: subject.do(lambda who: SetWeapon(who, state, attack.name))


def _reloading(attack: Attack, *, at_once: bool) -> Act:
    return lambda subject: subject.do(lambda who: Reload(who, attack.name, at_once))


def _state_options(attack: Attack, held: Wielded) -> list[Option]:
    states = () if attack.natural else _STATES
    return [Option(state.capitalize(), _setting(attack, state), state == held.state) for state in states]


def _add(subject: Subject, text: str) -> None:
    """The name implies what it would in a stat block: a bow shoots, and a bite does not parry."""
    if found := _NEW.fullmatch(words(text, "an attack")):
        sheet, name = subject.sheet, found["name"]
        skill = int(found["skill"]) if found["skill"] else skill_for(sheet, name)
        typed = Attack(name, skill, damage_text(found["effect"] or found["dice"] or "", sheet))
        add_rows(subject, "attacks", *with_attacks(sheet, [Listed(typed)], None, []).attacks)
