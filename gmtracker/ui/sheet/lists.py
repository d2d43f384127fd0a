"""The lists on a sheet: traits, skills, spells and other pools; and its notes."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from gmtracker.encounter.actions import Heal, Hurt
from gmtracker.rules.sheet import Pool, Skill, Spell
from gmtracker.rules.traits import EFFECTS, trait_effect
from gmtracker.rules.value import Refusal, slug, within
from gmtracker.ui import theme
from gmtracker.ui.lettering import RIGHT, Box
from gmtracker.ui.sheet.block import KEPT, MUTED, PLAIN, SMALL, STRONG, Block, Frame
from gmtracker.ui.sheet.cells import Cell, Field, Menu, Option, choices
from gmtracker.ui.sheet.entries import add_rows, learn, levelled, several, swap_row, whole, words
from gmtracker.ui.sheet.rolls import rolling
from gmtracker.ui.sheet.subject import Subject

_NOTES_SHOWN = 4_000  # characters; the editor shows them all


def _begin(block: Block, title: str, thing: str, add: Field) -> tuple[int, int]:
    """A heading with its button for adding. Gives the heading's top, and where another button would end."""
    y = block.heading(title)
    return y, block.link(block.frame.right, y, f"+ {thing}", f"Add a {thing}", add._replace(again=True))


def _removal(field: str, at: int, row: Any, name: str) -> Option:
    return Option(f"Remove {name[:40]}", lambda subject: swap_row(subject, field, at, row))


def _rewriting(field: str, at: int, row: Any, text: str, changed: Callable[[str], Any], hint: str = "") -> Field:
    return Field(text, lambda subject, typed: swap_row(subject, field, at, row, changed(typed)), hint)


def _renaming(field: str, at: int, row: Any) -> Field:
    def save(subject: Subject, text: str) -> None:
        swap_row(subject, field, at, row, *([replace(row, name=words(text, "a name"))] if text else []))

    return Field(row.name, save, "Leave it empty to remove it.")


@lru_cache(maxsize=KEPT)
def unfolding(frame: Frame, what: str, hidden: int) -> Block:
    def unfold(subject: Subject) -> None:
        subject.unfolded = True

    block = Block(frame)
    if hidden:
        block.link(frame.right, block.next_row(), f"Show {hidden:,} more", f"Show all {what}", unfold)
    return block


def _known_traits() -> list[str]:
    return [re.sub(r"\b(?!(to|by|a)\b)(st\b|\w)", lambda found: found[0].upper(), name) for name in EFFECTS]


@lru_cache(maxsize=KEPT)
def traits(frame: Frame, lines: tuple[str, ...]) -> Block:
    """Those that the rules act on come first, each with what the rules do."""
    block = Block(frame)
    add = Field(
        "", lambda subject, text: add_rows(subject, "traits", *several(text)), "Such as Hard to Kill 2.", _known_traits
    )
    _begin(block, "Traits", "trait", add)

    def cell(box: Box, at: int, tip: str) -> Cell:
        text = lines[at]

        def save(subject: Subject, typed: str) -> None:
            swap_row(subject, "traits", at, text, *filter(None, [typed]))

        field = Field(text, save, "Leave it empty to remove it.", _known_traits)
        return Cell(box, f"Trait {at + 1}", text, field, f"{text[:600]}\n{tip}", _removal("traits", at, text, text))

    effects = [trait_effect(text) for text in lines]
    left, named = theme.MARGIN + frame.line, frame.inner * 2 // 5
    for at, effect in enumerate(effects):
        if effect:
            y = block.next_row()
            block.icon((theme.MARGIN, y, frame.line, frame.row), "check", "good")
            block.put(cell((left, y, named, frame.row), at, f"The rules act on it: {effect}"))
            inset = (frame.row - theme.metrics(SMALL.scale).height()) // 2
            tall = block.paragraph(left + named + 3, y + inset, frame.right - left - named - 3, effect, SMALL)
            block.height = max(block.height, y + inset + tall + 2)
    if others := [at for at, effect in enumerate(effects) if not effect]:
        widths = [block.measure("Left to you:", SMALL) + 6, *(block.measure(lines[at]) + 8 for at in others)]
        (x, y, width, height), *boxes = block.flow(widths)
        block.text((x + 3, y, width, height), "Left to you:", SMALL)
        for at, box in zip(others, boxes, strict=True):
            block.fill(box, theme.colours().window)
            block.put(cell(box, at, "The rules do not act on it: it is left to you."))
    return block


