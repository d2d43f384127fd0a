import pytest

from gmtracker.encounter import actions as a
from gmtracker.reports.export import ROSTER_FORMATS, export_roster
from gmtracker.reports.roster import COLUMNS, roster
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.rules.weapon import Attack
from tests.reports.fights import Fight, Page, creature, read_back, skirmish


def test_the_roster_gives_each_number_as_it_is_and_as_it_will_be_again():
    fight = Fight()
    knight = fight.add(creature("Knight", 6, 15, skill=16, traits=("High Pain Threshold", "Greed")), "pc")
    fight.add(creature("Orc"), copies=2)
    fight.do(a.Next(), a.Hurt((knight,), 4), a.Mark((knight,), "stunned"))
    first, second, third = roster("Marches", fight.encounter).rows
    cells = dict(zip(COLUMNS, first.cells, strict=True))
    assert [cells[title] for title in ("HP", "FP", "Dodge", "Parry", "Block")] == ["11/15", "10", "5/9", "6/11", "–"]
    assert (first.acting, first.state, first.details) == (
        True,
        "PC, stunned",
        "Sword-16: 1d+2 cut · High Pain Threshold",
    )
    assert (second.details, third.details) == ("Sword-13: 1d+2 cut", "")


def test_a_gun_can_be_aimed_and_fired_from_the_roster():
    fight, gun = Fight(), Attack("SMG", 14, "3d-1 pi", range="160/1700", acc=4, rof=10, recoil=2)
    fight.add(Sheet("Gunman", attacks=(gun,)))
    assert roster("", fight.encounter).rows[0].details == "SMG-14: 3d-1 pi, Range 160/1700, Acc 4, RoF 10, Rcl 2"


@pytest.mark.parametrize(("foes", "pages"), [(1, 1), (55, 1), (150, 2)])
def test_sixty_fit_one_page_and_more_are_not_cut_off(tmp_path, foes, pages):
    fight = skirmish(5, foes, turns=10)
    export_roster(tmp_path / "roster.pdf", "Marches", fight.encounter)
    text = read_back(tmp_path / "roster.pdf")
    assert text.count("\f") == pages
    assert all(f"{one.name} " in text for one in fight.encounter.in_order())


@pytest.mark.parametrize("suffix", ROSTER_FORMATS)
def test_names_stay_text_and_an_empty_encounter_is_refused(tmp_path, suffix):
    fight, path = Fight(), tmp_path / f"roster{suffix}"
    with pytest.raises(Refusal, match="nobody in At the ford"):
        export_roster(path, "Marches", fight.encounter)
    fight.add(creature("<b>", weapon="<i>"))
    export_roster(path, "Marches", fight.encounter)
    text = read_back(path) if suffix == ".pdf" else Page(read_back(path)).text
    assert "<b>" in text
    assert "<i>-13" in text
