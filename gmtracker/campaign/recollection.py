"""An encounter's past, newest first, read only as far back as it is asked for."""

from collections.abc import Collection, Iterator
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from gmtracker.campaign.campaign import Campaign
from gmtracker.encounter.log import Entry
from gmtracker.encounter.state import Encounter
from gmtracker.reports.board import Audience, Moment
from gmtracker.reports.players import RECALLED_KINDS, disclosed, public_title
from gmtracker.reports.story import Story
from gmtracker.store.log import LogRow

_MOST_AT_ONCE = 512


def _newest_first(
    campaign: Campaign, encounter: int, before: int | None = None, kinds: Collection[str] = ()
) -> Iterator[LogRow]:
    limit = 8
    while rows := campaign.log(limit=limit, before=before, kinds=kinds, encounter=encounter):
        yield from reversed(rows)
        before, limit = rows[0].id, min(4 * limit, _MOST_AT_ONCE)


class _Recalled:
    """What the players' board needs of the log, up to a row's id."""

    def __init__(self, campaign: Campaign, encounter: int, before: int | None) -> None:
        self._campaign, self._encounter, self._before = campaign, encounter, before

    def __iter__(self) -> Iterator[Entry]:
        rows = self._campaign.log(before=self._before, kinds=RECALLED_KINDS, encounter=self._encounter)
        return (row.entry for row in rows)

    def __reversed__(self) -> Iterator[Entry]:
        return (row.entry for row in _newest_first(self._campaign, self._encounter, self._before, RECALLED_KINDS))


def moments(campaign: Campaign, fight: Encounter) -> Iterator[Moment]:
    """The present, then the fight after and before each step that logged something in it."""
    yield Moment(fight, _Recalled(campaign, fight.id, None))
    later = campaign.session.store.position.step
    for step, rows in groupby(_newest_first(campaign, fight.id), attrgetter("step")):
        logged = next(rows).id
        for at in dict.fromkeys((later - 1, step) if step < later else ()):
            yield Moment(campaign.encounter_at(at, fight), _Recalled(campaign, fight.id, logged + 1), logged)
        later = step


def as_the_players_have_it(campaign: Campaign, story: Story) -> Story:
    """While someone unseen acts, their edition stops where their screen does."""
    audience = Audience()
    list(audience.look(moments(campaign, story.encounter)))
    if not (moment := audience.moment) or moment.logged is None:
        return story
    if disclosed(moment.encounter) != disclosed(story.encounter):  # of someone beyond the screen's page
        return story
    later = len(campaign.log(after=moment.logged, encounter=story.encounter.id))
    # The screen shows no title, so the one that it then had may since have been changed or come to betray someone.
    fight = replace(moment.encounter, name=public_title(story.encounter))
    return Story(story.campaign_name, fight, story.entries[: len(story.entries) - later])
