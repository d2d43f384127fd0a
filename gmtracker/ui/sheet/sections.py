"""Which blocks make up a sheet, in order. Each is cached by what it shows, so an unchanged one costs a look-up."""

from collections.abc import Iterator

from gmtracker.encounter import views
from gmtracker.encounter.scene import fighter
from gmtracker.rules.sheet import MAX_ROWS
from gmtracker.ui.sheet import lists, scores
from gmtracker.ui.sheet.armor import armor
from gmtracker.ui.sheet.attacks import attacks, wielded
from gmtracker.ui.sheet.block import Block, Frame
from gmtracker.ui.sheet.identity import conditions, identity
from gmtracker.ui.sheet.subject import Subject
lazy from gmtracker.ui.sheet.styles import styles

_FOLDED = 40  # rows of a list that are shown unasked; an archmage's hundreds would take several frames to lay out


def sections(frame: Frame, subject: Subject) -> Iterator[Block]:
    sheet, him, encounter = subject.sheet, subject.combatant, subject.desk.encounter
    fencing = encounter.rules.swashbuckling == "on"
    if him:
        row = views.row(encounter, him.id)
        yield identity(frame, him.name, sheet.portrait, (him.side, him.stance.posture, him.stance.maneuver))
        yield conditions(frame, row.chips)
        defenses: tuple[views.Cell, ...] = (row.move, row.dodge, row.parry, row.block)
    else:
        yield identity(frame, subject.name, sheet.portrait, None)
        defenses = views.at_ease(sheet)
    live = him is not None
    yield scores.attributes(frame, sheet, live)
    yield scores.build(frame, sheet, (him.hp, him.fp) if him else None)
    yield scores.defenses(frame, sheet, defenses, live)
    held = wielded(him, fighter(encounter, him.id)) if him else None
    yield from attacks(frame, sheet, held, subject.opened, fencing)
    if fencing:
        yield styles(frame, sheet.styles, sheet.familiar)
    yield armor(frame, sheet.body, sheet.male, him.stance.crippled if him else ())
    most = MAX_ROWS if subject.unfolded else _FOLDED
    yield lists.traits(frame, sheet.traits[: 2 * most])
    yield lists.unfolding(frame, "traits", len(sheet.traits[2 * most :]))
    yield lists.skills(frame, sheet.skills[:most], live)
    yield lists.unfolding(frame, "skills", len(sheet.skills[most:]))
    yield lists.spells(frame, sheet.spells[:most], sheet.pools, subject.pool if live else None)
    yield lists.unfolding(frame, "spells", len(sheet.spells[most:]))
    yield lists.other_pools(frame, sheet.pools, tuple(map(him.left_in, sheet.pools)) if him else None)
    yield lists.notes(frame, sheet.notes)
