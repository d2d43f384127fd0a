import csv
import io
from itertools import zip_longest

import pytest

from gmtracker.formats.read import read_text
from gmtracker.formats.roster import write_roster
from gmtracker.formats.sheet_text import describe_attack
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from gmtracker.rules.weapon import Attack


def sheets(text, name="roster.csv"):
    return [reading.sheet for reading in read_text(text, name)]


def resaved(text, separator, change=str):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([map(change, row) for row in csv.reader(io.StringIO(text))])
    return out.getvalue()


def test_columns_are_known_by_the_names_that_people_write(roster):
    orc, emile = read_text(roster, "roster.csv")
    sheet = orc.sheet
    assert (sheet.st, sheet.hp, sheet.speed, sheet.parry, str(sheet.body.torso.dr)) == (13, 15, 5.75, 9, "4/2*")
    assert (sheet.traits, sheet.attacks[0].damage) == (("High Pain Threshold", "Fit"), "2d+1 cut")
    assert (orc.copies, sheet.notes, emile.sheet.sm, emile.sheet.parry) == (3, "Lair: Cave", -1, None)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: resaved(text, ";", lambda cell: cell.replace(".", ",")),
        lambda text: resaved(text, "\t"),
        lambda text: "sep=;\r\n" + resaved(text, ";"),
        lambda text: "Monsters, level 1\n\n" + text.replace("\n", "\n,,,\n") + "Total,23\n",
        lambda text: text.replace("Name,Strength", " NAME , strength").replace("\n", "\r"),
        lambda text: text.replace(",13,11,", ",13.0,+11,").replace(",-1,", ",−1,"),
    ],
)
def test_the_way_it_was_saved_makes_no_difference(roster, save):
    assert sheets(save(roster)) == sheets(save(roster), "") == sheets(roster)


def turned(text):
    out = io.StringIO()
    csv.writer(out).writerows(zip_longest(*csv.reader(io.StringIO(text)), fillvalue=""))
    return out.getvalue()


@pytest.mark.parametrize(
    "save",
    [
        str,
        lambda text: resaved(text, ";", lambda cell: cell.replace(".", ",")),
        lambda text: resaved(text, "\t"),
        lambda text: "Monsters, level 1\n\n" + text.replace("\n", "\n,,\nMore,,\n", 1),
        lambda text: "".join(f",{line}\n" for line in text.splitlines()),
    ],
)
def test_creatures_can_stand_in_columns(roster, save):
    text = save(turned(roster))
    assert read_text(text, "roster.csv") == read_text(text) == read_text(roster, "roster.csv")


@pytest.mark.parametrize(
    "table",
    [
        ",Orc,Will\nST,13,9\nDX,11,12\nHP,15,8",
        "Monsters,level 1\nStat,Orc,Will\nST,13,9\nDX,11,12\nHP,15,8",
        ",Name,Orc,Will\nAttributes,ST,13,9\nPools,HP,15,8",
        "Orc,Will,Name\n13,9,ST\n15,8,HP\n11,12,DX",
        "ST,13,9\nName,Orc,Will\nHP,15,8",
        "| Name | Orc | Will |\n|---|---|---|\n| **ST** | 13 | 9 |\n| **HP** | 15 | 8 |",
    ],
)
def test_the_names_over_the_columns_are_found(table):
    assert [(sheet.name, sheet.st, sheet.hp) for sheet in sheets(table)] == [("Orc", 13, 15), ("Will", 9, 8)]


@pytest.mark.parametrize("name", ["roster.csv", ""])
@pytest.mark.parametrize("title", ["Remarks", "GM's comments", "NOTES (Basic Set)"])
@pytest.mark.parametrize("remarks", [("checked", "see B16", "DX"), ("", "", "Ann's")])
@pytest.mark.parametrize("at", [0, 1, 3])
def test_a_column_of_remarks_among_creatures_is_passed_over_and_named(name, title, remarks, at):
    rows = [["Name", "Orc", "Rat"], ["ST", "13", "3"], ["HP", "15", "5"], ["Weapon", "Axe", "Bite"]]
    marked = [[*row[:at], remark, *row[at:]] for row, remark in zip(rows, (title, *remarks), strict=True)]
    clean, found = (read_text("\n".join(map(",".join, table)), name) for table in (rows, marked))
    assert [reading.sheet for reading in found] == [reading.sheet for reading in clean]
    assert f"Column {at + 1} ({title!r}) is taken as remarks, not a creature." in found[0].assumptions


