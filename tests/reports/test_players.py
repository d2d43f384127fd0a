import json
import random

import pytest
from msgspec.structs import replace

from gmtracker.encounter import actions as a
from gmtracker.encounter.log import WHO, WHOM, Entry
from gmtracker.reports.board import MAX_CARDS, Audience, board_of
from gmtracker.reports.export import export
from gmtracker.reports.lanes import lanes
from gmtracker.reports.players import Owed, players_view, public_names
from gmtracker.rules.plan import Plan
from gmtracker.rules.value import Refusal
from tests.encounter.table import SWORD, armed, play
from tests.reports.fights import Fight, creature, exported, picture


@pytest.fixture
def fight():
    """In turn order: Knight, the hidden Lurker, Orc."""
    fight = Fight()
    fight.knight = fight.add(creature("Knight", 7, 15), "pc")
    fight.lurker = fight.add(creature("Lurker", 6), hidden=True)
    fight.orc = fight.add(creature("Orc", 5, 20, portrait=picture()))
    return fight


def view(fight):
    return players_view(fight.encounter, fight.entries)


def board(fight):
    return board_of(fight.encounter, fight.entries)


def told(fight):
    return [entry.text for entry in view(fight).account("").entries if entry.kind not in ("join", "turn")]


def test_a_foe_shows_a_word_until_he_is_revealed(fight):
    fight.do(a.Next(), a.MakeAttack(fight.orc, (fight.knight,), attack_total=15), a.Hit((fight.orc,), "4 cut"))
    figure, entries = view(fight).figure(fight.orc), view(fight).account("").entries[-2:]
    assert (figure.health, figure.hp, figure.fp, figure.live, figure.conditions) == ("hurt", None, None, (), ())
    assert [(entry.total, entry.target, entry.working, entry.hp) for entry in entries] == [(None, None, "", None)] * 2
    fight.set(fight.orc, "revealed")
    figure, (attack, wound) = view(fight).figure(fight.orc), view(fight).account("").entries[-2:]
    assert (figure.hp, figure.live, attack.total, attack.target, wound.hp) == (14, (5, 8, 9, None), 15, 13, 14)


def test_one_who_springs_out_on_his_own_turn_is_the_last_seen_to_act(fight):
    fight.set(fight.orc, "hidden")
    fight.do(a.Next(), a.Next())
    fight.set(fight.lurker, "hidden", False)
    sprung = fight.shown_to(Audience())
    fight.do(a.Next())
    assert (sprung.acting.name, fight.shown_to(Audience())) == ("Lurker", sprung)
    turns = [entry.text for entry in view(fight).account("").entries if entry.kind == "turn"]
    assert turns == ["Knight's turn", "Lurker's turn"]


def test_he_joins_in_the_round_of_that_turn_which_is_told_once(fight):
    fight.do(a.Place((fight.lurker,), fight.knight), a.Next())
    for hidden in (False, True, False):
        fight.set(fight.lurker, "hidden", hidden)
    seen = [(entry.round, entry.kind) for entry in view(fight).account("").entries if entry.who_name == "Lurker"]
    assert seen == [(1, "turn"), (1, "join"), (1, "join")]


def test_a_wound_from_the_unseen_begins_the_fight_for_the_players(fight):
    fight.do(a.Place((fight.lurker,), fight.knight), a.Next())
    assert view(fight).account("").rounds == 0
    fight.do(a.Hit((fight.knight,), "3 cut", attacker=fight.lurker))
    assert view(fight).account("").rounds == 1


@pytest.mark.parametrize(
    ("target", "call"),
    [(2, "Roll 4 or less (score 2)"), (16, "Roll 16 or less"), (18, "Roll 16 or less (score 18)"), (None, "Roll 3d")],
)
def test_the_call_for_a_roll_names_the_totals_that_succeed(target, call):
    assert Owed("Ann", "Dodge", "3d", target).call == call


def test_a_foes_feint_reads_as_an_attack_that_missed():
    def seen(line):
        table = play(f"rule swashbuckling on / set Bob side foe / next / {line}", Ann=armed(SWORD), Bob=armed(SWORD))
        return players_view(table.encounter, table.log).account("").entries

    assert seen("attack Bob Ann feint roll 8 defense 14") == seen("attack Bob Ann roll 16")


def test_an_alias_covers_old_entries_the_portrait_and_a_telling_title():
    fight = Fight("The vampire's lair")
    vampire = fight.add(creature("Vampire", portrait=picture()))
    fight.do(a.Hurt((vampire,), 1))
    assert view(fight).account("").title == "The vampire's lair"
    fight.set(vampire, "alias", "Innkeeper")
    account = view(fight).account("")
    assert told(fight) == ["Innkeeper takes 1 injury"]
    assert (account.title, account.cast[1].name, account.cast[1].portrait) == ("An encounter", "Innkeeper", b"")


