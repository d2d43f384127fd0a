from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from gmtracker.campaign.folder import haul_of, scan
from gmtracker.controller import Controller
from gmtracker.encounter.actions import EditSheet
from gmtracker.formats.read import read_file
from gmtracker.formats.reading import Reading
from gmtracker.rules.sheet import Sheet
from gmtracker.rules.value import Refusal
from tests.campaign.helpers import named, names, play, sheet_file


@pytest.fixture
def monsters(tmp_path):
    folder = tmp_path / "My Monsters"
    sheet_file(folder, "Zombie", "Undead/slow.json", st=11)
    sheet_file(folder, "Zombie", "Undead/fast.json", dx=14)
    sheet_file(folder, "Yeti", sm=1)
    (folder / "broken.json").write_text('{"name": ')
    (folder / "readme.txt").write_text("Some monsters of mine.")
    (folder / "map.png").write_bytes(b"\x89PNG")
    return folder


def counts(reply):
    return [reply.data[key] for key in ("added", "updated", "known", "skipped")]


def test_a_new_campaign_has_the_bestiary(campaign):
    sizes = [creature.sm for creature in campaign.library.all()]
    assert len(sizes) >= 20
    assert (min(sizes), max(sizes)) == (-6, 4)


def test_copies_are_numbered_coloured_and_leave_their_source_alone(campaign):
    campaign.run("add orc x6 colours")
    orc = campaign.library.search("orc")[0]
    assert names(campaign) == [f"Orc {number}" for number in range(1, 7)]
    assert len({one.colour for one in campaign.encounter.in_order()}) == 6
    first = named(campaign, "Orc 1")
    assert first.sheet is campaign.library.sheet(orc.id)
    campaign.do(EditSheet(first.id, replace(first.sheet, st=30)))
    assert campaign.library.sheet(orc.id).st == named(campaign, "Orc 2").sheet.st != 30


def test_a_folder_is_read_on_another_thread_and_taken_in_one_step(campaign, monsters):
    before, progress = campaign.library.all(), []
    with ThreadPoolExecutor() as pool:
        haul = pool.submit(scan, [monsters], lambda *numbers: progress.append(numbers)).result()
    reply = campaign.library.take(haul)
    assert (counts(reply), progress[0], progress[-1]) == ([3, 0, 0, 2], (0, 5), (5, 5))
    (failure,) = reply.data["failed"]
    assert failure.startswith("My Monsters/broken.json: Its JSON is damaged")
    assert [c.name for c in campaign.library.search("", folder="My Monsters")] == ["Yeti", "Zombie", "Zombie"]
    assert campaign.library.folders() == ["Bestiary", "My Monsters", "My Monsters/Undead"]
    campaign.undo()
    assert campaign.library.all() == before


def test_an_import_can_be_cancelled(monsters):
    progress = []
    assert scan([monsters], lambda *numbers: progress.append(numbers), lambda: len(progress) == 2) is None
    assert len(progress) == 2


def test_importing_again_makes_no_duplicates_even_from_another_place(campaign, monsters):
    campaign.run(f"library import {monsters}")
    campaign.run("note In between.")
    label = campaign.undo_label
    assert counts(campaign.run(f"library import {monsters.rename(monsters.with_name('Moved'))}")) == [0, 0, 3, 2]
    assert campaign.undo_label == label


def test_a_changed_file_updates_its_creature_unless_the_gm_has_edited_it(campaign, monsters):
    library = campaign.library
    library.take(scan([monsters]))
    (yeti,) = library.search("yeti")
    library.tag([yeti.id], ["cold"])
    sheet_file(monsters, "Yeti", sm=2)
    assert counts(library.take(scan([monsters]))) == [0, 1, 2, 2]
    assert [(c.id, c.sm) for c in library.search("", tag="cold")] == [(yeti.id, 2)]

    library.edit(yeti.id, replace(library.sheet(yeti.id), st=40))
    assert counts(library.take(scan([monsters]))) == [0, 0, 3, 2]
    sheet_file(monsters, "Yeti", sm=3)
    library.take(scan([monsters]))
    assert sorted((c.sm, c.hp) for c in library.search("yeti")) == [(2, 40), (3, 10)]


def test_namesakes_are_told_apart_by_folder_or_number(campaign, monsters):
    campaign.library.take(scan([monsters]))
    first, second = campaign.library.search("zombie")
    with pytest.raises(Refusal, match=f"#{first.id}.*#{second.id}"):
        campaign.run("add zombie")
    campaign.run(f"add #{second.id}")
    campaign.run(f"library move #{first.id} to Crypt")
    campaign.run("add crypt/zombie")
    assert {one.sheet.st for one in campaign.encounter.in_order()} == {10, 11}


@pytest.mark.parametrize(("typed", "name"), [("orcs", "Orc"), ("orcsl", "Orc Slinger"), ("OGRE", "Bridge Ogre")])
def test_a_creature_goes_by_its_plural_its_beginning_or_a_word_of_its_name(campaign, typed, name):
    campaign.run(f"add {typed}")
    assert names(campaign) == [name]