def test_numbers_make_a_creature_of_a_column_unless_it_is_headed_only_notes():
    assert [sheet.name for sheet in sheets("Name,Blue Note,Notes\nST,9,12\nHP,9,low\nDX,9,")] == ["Blue Note"]


def test_an_exported_roster_reads_back_when_it_is_turned(roster):
    assert sheets(turned(write_roster(sheets(roster)))) == sheets(roster)


def test_a_column_that_holds_the_names_of_scores_does_not_turn_a_roster():
    assert [sheet.name for sheet in sheets("Name,Resists\nAnn,Will\nBob,HT\nCy,DX")] == ["Ann", "Bob", "Cy"]


def test_creatures_named_like_scores_do_not_turn_a_roster():
    names = ["Will", "Per", "Ann", "Bob", "Cy"]
    assert [sheet.name for sheet in sheets("Name,ST\n" + "".join(f"{name},11\n" for name in names))] == names


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Name,Rat,Bat\nST,3,2\nHP,5,about 5", r"Column 3 \(Bat\): HP is 'about 5', which is not a number.$"),
        ("Name,Rat,Source\nST,3,B461\nHP,5,B16", r"Column 3 \(Source\): .* If this column is no creature"),
        ("Name,Rat,\nST,3,checked\nHP,5,too low", r"Column 3 \(checked\): .* If this column is no creature"),
        ("Name,Rat,Bat\nST,3,2\nTraits,Fit, Cowardice,Flight", r"Row 3 \(Traits\): It has more cells"),
        ('Name,Rat,Bat\nST,3,2\nHP,"5,4\nDX,9,9', "never closed"),
        ("Name,Dex\nST,11\nIQ,12\nHP,13", "in rows or in columns"),
    ],
)
def test_doubtful_columns_are_refused_and_not_guessed(table, cause):
    with pytest.raises(Refusal, match=cause):
        sheets(table)


@pytest.mark.parametrize(
    ("table", "expected"),
    [("Name,HP\nWill,9\nPer,12", [("Will", 9), ("Per", 12)]), ("Name,Will\nST,11\nDX,12\nHP,13", [("Will", 13)])],
)
def test_the_titles_are_the_line_that_has_an_attribute_or_hp(table, expected):
    assert [(sheet.name, sheet.hp) for sheet in sheets(table)] == expected


@pytest.mark.parametrize("name", ["roster.csv", ""])
def test_tables_of_columns_can_stand_one_under_another(name):
    found = sheets("Name,Orc,Rat\nST,12,3\nDX,11,13\n\nName,Wolf,Bat,Ox\nST,10,2,25\nIQ,4,3,3\nDX,12,14,8", name)
    assert [(s.name, s.st, s.dx) for s in found] == [
        *(("Orc", 12, 11), ("Rat", 3, 13)),
        *(("Wolf", 10, 12), ("Bat", 2, 14), ("Ox", 25, 8)),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "Name,ST,HP,,Name,ST,DX,HP\nOrc,12,15,,Rat,3,13,5\nOgre,20,25,,,,,",
        ",Name,ST,HP,Name,HP,ST\n,Orc,12,15,Rat,5,3\n,Ogre,20,25,,,",
        "Name,Orc,Ogre\nST,12,20\nHP,15,25\n\nName,Rat,\nHP,5,\nST,3,",
        "Name,ST,HP\nOrc,12,15\nOgre,20,25\n\nAnimals\nName,HP,DX,ST\nRat,5,13,3",
        "Name,ST,HP\nOrc,12,15\nOgre,20,25\nName,ST,HP\nName,ST,HP\nRat,3,5\nName,ST,HP",
        "Name,ST,HP\nOrc,12,15\nOgre,20,25\nSubtotal,32,40\nRat,3,5\nGrand Total,35,45\nAverage,11.7,15",
    ],
)
def test_tables_can_stand_side_by_side_or_one_under_another(table):
    assert [(s.name, s.st, s.hp, s.notes) for s in sheets(table)] == [
        ("Orc", 12, 15, ""),
        ("Ogre", 20, 25, ""),
        ("Rat", 3, 5, ""),
    ]