def test_copies_are_numbered_without_the_unseen_and_otherwise_as_the_gm_has_them():
    fight = Fight()
    one, two, three, four = fight.add(creature("Orc"), copies=4)
    fight.do(a.Remove((one,)))
    assert [public_names(fight.encounter)[who] for who in (two, three, four)] == ["Orc 2", "Orc 3", "Orc 4"]
    fight.set(three, "hidden")
    assert public_names(fight.encounter) == {one: "Orc 1", two: "Orc 2", four: "Orc 3"}
    fight.do(a.Set((one + 1, four), "alias", "Monk"))
    assert public_names(fight.encounter) == {one: "Orc", two: "Monk 1", four: "Monk 2"}


@pytest.mark.parametrize("name", ["Grishnak", "Goblin"])
@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("adds", [(3,), (2,), (1, 1), (1, 2)])
def test_renaming_a_copy_changes_nobody_elses_name(adds, hidden, name):
    for place in range(sum(adds)):
        fight = Fight()
        orcs = [who for copies in adds for who in fight.add(creature("Orc"), copies=copies)]
        fight.add(creature("Goblin"), copies=2)
        renamed = orcs[place]
        fight.set(renamed, "hidden", hidden)
        before = public_names(fight.encounter)
        for action in (a.Set((renamed,), "name", name), a.Sort(reroll=True), a.Remove((renamed,)), a.Sort(reroll=True)):
            fight.do(action)
            after = public_names(fight.encounter)
            assert after | {renamed: ""} == before | {renamed: ""}
            assert after.get(renamed) == (None if hidden else "Goblin 3" if name == "Goblin" else name)


def test_one_who_takes_the_name_of_copies_is_numbered_after_them():
    fight = Fight()
    goblin, orcs = fight.add(creature("Goblin")), fight.add(creature("Orc"), copies=2)
    fight.set(goblin, "name", "Orc")
    assert [public_names(fight.encounter)[who] for who in (*orcs, goblin)] == ["Orc 1", "Orc 2", "Orc 3"]


def test_no_copy_is_given_the_number_that_is_part_of_anothers_name():
    fight = Fight()
    fight.add(creature("Guard 2"), "pc")
    fight.add(creature("Guard"), copies=2)
    assert sorted(public_names(fight.encounter).values()) == ["Guard 1", "Guard 2", "Guard 3"]


def test_a_copy_who_gets_his_name_back_is_a_copy_again():
    fight = Fight()
    one, two, three = fight.add(creature("Orc"), copies=3)
    fight.do(a.Set((one,), "hidden", True), a.Set((two,), "name", "Grishnak"), a.Set((two,), "name", "Orc 2"))
    assert public_names(fight.encounter) == {two: "Orc 1", three: "Orc 2"}


def test_renaming_one_of_two_with_the_same_alias_changes_neither():
    fight = Fight()
    one, two = fight.add(creature("Orc"), copies=2, alias="Monk")
    fight.set(two, "name", "Grishnak")
    assert public_names(fight.encounter) == {one: "Monk 1", two: "Monk 2"}


def names(fight, *ids):
    return [public_names(fight.encounter).get(who) for who in ids]


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize("field", ["hidden", "reserve"])
def test_a_copy_who_comes_into_sight_takes_the_next_number(field, begun):
    fight = Fight()
    orcs = one, two, three, _, _ = fight.add(creature("Orc"), copies=5)
    fight.do(a.Set((one, two, three), field, True), *[a.Next()] * begun, a.Set((three, two), field, False))
    assert names(fight, *orcs) == [None, "Orc 3", "Orc 4", "Orc 1", "Orc 2"]
    late = fight.add(creature("Orc"))
    fight.set(one, field, False)
    assert names(fight, *orcs, late) == ["Orc 6", "Orc 3", "Orc 4", "Orc 1", "Orc 2", "Orc 5"]


@pytest.mark.parametrize(
    ("field", "on", "off", "meanwhile"),
    [("alias", "Monk", "none", "Monk"), ("hidden", True, False, None), ("reserve", True, False, None)],
)
def test_in_a_fight_a_copys_number_waits_for_him(field, on, off, meanwhile):
    fight = Fight()
    orcs = fight.add(creature("Orc"), copies=3)
    fight.do(a.Next(), a.Set((orcs[1],), field, on))
    orcs.append(fight.add(creature("Orc")))
    assert names(fight, *orcs) == ["Orc 1", meanwhile, "Orc 3", "Orc 4"]
    fight.set(orcs[1], field, off)
    assert names(fight, *orcs) == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]


def test_a_renamed_copy_who_is_hidden_before_the_fight_leaves_no_gap():
    fight = Fight()
    one, two, three = fight.add(creature("Orc"), copies=3)
    fight.do(a.Set((two,), "name", "Grishnak"), a.Set((two,), "hidden", True), a.Next())
    assert names(fight, one, two, three) == ["Orc 1", None, "Orc 2"]


