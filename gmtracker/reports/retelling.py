"""The log as the players saw it. Nothing is copied across by default: each field that reaches them is named here."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from gmtracker.encounter.log import WHO, Entry, Kind

_FATES = {
    "knockdown": f"{WHO} is knocked down",
    "crippled": f"{WHO} is crippled",
    "unconscious": f"{WHO} falls unconscious",
    "mortal": f"{WHO} is mortally wounded",
    "death": f"{WHO} dies",
}


class Known(NamedTuple):
    """Someone as the players know him. `open`: they may see his numbers."""

    id: int
    name: str
    open: bool


_NOBODY = Known(0, "", True)


def retell(entries: Iterable[Entry], known: dict[int, Known]) -> Iterator[Entry]:
    """`known` holds those in sight now, by their true ids."""
    known = known | {0: _NOBODY}
    last_hp: dict[int, int] = {}
    unseen_foe: dict[int, bool] = {}
    number = 0
    for entry in entries:
        unseen_foe |= facing_the_unseen(entry, known)
        who, whom = (None if one in entry.unseen else known.get(one) for one in (entry.who, entry.whom))
        if who is None or entry.kind == "note":
            continue
        if entry.kind == "turn":
            # What befalls someone before a round's first visible turn belongs, for them, to the round before.
            number = entry.round
        elif entry.injury and entry.round:
            number = number or 1  # or the wound would be one that he came to the fight with
        hp = entry.hp if who.open else None
        follows_up = entry.kind == "roll" and not entry.whom and unseen_foe.get(entry.who)
        if whom and not (entry.secret or follows_up) and (who.open or not _is_his_own_affair(entry)):
            yield _told(entry, number, who, whom)
        elif template := _bare_effect(entry, hp not in (None, last_hp.get(who.id))):
            kind: Kind = "injury" if entry.injury else "change"
            moment = entry.moment if entry.moment in _FATES else ""
            yield Entry(number, kind, template, who.id, who_name=who.name, injury=entry.injury, hp=hp, moment=moment)
        if hp is not None:
            last_hp[who.id] = hp


def facing_the_unseen(entry: Entry, in_sight: Container[int]) -> dict[int, bool]:
    """Who, from this entry on, is or is not in an exchange with someone unseen.

    A roll that follows from an exchange, such as a critical miss or a weapon's breaking, names no foe but betrays one.
    """
    if entry.kind in ("turn", "injury"):
        return {entry.who: False}
    if not entry.whom or entry.kind not in ("attack", "defense"):
        return {}
    who, whom = (one in entry.unseen or one not in in_sight for one in (entry.who, entry.whom))
    return {entry.whom: True} if who else {entry.who: whom}


def _is_his_own_affair(entry: Entry) -> bool:
    """A foe's death check would tell his HP. What comes of such a roll has an entry of its own."""
    return entry.private or (entry.kind == "roll" and not entry.whom and not entry.cover)


def _told(entry: Entry, number: int, who: Known, whom: Known) -> Entry:
    # The dice of a wound are the attacker's.
    rolled = who.open and not entry.cover and (whom.open or entry.kind != "injury")
    return Entry(
        round=number,
        kind=entry.kind,
        template=entry.cover or entry.template,
        who=who.id,
        whom=whom.id,
        who_name=who.name,
        whom_name=whom.name,
        dice=entry.dice if rolled else (),
        total=entry.total if rolled else None,
        target=entry.target if rolled else None,
        working=entry.working if rolled and whom.open else "",
        injury=entry.injury,
        hp=entry.hp if who.open else None,
        fp=entry.fp if who.open else None,
        moment=entry.moment,
    )


def _bare_effect(entry: Entry, hp_changed: bool) -> str:
    """What the players saw happen to someone in sight, without its cause, or "" if they saw nothing."""
    if entry.injury:
        return f"{WHO} takes {entry.injury} injury"
    return _FATES.get(entry.moment, f"{WHO}'s HP change" if hp_changed else "")
