"""The letters of the maneuvers, which are the same in every menu."""

from PySide6.QtWidgets import QMenu

from gmtracker.rules.maneuvers import MANEUVERS

# There are more maneuvers than letters, so the common ones have first choice.
_LETTERS = {
    "attack": "A",
    "feint": "F",
    "aim": "i",
    "evaluate": "E",
    "wait": "W",
    "ready": "R",
    "concentrate": "C",
    "change-posture": "h",
    "move": "M",
    "do-nothing": "N",
    "move-and-attack": "v",
    "defensive-attack": "y",
    "all-out-attack": "O",
    "all-out-attack-strong": "S",
    "all-out-attack-double": "l",
    "all-out-attack-feint": "t",
    "all-out-defense-dodge": "D",
    "all-out-defense-parry": "P",
    "all-out-defense-block": "B",
    "all-out-defense-double": "u",
    "committed-attack": "k",
    "committed-attack-strong": "g",
}


def give_letters(menu: QMenu) -> None:
    letters = {MANEUVERS[key].name: letter for key, letter in _LETTERS.items()}
    for item in menu.actions():
        title, tab, aside = item.text().replace("&", "").partition("\t")
        letter = letters.get(title)
        item.setText((title.replace(letter, f"&{letter}", 1) if letter else title) + tab + aside)
