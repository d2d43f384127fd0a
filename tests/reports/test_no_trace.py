"""Over random action sequences, nothing unseen reaches the players."""

import re

import pytest

from gmtracker.encounter import actions as a
from gmtracker.reports.board import Audience
from gmtracker.reports.export import FORMATS
from gmtracker.reports.lanes import lanes
from gmtracker.reports.players import in_sight, players_view
from gmtracker.rules.value import Refusal
from tests.reports.evenings import FIRST_STEPS, Evening, leaks
from tests.reports.fights import Fight, exported


def steps(seed, count):
    """After each: the fight, the action, and whether it concerned only the unseen."""
    fight, evening = Fight("Lurker's ambush", seed), Evening(seed)
    fight.do(*FIRST_STEPS)
    yield fight, None, False
    for _ in range(count):
        action, secret = evening.action(fight.encounter)
        try:
            fight.do(action)
        except Refusal:
            continue
        yield fight, action, secret


def account_of(fight):
    return players_view(fight.encounter, fight.entries).account("")


@pytest.mark.parametrize("seed", range(30))
def test_what_happens_out_of_sight_changes_nothing_that_the_players_have(seed):
    audience, board, account = Audience(), None, None
    seen = set()
    for fight, action, secret in steps(seed, 70):
        before = board, account
        board, account = fight.shown_to(audience), account_of(fight)
        assert board == fight.shown_to(Audience())
        assert not leaks(repr((board, account)))
        if secret:
            assert (board, account) == before
        acting = fight.encounter.combatants.get(fight.encounter.turn)
        if action == a.Next() and acting and not in_sight(acting):
            assert board == before[0]

        numbers = sorted(int(found[1]) for one in account.cast.values() if (found := re.match(r"Orc (\d+)", one.name)))
        seen |= {one.id for one in fight.encounter.in_order() if one.seen_as == "Orc"}
        assert not numbers or numbers[-1] <= len(seen)
        assert sorted(account.cast) == list(range(1, len(account.cast) + 1))
        for lane in lanes(account):
            assert lane.hp[max(lane.hp)] == lane.figure.hp
            assert max(lane.hp) <= account.rounds


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("suffix", FORMATS)
def test_no_players_edition_holds_a_secret_that_the_gms_does(tmp_path, suffix, seed):
    *_, (fight, _, _) = steps(seed, 120)
    assert {"Lurker", "Vampire", "gm-only", "7919"} <= set(leaks(exported(tmp_path, fight.story, suffix)))
    text = exported(tmp_path, fight.story, suffix, players=True)
    assert not leaks(text)
    assert "Innkeeper" in text
    fight.do(a.Add(fight.encounter.combatants[4].sheet, hidden=True, name="Orc"), a.Note("one more"))
    assert exported(tmp_path, fight.story, suffix, players=True) == text