@pytest.mark.parametrize("member", [0, 1])
def test_one_who_left_and_is_added_again_is_not_his_own_namesake(member):
    fight = Fight()
    fight.do(a.Remove((fight.add(creature("Knight"), member=member),)))
    knight = fight.add(creature("Knight"), member=member)
    assert names(fight, knight) == ["Knight"]
    fight.do(a.Set((knight,), "hidden", True), a.Set((knight,), "hidden", False))
    assert names(fight, knight) == ["Knight"]


@pytest.mark.parametrize("seed", range(20))
def test_in_a_fight_no_number_changes_hands_and_none_is_skipped(seed):
    fight, pick = Fight(), random.Random(seed).choice
    fight.add(creature("Knight", 7), "pc")
    fight.add(creature("Orc"), copies=2, hidden=True)
    fight.add(creature("Orc"), copies=2)
    fight.add(creature("Monk"), copies=2)
    fight.do(a.Next())
    holders = {}
    for turn in range(60):
        for who, name in public_names(fight.encounter).items():
            assert holders.setdefault(name, who) == who
        for stem in ("Orc", "Monk"):
            given = {name for name in holders if name.startswith(stem)}
            assert given == {f"{stem} {number + 1}" for number in range(len(given))}
        who = (pick(fight.encounter.order[1:]),)
        choices = [
            *(a.Set(who, field, on) for field in ("hidden", "reserve") for on in (True, False, False)),
            *(a.Set(who, "alias", alias) for alias in ("Orc", "Monk", "none")),
            a.Set(who, "name", f"Grishnak{turn}"),
            a.Add(creature("Orc"), hidden=pick([True, False])),
            a.Sort(reroll=True),
        ]
        fight.do(pick(choices + [a.Remove(who)] * (len(fight.encounter.order) > 3)))


def test_next_is_who_truly_comes_next_in_a_round_whose_order_has_changed(fight):
    fight.do(a.Next(), a.Place((fight.knight,), None), a.Set((fight.lurker,), "hidden", False))
    fight.do(a.Next(), a.Place((fight.lurker,), fight.knight))
    assert [card.figure.name for card in board(fight).cards] == ["Orc", "Lurker", "Knight"]
    assert (board(fight).acting.name, board(fight).next) == ("Lurker", "Orc")
    fight.do(a.Next())
    assert board(fight).acting.name == "Orc"


def test_the_turn_stays_where_it_was_last_seen(fight):
    fight.do(a.Next())
    before = board(fight)
    assert (before.acting.name, before.next) == ("Knight", "Orc")
    fight.do(a.Next())
    assert board(fight) == before
    fight.do(a.Next())
    assert (board(fight).acting.name, board(fight).next) == ("Orc", "Knight")


def test_a_round_begins_with_its_first_visible_turn(fight):
    fight.do(a.Place((fight.lurker,), fight.knight))
    rounds = []
    for _ in range(5):
        fight.do(a.Next())
        rounds.append((board(fight).round, view(fight).account("").rounds))
    assert rounds == [(0, 0), (1, 1), (1, 1), (1, 1), (2, 2)]


def test_a_timer_that_runs_out_does_not_tell_that_the_turn_has_passed(fight):
    fight.do(a.Mark((fight.knight,), "blessed", turns=1), a.Next())
    audience = Audience()
    before = fight.shown_to(audience)
    for action in (a.Next(), a.Hurt((fight.lurker,), 1)):
        fight.do(action)
        assert fight.shown_to(audience) == fight.shown_to(Audience()) == before != board(fight)
    fight.do(a.Hurt((fight.knight,), 1))
    assert fight.shown_to(audience).acting.hp == 14


@pytest.mark.parametrize("afterwards", ["stays hidden", "is removed", "comes out"])
def test_the_victim_of_an_unseen_blow_keeps_the_right_hp(fight, afterwards):
    fight.do(a.Next(), a.Hit((fight.knight,), "2 cut", attacker=fight.lurker))
    fight.do(a.Hit((fight.lurker,), "1 cr", attacker=fight.knight))
    if afterwards != "stays hidden":
        fight.do(a.Remove((fight.lurker,)) if afterwards == "is removed" else a.Set((fight.lurker,), "hidden", False))
    assert told(fight) == ["Knight takes 3 injury"]
    (lane,) = lanes(view(fight).account(""))
    assert lane.hp == {0: 15, 1: 12}