@pytest.mark.parametrize("table", ["Armor,DR,Size,SM\nOrc,Mail,4,Large,1", "DR,Armor,SM,Size\nOrc,4,Mail,1,Large"])
def test_armor_and_size_are_only_words_beside_dr_and_sm(table):
    (orc,) = sheets(f"Name,{table}")
    assert (orc.body.torso.dr.general, orc.sm, orc.notes) == (4, 1, "Armor: Mail\nSize: Large")


def test_the_row_of_a_second_weapon_can_have_a_note():
    (orc,) = sheets("Name,Weapon,Skill,Notes\nOrc,Axe,13,big\n,Bow,12,20 arrows")
    assert ([attack.name for attack in orc.attacks], orc.notes) == (["Axe", "Bow"], "big\n20 arrows")


@pytest.mark.parametrize("cells", ["Axe / Bow,13/12", '"Axe\nBow","13\n12"', '"Axe, Bow","13, 12"'])
def test_two_weapons_in_the_cells_of_one_are_refused(cells):
    with pytest.raises(Refusal, match=r"Row 2 \(Orc\): .* several weapons"):
        sheets(f"Name,Weapon,Skill\nOrc,{cells}")


@pytest.mark.parametrize("cells", ["Axe/Mace,13", "Axe,13/9"])
def test_a_slash_alone_makes_no_second_weapon(cells):
    (orc,) = sheets(f"Name,Weapon,Skill\nOrc,{cells}")
    assert [attack.skill for attack in orc.attacks] == [13]


def test_a_stat_block_whose_scores_are_in_a_table_keeps_the_text_under_it():
    scores = "| Stat | Value |\n|---|---|\n| Name | Orc |\n| ST | 12 |\n| DX | 11 |\n| IQ | 9 |\n| HT | 12 |"
    (orc,) = sheets(f"# Orc\n\n{scores}\n\nAxe (14): 2d cut\n\nTraits: Combat Reflexes.", "orc.md")
    assert (orc.name, orc.st, orc.attacks[0].name, orc.traits) == ("Orc", 12, "Axe", ("Combat Reflexes",))


def test_a_markdown_table_is_a_roster_too():
    (sheet,) = sheets("| Name | ST | HP |\n|---|---|---|\n| **Rat** | 3 | 1,200 |\n| ** | | |\n", "")
    assert (sheet.name, sheet.st, sheet.hp) == ("Rat", 3, 1200)


def test_attacks_can_be_written_out_in_one_cell_or_in_numbered_columns():
    (one,) = sheets('Name,Attacks\nRat,"Bite (13): 1d-3 cut, Reach C; Claw-12 1d-4 cr"')
    (two,) = sheets("Name,Attack 1,Skill 1,Damage 1,Attack 2,Skill 2,Damage 2\nRat,Bite,13,1d-3 cut,Claw,12,1d-4 cr")
    for sheet in (one, two):
        assert [(a.name, a.skill, a.damage) for a in sheet.attacks] == [
            ("Bite", 13, "1d-3 cut"),
            ("Claw", 12, "1d-4 cr"),
        ]


@pytest.mark.parametrize(
    "table",
    [
        "Name,Weapon,Skill,Damage,Weapon,Skill,Damage\nOrc,Axe,13,2d cut,Bow,12,1d imp",
        "Name,Melee Weapon,Melee Skill,Melee Damage,Ranged Weapon,Ranged Skill,Ranged Damage\n"
        "Orc,Axe,13,2d cut,Bow,12,1d imp",
        "Name,Weapon,Skill,Damage\nOrc,Axe,13,2d cut\n,Bow,12,1d imp",
        "Name,Attacks,Weapon 1,Dmg 1,Type,Weapon 2,Dmg 2,Type\nOrc,2,Axe-13,2d,cut,Bow (12),1d,imp",
    ],
)
def test_a_second_weapon_is_found_wherever_the_table_puts_it(table):
    (orc,) = sheets(table)
    assert [(a.name, a.skill, a.damage, bool(a.range)) for a in orc.attacks] == [
        ("Axe", 13, "2d cut", False),
        ("Bow", 12, "1d imp", True),
    ]


