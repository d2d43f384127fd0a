"""What a place on the page does when it is used. None of these names a creature, so like sheets share them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gmtracker.ui.lettering import Box
from gmtracker.ui.popup import Popup
from gmtracker.ui.sheet.subject import Subject

type Act = Callable[[Subject], object]


class Field(NamedTuple):
    """Text that is edited in place. `save` raises a Refusal for what it cannot take."""

    text: str
    save: Callable[[Subject, str], object]
    hint: str = ""
    words: Callable[[], Iterable[str]] | None = None  # to complete from
    lines: bool = False
    again: bool = False  # opens afresh after each entry, so that a list can be typed in one go


class Option(NamedTuple):
    label: str
    use: Use
    checked: bool | None = None


class Menu(NamedTuple):
    options: Callable[[Subject], Sequence[Option]]


class Picker(NamedTuple):
    """A popup of its own, which opens under the cell."""

    make: Callable[[QWidget, Subject], Popup]


type Use = Field | Menu | Picker | Act


class Cell(NamedTuple):
    """`use` is for a click or Enter. `clear` is for Delete, and ends the context menu that `more` begins.

    `name` says what the cell is, without its value, so the cursor finds it again after an edit or on another sheet.
    """

    box: Box
    name: str
    value: str
    use: Use | None
    tip: str = ""
    clear: Option | None = None
    more: Menu | None = None
    typed: Field | None = None  # what typing begins, where that is not `use`


def choices(values: Iterable[tuple[str, object]], current: object, choose: Callable[..., object]) -> Menu:
    """A menu of labelled values, with the current one ticked. `choose` takes the subject and the value."""

    def option(label: str, value: object) -> Option:
        return Option(label, lambda subject: choose(subject, value), value == current)

    listed = tuple(values)
    return Menu(lambda _: [option(label, value) for label, value in listed])