@pytest.mark.parametrize(("foe", "shown"), [("lurker", False), ("orc", True)])
def test_a_critical_miss_shows_only_if_its_target_does(fight, foe, shown):
    fight.do(a.SetRules(replace(fight.encounter.rules, tables="asked")), a.Next())
    fight.do(a.MakeAttack(fight.knight, (getattr(fight, foe),)), a.Answer(total=18))
    assert [owed.label for owed in view(fight).owed] == ["Critical miss table"] * shown
    fight.do(a.Answer(total=7))
    assert any("critical miss table" in line for line in told(fight)) == shown


def test_one_who_is_hidden_later_leaves_the_old_entries_too(fight):
    fight.do(a.Next(), a.Hit((fight.knight,), "2 cut", attacker=fight.orc))
    fight.set(fight.orc, "hidden")
    assert "Orc" not in repr(view(fight).account(""))
    assert told(fight) == ["Knight takes 3 injury"]


def test_a_hold_names_the_other_only_as_the_players_know_him(fight):
    grapple = a.MakeAttack(fight.orc, (fight.knight,), Plan(techniques=("grapple",)), attack_total=8, defense_total=15)
    fight.do(a.Next(), grapple)
    fight.set(fight.orc, "alias", "Monk")
    ((label, _),) = view(fight).figure(fight.knight).conditions
    assert "Monk" in label
    fight.set(fight.orc, "hidden")
    assert view(fight).figure(fight.knight).conditions == ()


def test_a_player_is_shown_the_roll_he_owes_unless_it_would_betray_someone(fight):
    fight.set(fight.orc, "rolls", "table")
    fight.do(a.Next(), a.MakeAttack(fight.lurker, (fight.knight,), attack_total=9), a.Check((fight.orc,), "HT"))
    assert (len(fight.encounter.waiting), view(fight).owed) == (2, ())
    fight.do(a.Check((fight.knight,), "HT", 2))
    assert view(fight).owed == (Owed("Knight", "HT", "3d", 12),)


def test_a_cover_stands_in_for_what_happened(fight):
    numbers = {"dice": (1, 2, 3), "total": 6, "target": 13, "working": "Sword 13", "cover": f"{WHO} misses {WHOM}"}
    fight.entries.append(Entry(0, "attack", f"{WHO} lures {WHOM} on", fight.knight, fight.orc, **numbers))
    assert view(fight).account("").entries[-1] == Entry(0, "attack", f"{WHO} misses {WHOM}", 1, 2, "Knight", "Orc")


def test_the_gms_own_condition_on_a_foe_is_his_secret(fight):
    fight.do(a.Mark((fight.orc,), "possessed", turns=1), a.Mark((fight.orc,), "blind"), *[a.Next()] * 4)
    assert "possessed" not in repr(view(fight).account(""))
    assert [label for label, _ in view(fight).figure(fight.orc).conditions] == ["blind"]


def test_ids_have_no_gap_and_fights_to_come_stay_out(tmp_path, fight):
    fight.do(a.Next())
    later = Fight("Next week")
    text = exported(tmp_path, [fight.story, later.story], ".json", players=True, whole=True)
    (encounter,) = json.loads(text)["encounters"]
    assert [(one["id"], one["name"]) for one in encounter["cast"]] == [(1, "Knight"), (2, "Orc")]
    with pytest.raises(Refusal, match="no encounter has been played"):
        export(tmp_path / "log.md", [later.story, later.story], players=True, whole=True)


def test_a_crowd_is_shown_by_the_page_that_holds_the_turn():
    fight = Fight()
    fight.add(creature("Knight", 6), "pc")
    fight.add(creature("Orc"), copies=MAX_CARDS + 9)
    fight.do(*[a.Next()] * (MAX_CARDS + 1))
    shown = board(fight)
    assert (len(shown.cards), shown.size, shown.cards[0].acting) == (10, MAX_CARDS + 10, True)
    assert [card.figure.name for card in shown.party] == ["Knight"]


@pytest.mark.parametrize("revealed", [False, True])
def test_the_dice_of_a_wound_are_shown_only_if_the_attackers_numbers_are(fight, revealed):
    fight.do(a.Set((fight.orc,), "revealed", revealed), a.Hit((fight.knight,), "2d cut", attacker=fight.orc))
    wound = next(entry for entry in view(fight).account("").entries if entry.injury)
    assert (len(wound.dice), wound.total is not None) == (2 * revealed, revealed)


def test_a_wound_from_someone_unseen_who_acts_first_is_not_from_before_the_fight(fight):
    fight.do(a.Place((fight.lurker,), fight.knight), a.Next(), a.Hit((fight.knight,), "4 cr", attacker=fight.lurker))
    for _ in range(2):
        assert lanes(view(fight).account(""))[0].hp == {0: 15, 1: 11}
        fight.do(a.Next())


def test_a_mortal_wound_is_not_told_as_a_death(fight):
    fight.do(a.Next(), a.Mark((fight.knight,), "mortally wounded"))
    assert lanes(view(fight).account(""))[0].moments == {1: "mortal"}
