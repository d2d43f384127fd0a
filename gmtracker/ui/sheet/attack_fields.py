"""Every field of one attack: how each is edited, and the form that shows the rarer ones."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from gmtracker.rules.value import Refusal, within
from gmtracker.rules.weapon import MAX_PELLETS, OF_THE_WEAPON, Attack, Basis, Hilt, Missile, Quality
from gmtracker.ui import theme
from gmtracker.ui.lettering import CENTRE, RIGHT
from gmtracker.ui.sheet.block import LINK, PLAIN, SMALL, Block, Type
from gmtracker.ui.sheet.cells import Cell, Field, Option, Use, choices
from gmtracker.ui.sheet.entries import damage_text, decimal, means_none, position, swap_row, whole, words
from gmtracker.ui.sheet.subject import Subject


class _Detail(NamedTuple):
    field: str
    label: str
    hint: str
    values: tuple[str, ...] = ()  # to choose from
    blank: str = "–"  # how an empty value shows
    limits: tuple[int, int] = (0, 100_000)


_GENERAL = (
    _Detail("usage", "Usage", "Such as Swing or Thrust."),
    _Detail("skill_name", "Skill", "The skill that it is used with, such as Broadsword."),
    _Detail("reach", "Reach", "Such as C, 1 or 1-2."),
    _Detail("range", "Range", "Such as 150/200 or x10/x15. Any range makes it a ranged attack."),
    _Detail("weight", "Weight", "In pounds; empty if unknown.", blank="unknown"),
    _Detail("strength", "Minimum ST", "0 for none."),
    _Detail("based_on", "Dice follow", "Whether damage in dice moves with ST.", get_args(Basis), "nothing"),
    _Detail("quality", "Quality", "Counts when it may break.", get_args(Quality)),
    _Detail("load_included", "Load counted", "Levels of encumbrance already in this skill.", limits=(0, 4)),
)
_RANGED = (
    _Detail("missile", "Missile", "Decides whether it can be blocked or parried.", get_args(Missile), "by damage"),
    _Detail("acc", "Acc", "Added after Aim."),
    _Detail("rof", "RoF", "Shots a turn. For 3x9, write 3 here and 9 under Pellets.", limits=(1, 100_000)),
    _Detail("pellets", "Pellets", "In each shot: the 9 of RoF 3x9.", limits=(1, MAX_PELLETS)),
    _Detail("recoil", "Recoil", "Margin for each further hit.", limits=(1, 100_000)),
    _Detail("shots", "Shots", "0 never runs out."),
    _Detail("reload", "Reload", "Ready maneuvers to reload."),
    _Detail("bulk", "Bulk", "Such as -4.", limits=(-100, 0)),
)
_FENCING = (
    _Detail("excess_inches", "Too long by", "Inches of over-long blade."),
    _Detail("lightened", "Lightened", "Weight classes by which it is built lighter.", limits=(0, 2)),
    _Detail("hilt", "Basket hilt", "A basket hilt, sized for a gauntlet, or not yet practised with.", get_args(Hilt)),
)
_FLAGS = {
    "unarmed": "Unarmed",
    "fencing": "Fencing",
    "unbalanced": "Unbalanced",
    "two_handed": "Two-handed",
    "flail": "Flail",
    "ignores_dr": "Ignores DR",
    "ready": "Starts in hand",
    "reload_each": "Loads singly",
}
_DETAILS = {detail.field: detail for detail in (*_GENERAL, *_RANGED, *_FENCING)}


class AttackRow(NamedTuple):
    at: int
    attack: Attack

    def title(self, what: str) -> str:
        return f"Attack {self.at + 1} {what}"

    def change(self, subject: Subject, field: str, value: Any) -> None:
        attacks = subject.sheet.attacks
        mine, shared = position(attacks, self.at, self.attack), field in OF_THE_WEAPON
        changed = (
            replace(attack, **{field: value}) if at == mine or (shared and attack.name == self.attack.name) else attack
            for at, attack in enumerate(attacks)
        )
        subject.state(attacks=tuple(changed))

    def _field(self, field: str, read: Callable[[Subject, str], object], hint: str) -> Field:
        value = getattr(self.attack, field)
        text = "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
        return Field(text, lambda subject, typed: self.change(subject, field, read(subject, typed)), hint)

    def text(self, field: str) -> Field:
        def read(_: Subject, text: str) -> str:
            if field == "name" and not text:
                raise Refusal("An attack needs a name. To remove it, press Esc and then Delete.")
            return words(text, "this field")

        return self._field(field, read, _DETAILS[field].hint if field in _DETAILS else "")

    def skill(self) -> Field:
        def read(_: Subject, text: str) -> int | None:
            return None if not text or means_none(text) else whole(text, "Skill")

        return self._field("skill", read, "Leave it empty if it is not rolled to hit.")

    def damage(self) -> Field:
        hint = "Such as 2d+1 cut, sw+1 cut (which follows ST) or only words."
        return self._field("damage", lambda subject, text: damage_text(text, subject.sheet), hint)

    def parry(self, score: int | None) -> Field:
        def save(subject: Subject, text: str) -> None:
            stated = None if not text or means_none(text) else whole(text, "Parry")
            adjust = subject.sheet.parrying(self.attack, stated).parry_adjust if text else 0
            self.change(subject, "parry_adjust", adjust)

        hint = "Without DB. Leave it empty to follow the skill; “no” cannot parry."
        return Field("no" if score is None else str(score), save, hint)

    def detail(self, detail: _Detail) -> Use:
        field, current = detail.field, getattr(self.attack, detail.field)

        def read(_: Subject, text: str) -> float | None:
            if field == "weight":
                return decimal(text.removesuffix("lb"), detail.label) if text else None
            number = whole(text, detail.label) if text else max(detail.limits[0], 0)
            within(detail.label, number, *detail.limits)
            return number

        if detail.values:
            labelled = (((value or detail.blank.replace("–", "none")).capitalize(), value) for value in detail.values)
            return choices(labelled, current, lambda subject, value: self.change(subject, field, value))
        return self.text(field) if isinstance(current, str) else self._field(field, read, detail.hint)

    def toggle(self, flag: str) -> Use:
        return lambda subject: self.change(subject, flag, not getattr(self.attack, flag))

    def removal(self) -> Option:
        def remove(subject: Subject) -> None:
            swap_row(subject, "attacks", self.at, self.attack)
            subject.opened = -1

        return Option("Remove the attack", remove)

    def arrangements(self) -> list[Option]:
        def duplicate(subject: Subject) -> None:
            swap_row(subject, "attacks", self.at, self.attack, self.attack, self.attack)
            subject.opened = self.at + 1

        def lead(subject: Subject) -> None:
            others = list(subject.sheet.attacks)
            first = others.pop(position(subject.sheet.attacks, self.at, self.attack))
            subject.state(attacks=(first, *others))
            subject.opened = -1

        return [Option("Duplicate", duplicate), *([Option("Make it the default", lead)] if self.at else [])]


def details(block: Block, row: AttackRow, fencing: bool) -> None:
    frame, attack, top = block.frame, row.attack, block.height
    left = theme.MARGIN + frame.line
    column = (frame.right - left) // 2
    named = round(frame.line * 5.4)
    shown = (*_GENERAL, *(_RANGED if attack.range else ()), *(_FENCING if fencing and not attack.range else ()))
    y = top
    for at, detail in enumerate(shown):
        x, y = left + at % 2 * column, y if at % 2 else block.next_row()
        value = getattr(attack, detail.field)
        text = detail.blank if value in (None, "") else f"{value:g} lb" if detail.field == "weight" else str(value)
        block.text((x, y, named - 3, frame.row), detail.label, SMALL, RIGHT)
        box = (x + named, y, column - named, frame.row)
        cell = Cell(box, row.title(f"detail: {detail.label}"), text, row.detail(detail), detail.hint)
        block.put(cell, PLAIN, text=f"{text} ▾" if detail.values else text)
    flags = {flag: f"{'☑' if getattr(attack, flag) else '☐'} {label}" for flag, label in _FLAGS.items()}
    if not attack.shots:
        del flags["reload_each"]
    boxes = block.flow([(frame.right - left) // 3 - 3] * len(flags), left)
    for (flag, text), box in zip(flags.items(), boxes, strict=True):
        on = getattr(attack, flag)
        cell = Cell(box, row.title(_FLAGS[flag]), "yes" if on else "no", row.toggle(flag))
        block.put(cell, Type("text" if on else "muted"), text=text)
    options = [*row.arrangements(), row.removal()]
    boxes = block.flow([block.measure(option.label, LINK) + 12 for option in options], left)
    for option, box in zip(options, boxes, strict=True):
        block.put(Cell(box, row.title(option.label), "", option.use), LINK, CENTRE, option.label)
    block.fill((theme.MARGIN, top, frame.inner, block.height - top), theme.colours().window)
    block.height += 3