@pytest.mark.parametrize("titles", ["HP,Max HP", "HP (current),HP (max)", "Current HP,HP"])
def test_current_and_maximum_hp_are_told_apart(titles):
    (reading,) = read_text(f"Name,{titles}\nAnn,7,15", "roster.csv")
    assert (reading.hp, reading.sheet.hp) == (7, 15)


def test_dr_can_have_a_column_for_each_location():
    (orc,) = sheets("Name,DR (Head),Torso DR,DR Limbs\nOrc,6,4,2")
    assert [orc.body.find(part).dr.general for part in ("skull", "torso", "left leg")] == [6, 4, 2]


@pytest.mark.parametrize("written", ["4,8", "6,9"])
def test_a_load_is_counted_once_whether_or_not_move_and_dodge_have_it_in_them(written):
    (orc,) = sheets(f"Name,Speed,Encumbrance,Move,Dodge\nOrc,6,Light,{written}")
    assert (orc.encumbrance, orc.move, orc.dodge) == (1, 6, 9)


def test_current_hp_side_and_group():
    (reading,) = read_text("Name,HP,Side,Group\nAnn,7/12,Player,Party", "roster.csv")
    assert (reading.sheet.hp, reading.hp, reading.side, reading.group) == (12, 7, "pc", "Party")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Rat,about 5,1", r"Row 2 \(Rat\): HP is 'about 5'"),
        ("Rat,1.000,1", "thousands or a fraction"),
        ("Rat,5,04-Feb", "made a date of it"),
        ("Rat, giant,5,1", "more cells than there are columns"),
        ('Rat,5,"1\nBat,2,0', "never closed"),
    ],
)
def test_a_doubtful_cell_is_refused_and_not_guessed(row, cause):
    with pytest.raises(Refusal, match=cause):
        sheets(f"Name,HP,DR\n{row}\n")


def test_no_exported_text_begins_like_a_formula():
    sheet = Sheet("=1+1", sm=-2, traits=("@SUM(A1)",), notes="+cmd", attacks=(Attack("-2+3"),))
    _, row = csv.reader(io.StringIO(write_roster([sheet])))
    assert [cell for cell in row if cell.startswith(("=", "+", "-", "@"))] == ["-2"]


def test_scores_may_share_a_column():
    (orc,) = sheets("Name,ST,DX,HP/FP,Dodge / Block,Will/Per,Race/Class\nOrc,12,11,15/9,9 / 11,12,Orc/Thug")
    assert (orc.hp, orc.fp, orc.dodge, orc.block, orc.will) == (15, 9, 9, 11, 10)
    assert orc.notes == "Will/Per: 12\nRace/Class: Orc/Thug"


@pytest.mark.parametrize(
    ("cell", "speed"), [("5¾", 5.75), ("5 ½", 5.5), ("¼", 0.25), ("6¹", 6), ("5 3/4", 5.75), ("1/2", 0.5)]
)
def test_speed_may_end_in_a_fraction(cell, speed):
    assert sheets(f"Name,ST,DX,Speed\nOrc,12,11,{cell}")[0].speed == speed


def test_a_count_of_none_is_told_of():
    (reading,) = read_text("Name,ST,DX,Count\nOrc,12,11,0", "roster.csv")
    assert (reading.copies, reading.assumptions[-1]) == (1, "Its count is 0, and is taken as 1.")


def orc(titles, cells):
    (sheet,) = sheets(f"Name,DX,HT,{titles}\nOrc,12,12,{cells}")
    return sheet


