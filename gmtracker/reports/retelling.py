"""The log as the players saw it. Nothing is copied across by default: each field that reaches them is named here."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from gmtracker.encounter.log import WHO, Entry, Kind

_FATES = {
    "knockdown": f"{WHO} is knocked down",
    "crippled": f"{WHO} is crippled",
    "collapse": f"{WHO} collapses",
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
    number = acting = 0
    for entry in entries:
        unseen_foe |= facing_the_unseen(entry, known)
        who, whom = (None if one in entry.unseen else known.get(one) for one in (entry.who, entry.whom))
        if who is None or entry.kind == "note":
            continue
        if entry.kind == "turn":
            if (entry.round, entry.who) == (number, acting):
                continue  # he hid and came back within it
            # What befalls someone before a round's first visible turn belongs, for them, to the round before.
            number, acting = entry.round, entry.who
        elif entry.injury and entry.round:
            number = number or 1  # or the wound would be one that he came to the fight with
        hp, fp = (entry.hp, entry.fp) if who.open else (None, None)
        follows_up = _may_follow_an_exchange(entry) and unseen_foe.get(entry.who)
        if whom and not (entry.secret or follows_up) and (who.open or not _is_his_own_affair(entry)):
            yield _told(entry, number, who, whom)
        elif template := _bare_effect(entry, hp not in (None, last_hp.get(who.id)), fp is not None):
            kind: Kind = "injury" if entry.injury else "change"
            moment = entry.moment if entry.moment in _FATES else ""
            yield Entry(number, kind, template, who.id, 0, who.name, injury=entry.injury, hp=hp, fp=fp, moment=moment)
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


def _may_follow_an_exchange(entry: Entry) -> bool:
    """Without naming the foe. A roll that is private and has no cover, such as a death check, stands by itself."""
    return entry.kind == "roll" and not entry.whom and (bool(entry.cover) or not entry.private)


def _is_his_own_affair(entry: Entry) -> bool:
    """A foe's death check would tell his HP. What comes of such a roll has an entry of its own."""
    return not entry.cover and (entry.private or (entry.kind == "roll" and not entry.whom))


def _told(entry: Entry, number: int, who: Known, whom: Known) -> Entry:
    cover = "" if entry.private and who.open else entry.cover
    # The dice of a wound are the attacker's.
    rolled = who.open and not cover and (whom.open or entry.kind != "injury")
    return Entry(
        round=number,
        kind=entry.kind,
        template=cover or entry.template,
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


def _bare_effect(entry: Entry, hp_changed: bool, fp_changed: bool) -> str:
    """What the players saw happen to someone in sight, without its cause, or "" if they saw nothing."""
    if entry.injury:
        return f"{WHO} takes {entry.injury} injury"
    pools = " and ".join(["HP"] * hp_changed + ["FP"] * fp_changed)
    return _FATES.get(entry.moment, pools and f"{WHO}'s {pools} change{'s' * (hp_changed != fp_changed)}")
