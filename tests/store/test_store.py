import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from gmtracker.controller import Controller
from gmtracker.encounter.log import WHO, Entry
from gmtracker.encounter.state import Combatant, Encounter
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.store.log import Sought
from gmtracker.store.problems import Damaged
from gmtracker.store.records import Settings
from gmtracker.store.store import Step, Store

PICTURE = bytes(range(256)) * 40


def horde(size):
    cast = {n: Combatant(n, f"Orc {n}", Sheet("Orc", portrait=PICTURE), "foe", 10, 10) for n in range(1, size + 1)}
    return Encounter(order=tuple(cast), combatants=cast)


def commit(store, after, *entries):
    step = Step()
    step.label = "A step"
    step.encounters[1] = (store.encounter if store.encounter.id else None, after)
    step.entries = [(1, entry) for entry in entries]
    if not store.encounter.id:
        step.records[Settings, 1] = Settings(1, current=1)
    with store.writing():
        store.add(step, after)


def changed(encounter, who, **values):
    return replace(encounter, combatants=encounter.combatants | {who: replace(encounter.combatants[who], **values)})


def go_to(store, step):
    with store.writing():
        store.go_to(step)


def ask(store, query):
    with closing(sqlite3.connect(store.path)) as connection:
        return connection.execute(query).fetchall()


@pytest.fixture
def store(tmp_path):
    path = tmp_path / "a #1?%.gmt"
    path.touch()
    store = Store(path, blank=True)
    with closing(store.database):
        commit(store, horde(50))
        yield store


def test_a_step_writes_only_what_it_changed(store):
    commit(store, replace(changed(store.encounter, 7, hp=3), round=2))
    assert ask(store, "select kind, part from changes where step = 2") == [("Encounter", "round"), ("combatants", "7")]


def test_a_step_that_changes_nothing_is_no_step(store):
    commit(store, changed(store.encounter, 7, hp=10))
    assert store.position.step == 1


def test_sheets_and_portraits_are_stored_once(store):
    commit(store, changed(store.encounter, 7, sheet=Sheet("Orc", st=14, portrait=PICTURE)))
    assert ask(store, "select (select count(*) from sheets), (select count(*) from portraits)") == [(2, 1)]


def test_equal_sheets_come_back_as_one_object(store):
    commit(store, changed(store.encounter, 7, sheet=Sheet("Orc", speed_adjust=0.0, portrait=PICTURE)))
    again = Store(store.path)
    with closing(again.database):
        assert again.encounter == store.encounter
        assert len({id(one.sheet) for one in again.encounter.in_order()}) == 1


def test_undo_leaves_the_other_combatants_the_same_objects(store):
    before = store.encounter
    commit(store, changed(before, 7, hp=3))
    go_to(store, 1)
    assert store.encounter == before
    assert store.encounter.combatants[8] is before.combatants[8]


def test_one_who_takes_the_place_of_another_in_the_same_step_is_saved(store):
    cast = dict(store.encounter.combatants)
    cast[51] = replace(cast.pop(1), id=51)
    commit(store, replace(store.encounter, combatants=cast, order=tuple(cast)))
    assert store.read_encounter(1) == store.encounter


def test_an_earlier_state_can_be_read_without_going_back(store):
    states = [store.encounter]
    for hp in (8, 5, 1):
        commit(store, changed(store.encounter, 7, hp=hp))
        states.append(store.encounter)
    assert [store.read_encounter(1, step) for step in (1, 2, 3, 4)] == states


@pytest.mark.parametrize("values", [{"hp": 2.5}, {"side": "nobody's"}, {"name": "\udcff"}, {"tiebreak": float("nan")}])
def test_what_could_not_be_read_back_is_not_written(store, values):
    before = store.encounter
    with pytest.raises(Refusal, match="cannot be saved"):
        commit(store, changed(before, 7, **values))
    assert store.encounter is before
    assert store.read_encounter(1) == before


def test_a_sheet_from_a_failed_step_is_saved_when_it_comes_again(store):
    ogre = Sheet("Ogre")
    with pytest.raises(Refusal):
        commit(store, changed(store.encounter, 7, sheet=ogre, hp=2.5))
    commit(store, changed(store.encounter, 7, sheet=ogre))
    again = Store(store.path)
    with closing(again.database):
        assert again.encounter.combatants[7].sheet == ogre


def test_the_log_is_paged_filtered_and_searched(store):
    commit(store, store.encounter, *(Entry(1, "roll", f"{WHO} rolls {n}", n, who_name="Þórð") for n in range(1, 10)))
    commit(store, store.encounter, Entry(1, "note", "100% sure", whom=3, working="Skill 12"))

    def ids(**sought):
        return [row.id for row in store.log(1, Sought(**sought))]

    assert ids(limit=3) == [8, 9, 10]
    assert ids(limit=3, before=8) == [5, 6, 7]
    assert ids(after=8) == [9, 10]
    assert ids(kinds={"note"}) == ids(search="%") == ids(search="SKILL sure") == [10]
    assert ids(who=3) == [3, 10]
    assert ids(search="þÓRÐ 4") == [4]


def test_undone_entries_leave_the_log_and_a_new_step_removes_them(store):
    commit(store, store.encounter, Entry(1, "note", "kept"))
    commit(store, store.encounter, Entry(1, "note", "undone"))
    go_to(store, 2)
    assert [row.entry.text for row in store.log(1, Sought())] == ["kept"]
    commit(store, store.encounter, Entry(1, "note", "new"))
    assert ask(store, "select trim(words, char(10)) from log") == [("kept",), ("new",)]
    assert store.position.redo_label == ""


def test_the_file_is_kept_whole_and_synced(store):
    pragma = store.database.driver.execute
    assert pragma("PRAGMA journal_mode").fetchone() == ("delete",)
    assert pragma("PRAGMA synchronous").fetchone() == (3,)


@pytest.mark.parametrize("checked_whole", [True, False])
def test_one_changed_digit_is_damage(tmp_path, monkeypatch, checked_whole):
    path = tmp_path / "night.gmt"
    with Controller.open(path, sample=True) as controller:
        controller.run("set hrolf hp 17")
    with closing(sqlite3.connect(path)) as raw, raw:
        raw.execute("""UPDATE facts SET value = replace(value, '"hp":17', '"hp":11')""")
    before = path.read_bytes()
    if not checked_whole:
        monkeypatch.setattr("gmtracker.store.database._CHECKED_ON_OPENING", 0)
    with pytest.raises(Damaged):
        Store(path)
    assert path.read_bytes() == before