@pytest.mark.parametrize("written", ["11 (with shield),12,12", "11,12,12", "9,10,10"])
def test_a_shield_is_counted_once_whether_or_not_the_defenses_have_it_in_them(written):
    sheet = orc("Dodge,Parry,Block,DB,Weapon,Skill,Damage", f"{written},2,Sword,14,2d cut")
    assert (sheet.dodge, sheet.parry, sheet.block, sheet.db) == (9, 10, 10, 2)


@pytest.mark.parametrize(
    ("titles", "cells", "attacks"),
    [
        ("Parry", "2d cut (2),0U", ["2d(2) cut, Parry 10U"]),
        ("Parry", "2d cut,0", ["2d cut, Parry 10"]),
        ("Dodge,Parry", "2d cut,9,0", ["2d cut, Parry No"]),
        ("Range", "2d cut,2.0", ["2d cut, Reach 2, Parry 10"]),
        ("Range", "2d cut,2", ["2d cut, Reach 2, Parry 10"]),
        (
            "Parry,Weapon 2,Skill 2,Damage 2,Parry 2",
            "1d imp,8,Axe,14,2d cut,10",
            ["1d imp, Parry 8", "2d cut, Parry 10"],
        ),
        ("Range", "2d burn,3", ["2d burn, Range 3, Acc 0"]),
        ("Parry", "2d cut,-1", ["2d cut, Parry 9"]),
        ("Parry", "2d cut,+2", ["2d cut, Parry 12"]),
        ("Parry", "2d cut,9U\n,,,Rapier,14,1d imp,10F", ["2d cut, Parry 9U", "1d imp, Parry 10F"]),
        ("Reach,Range", "2d imp,1,13/19", ["2d imp, Reach 1, Parry 10", "2d imp, Thrown, Range 13/19, Acc 0, Shots T"]),
        ("Range", "2d imp,Melee", ["2d imp, Parry 10"]),
        ("Range", "2d imp,C", ["2d imp, Reach C, Parry 10"]),
        ("Notes,Type", "2d+1,,cut", ["2d+1 cut, Parry 10"]),
        (
            "Range,RoF,Shots,Rcl",
            "5d pi,50/300,12,30+1(3),2",
            ["5d pi, Range 50/300, Acc 0, RoF 12, Rcl 2, Shots 31(3)"],
        ),
    ],
)
def test_columns_copied_from_a_weapon_table(titles, cells, attacks):
    sheet = orc(f"Weapon,Skill,Damage,{titles}", f"Thing,14,{cells}")
    assert [describe_attack(sheet, attack).partition(": ")[2] for attack in sheet.attacks] == attacks


def test_a_ranged_weapon_needs_no_range_and_a_date_is_none():
    assert orc("Ranged Weapon,Skill,Damage", "Javelin,16,2d imp").attacks[0].range
    with pytest.raises(Refusal, match="may have made a date"):
        orc("Weapon,Skill,Damage,Range", "Bow,14,1d imp,Oct-15")


@pytest.mark.parametrize(("titles", "cells"), [("Traits", "DR 4"), ("DR Torso,DR Head", "4,2"), ("Body DR", "4")])
def test_dr_is_found_among_the_traits_or_under_the_torso(titles, cells):
    assert orc(titles, cells).body.torso.dr.general == 4


def test_a_gun_with_a_reach_is_not_thrown():
    assert [a.flies_as for a in orc("Weapon,Skill,Damage,Reach,Range", "Pistol,12,2d pi,C,100/1500").attacks] == [
        "bullet"
    ]


@pytest.mark.parametrize(
    ("titles", "cells", "name"), [("Attacks,RoF", "Bow (12): 1d imp,1", "Bow"), ("RoF", "1", "Punch")]
)
def test_a_weapon_tables_column_by_itself_is_only_noted(titles, cells, name):
    sheet = orc(titles, cells)
    assert ([attack.name for attack in sheet.attacks], sheet.notes) == ([name], "RoF: 1")


def test_a_parry_modifier_needs_no_damage_and_gives_a_bite_no_parry():
    assert orc("Weapon,Skill,Parry", "Staff,14,+2").parry == 12
    assert orc("Weapon,Skill,Parry", "Bite,14,0").parry is None