def test_a_slip_is_not_guessed_at_but_gets_a_suggestion(campaign):
    with pytest.raises(Refusal, match="Rattlebones"):
        campaign.run("add ratlebones")


def test_a_library_and_its_groups_come_from_another_campaign(campaign, monsters, tmp_path):
    play(campaign, f"library import {monsters}", "add yeti x2", "add Bob.json", "group save Hunt")
    with Controller.open(tmp_path / "next year.gmt") as other:
        assert counts(other.run(f"library from {campaign.path}"))[0] == 3
        other.run("group add hunt")
        assert names(other) == ["Bob", "Yeti 1", "Yeti 2"]


def test_a_group_is_added_whole_in_one_step(campaign):
    play(campaign, "add orc x3", "add Bob.json ally as Guide", "add ogre", "hurt orc1 4")
    play(campaign, "group save Patrol with orc1,orc2,guide", "encounter new", "group add pat reserve")
    assert names(campaign) == ["Guide", "Orc 1", "Orc 2"]
    assert named(campaign, "Guide").side == "ally"
    assert all(one.reserve and one.hp == one.sheet.hp for one in campaign.encounter.in_order())
    campaign.undo()
    assert names(campaign) == []


def test_a_files_groups_come_with_it_and_never_replace_the_gms(campaign):
    play(campaign, "add ogre", "group save Raiders")
    for _ in range(2):
        campaign.library.take(haul_of([Reading(Sheet("Kobold"), group="Raiders", copies=4)]))
    assert [(group.name, group.slots[0].copies) for group in campaign.groups.all()] == [
        ("Raiders", 1),
        ("Raiders 2", 4),
    ]


def test_combatants_are_saved_to_the_library_and_removed_from_it(campaign):
    play(campaign, "add Bob.json x2", "library save bob1,bob2 to Town/Guards", "library tag bob with human, night")
    assert [(c.name, c.folder, c.tags) for c in campaign.library.search("bob")] == [
        ("Bob", "Town/Guards", ("human", "night"))
    ]
    campaign.run("library remove bob")
    assert "Town" not in campaign.library.folders()


def test_the_library_and_the_encounter_go_out_as_rosters_that_read_back(campaign, tmp_path):
    play(campaign, "add orc x2", "library export all.csv", "export fight.csv roster")
    assert [r.sheet.name for r in read_file(tmp_path / "all.csv")] == [c.name for c in campaign.library.all()]
    assert sorted(r.sheet.name for r in read_file(tmp_path / "fight.csv")) == ["Orc 1", "Orc 2"]


def test_a_group_conceals_from_the_players_what_was_concealed_when_it_was_saved(campaign):
    play(campaign, "add orc x3", "set orc1 alias Monk", "set orc3 hidden on", "group save Ambush", "encounter new")
    campaign.library.add_to_fight(campaign.groups.all(), 1, "foe", hidden=False)
    assert [one.seen_as for one in campaign.encounter.in_order()] == ["Monk", "Orc", ""]


def test_a_sheet_can_be_saved_again_once_its_creature_has_been_made_into_another(campaign):
    campaign.library.save([Sheet("New creature")])
    campaign.library.edit(campaign.library.pick("new creature").id, Sheet("Yeti"))
    assert campaign.library.save([Sheet("New creature")]).data["added"] == 1


def test_two_of_one_name_in_a_changed_file_are_each_updated(campaign, tmp_path):
    for extra in (0, 1):
        (tmp_path / "band.csv").write_text(
            f"Name,ST,DX,IQ,HT\nYeti,{15 + extra},10,10,10\nYeti,{20 + extra},10,10,10\n"
        )
        campaign.run("library import band.csv")
    assert [creature.hp for creature in campaign.library.named("yeti")] == [16, 21]


def test_another_campaigns_library_writes_over_no_creature(campaign, tmp_path):
    with Controller.open(tmp_path / "other.gmt") as other:
        other.run("library import Ann.json")
        key = other.library.pick("ann").id
        other.library.edit(key, replace(other.library.sheet(key), st=20))
    play(campaign, "library import Ann.json", "library from other.gmt")
    assert [creature.hp for creature in campaign.library.named("ann")] == [12, 20]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("library remove bridge ogre", "Removed Bridge Ogre from the library."),
        ("library move bridge ogre to Hills", "Moved Bridge Ogre."),
        ("library tag bridge ogre with big", "Tagged Bridge Ogre."),
        ("group remove Raiders", "Removed the group Raiders."),
        ("party remove ann", "Took Ann out of the party."),
        ("encounter open Ford", "Opened Ford."),
        ("encounter rename Crypt", "Renamed Cave to Crypt."),
        ("encounter delete Ford", "Deleted Ford."),
    ],
)
def test_what_is_done_is_not_told_as_an_instruction(campaign, line, said):
    play(campaign, "encounter rename Ford", "add Ann.json pc", "add orc", "group save Raiders", "encounter new Cave")
    assert campaign.run(line).text == said