def _add_skills(subject: Subject, text: str) -> None:
    learn(subject, "skills", *(Skill(*levelled(item, "Stealth 12")) for item in several(text)))


def _levelled(block: Block, box: Box, title: str, name: Cell, level: Field, die: Cell | None) -> None:
    """A name, its level and the die that rolls it."""
    x, y, width, height = box
    side, number = block.frame.row if die else 0, block.frame.line * 2
    block.put(name._replace(box=(x, y, width - side - number, height)))
    block.put(Cell((x + width - side - number, y, number, height), f"{title} level", level.text, level), STRONG, RIGHT)
    if die:
        block.cells.append(die._replace(box=(x + width - side, y, side, height)))
        block.die(block.cells[-1].box)


@lru_cache(maxsize=KEPT)
def skills(frame: Frame, rows: tuple[Skill, ...], live: bool) -> Block:
    block = Block(frame)
    _begin(block, "Skills", "skill", Field("", _add_skills, "A name and a level: Stealth 12"))
    top, width, down = block.height, (frame.inner - frame.line) // 2, -(-len(rows) // 2)
    for at, skill in enumerate(rows):
        box = (theme.MARGIN + at // down * (width + frame.line), top + at % down * frame.row, width, frame.row)
        title, remove = f"Skill {at + 1}", _removal("skills", at, skill, skill.name)
        name = Cell(box, title, skill.name, _renaming("skills", at, skill), skill.name, remove)
        _levelled(block, box, title, name, _skill_level(at, skill), rolling(box, skill.name) if live else None)
    block.height = top + down * frame.row
    return block


def _skill_level(at: int, skill: Skill) -> Field:
    def save(subject: Subject, text: str) -> None:
        swap_row(subject, "skills", at, skill, replace(skill, level=whole(text, "A level")))

    return Field(str(skill.level), save, "Attacks that use this skill follow it.")


def _add_spells(subject: Subject, text: str) -> None:
    def spell(item: str) -> Spell:
        named, *cost = re.split(r"\s+cost\s+", item, maxsplit=1, flags=re.IGNORECASE)
        return Spell(*levelled(named, "Haste 14 cost 2"), words("".join(cost), "a cost"))

    learn(subject, "spells", *map(spell, several(text)))


@lru_cache(maxsize=KEPT)
def spells(frame: Frame, rows: tuple[Spell, ...], pools: tuple[Pool, ...], paying: str | None) -> Block:
    """`paying` is the pool that a casting comes off, in a fight."""
    block = Block(frame)
    y, right = _begin(block, "Spells", "spell", Field("", _add_spells, "A name, a level and a cost: Haste 14 cost 2"))
    if rows and paying:
        sources = {"fp": "FP", **{pool.name: pool.name for pool in pools}, "hp": "HP"}
        menu = choices(((name, key) for key, name in sources.items()), paying, Subject.pay_from)
        block.link(right, y, f"pay from {sources.get(paying, paying)} ▾", "Pay spells from", menu)
        block.cells.reverse()
    priced = frame.line * 6
    for at, spell in enumerate(rows):
        _spell(block, (theme.MARGIN, block.next_row(), frame.inner - priced, frame.row), at, spell, bool(paying))
    return block


def _spell(block: Block, box: Box, at: int, spell: Spell, live: bool) -> None:
    x, y, width, height = box
    title, remove = f"Spell {at + 1}", _removal("spells", at, spell, spell.name)
    name = Cell(box, title, spell.name, _renaming("spells", at, spell), spell.name, remove)
    level = _rewriting("spells", at, spell, str(spell.level), lambda text: replace(spell, level=whole(text, "A level")))
    _levelled(block, box, title, name, level, rolling(box, spell.name, spell=True) if live else None)
    cost = _rewriting("spells", at, spell, spell.cost, lambda text: replace(spell, cost=words(text, "a cost")))
    cell = Cell((x + width, y, block.frame.inner - width, height), f"{title} cost", spell.cost, cost, spell.cost)
    block.put(cell, SMALL, text=f"cost {spell.cost or '–'}")


def _pool(subject: Subject, name: str, maximum: int, old: Pool | None = None) -> Pool:
    within("A pool's points", maximum, 0, 100_000)
    if slug(name) in ("hp", "fp", *(slug(pool.name) for pool in subject.sheet.pools if pool != old)):
        raise Refusal(f"{subject.name} already has a pool called {name}.")
    return Pool(name, maximum)


@lru_cache(maxsize=KEPT)
def other_pools(frame: Frame, rows: tuple[Pool, ...], left: tuple[int, ...] | None) -> Block:
    """`left` is what remains of each, in a fight."""
    block = Block(frame)

    def add(subject: Subject, text: str) -> None:
        add_rows(subject, "pools", _pool(subject, *levelled(text, "Energy Reserve 10")))

    _begin(block, "Other pools", "pool", Field("", add, "A name and its points: Energy Reserve 10"))
    for at, pool in enumerate(rows):
        _pool_row(block, at, pool, None if left is None else left[at])
    return block


def _pool_row(block: Block, at: int, pool: Pool, left: int | None) -> None:
    def rename(subject: Subject, text: str) -> None:
        renamed = [_pool(subject, words(text, "a name"), pool.maximum, pool)] if text else []
        swap_row(subject, "pools", at, pool, *renamed)

    def resize(subject: Subject, text: str) -> None:
        swap_row(subject, "pools", at, pool, _pool(subject, pool.name, whole(text, pool.name), pool))

    def spend(subject: Subject, text: str) -> None:
        wanted, him = whole(text, pool.name), subject.combatant
        within(pool.name, wanted, 0, pool.maximum)
        if more := (him.left_in(pool) if him else pool.maximum) - wanted:
            subject.do(lambda who: Hurt(who, more, pool.name) if more > 0 else Heal(who, -more, pool.name))

    frame, y, title = block.frame, block.next_row(), f"Pool {at + 1}"
    number = frame.line * 3
    x = frame.right - 2 * number
    named = Field(pool.name, rename, "Leave it empty to remove it.")
    remove = _removal("pools", at, pool, pool.name)
    block.put(Cell((theme.MARGIN, y, x - theme.MARGIN, frame.row), title, pool.name, named, clear=remove))
    if left is not None:
        refill = Menu(lambda _: [Option("Refill", lambda subject: spend(subject, str(pool.maximum)))])
        cell = Cell((x, y, number, frame.row), f"{title} left", str(left), Field(str(left), spend), more=refill)
        block.put(cell, STRONG, RIGHT)
    size = str(pool.maximum)
    cell = Cell((x + number, y, number, frame.row), f"{title} size", size, Field(size, resize))
    block.put(cell, STRONG if left is None else MUTED, text=size if left is None else f"/{size}")


@lru_cache(maxsize=KEPT)
def notes(frame: Frame, text: str) -> Block:
    block = Block(frame)
    block.heading("Notes")
    shown = text if len(text) <= _NOTES_SHOWN else f"{text[:_NOTES_SHOWN]}…\nOpen the notes to read the rest."
    words_shown, look = (shown, PLAIN) if text.strip() else ("Tactics, loot, a voice. Only you see these.", MUTED)
    tall = block.paragraph(theme.MARGIN + 3, block.height + 2, frame.inner - 6, words_shown, look) + 6
    field = Field(text, lambda subject, typed: subject.state(notes=typed), "Esc or Ctrl+Enter saves them.", lines=True)
    block.cells.append(Cell((theme.MARGIN, block.height, frame.inner, tall), "Notes", text[:200], field))
    block.height += tall + theme.MARGIN
    return block
