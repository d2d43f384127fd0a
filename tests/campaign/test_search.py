from random import Random

import pytest
from msgspec.structs import replace

from gmtracker.campaign.library import Library
from gmtracker.campaign.search import Index, split_copies
from gmtracker.campaign.slips import meant
from gmtracker.rules.sheet import Sheet
from gmtracker.store.records import Creature

INDEX = Index(
    (
        Creature(1, "Half-Orc Scout", "", traits=("Night Vision 5",)),
        Creature(2, "Ogre", "", sm=2, traits=("Hates Orcs", "High Pain Threshold"), tags=("brute",)),
        Creature(3, "Orc", "", traits=("Infravision",)),
        Creature(4, "Orchid Sprite", "", sm=-6, folder="Fey/Small"),
        Creature(5, "Skeleton", "", traits=("Unliving", "High Pain Threshold")),
        Creature(6, "Sorcerer", ""),
        Creature(7, "Þórð", ""),
    )
)


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("", [1, 2, 3, 4, 5, 6, 7]),
        ("ORC x6", [3, 1, 4, 6, 2]),
        ("scout orc", [1]),
        ("skelteon", [5]),
        ("ogr", [2]),
        ("unlivng", [5]),
        ("high pain", [2, 5]),
        ("pain sm+2", [2]),
        ("sm -6", [4]),
        ("sm>0", [2]),
        ("orc sm<=-1", [4]),
        ("brute", [2]),
        ("small", [4]),
        ("þÓr", [7]),
        ("dragon", []),
    ],
)
def test_the_best_match_comes_first(query, ids):
    assert [creature.id for creature in INDEX.search(query)] == ids


def test_copies_are_split_from_the_query():
    assert split_copies("orc X6") == ("orc", 6)
    assert split_copies("x2 fox 2") == ("fox 2", 2)
    assert split_copies("lynx3") == ("lynx3", 1)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("gore", ["gore", "ogre", "ore"]),
        ("ogrre", ["ogre"]),
        ("agre", ["ogre"]),
        ("agra", []),
        ("or", []),
        ("sekletno", ["skeleton"]),
        ("skeletals", ["skeletal", "skeletons"]),
        ("skltn", []),
    ],
)
def test_one_slip_is_forgiven_and_two_in_a_long_word(typed, words):
    assert meant(typed, ["ore", "ogre", "gore", "skeleton", "skeletons", "skeletal"]) == words


def test_a_changed_library_is_searched_as_one_read_afresh(campaign):
    library, random = campaign.library, Random(1)
    for _ in range(40):
        key, name = random.choice(library.all()).id, random.choice(["Orc", "orc", "Yeti", "Ogre Mage", "Zombie"])
        match random.randrange(5):
            case 0:
                library.save([Sheet(name, st=random.randrange(5, 50))])
            case 1:
                library.edit(key, replace(library.sheet(key), name=name))
            case 2:
                library.remove([key])
            case 3:
                library.tag([key], ["cold"])
                campaign.undo()
            case 4:
                library.tag([key], ["cold"])
        next(library.indexing(), None)
        afresh = Library(campaign.session)
        assert list(library.all()) == sorted(afresh.all(), key=lambda c: (c.name.casefold(), c.id))
        for typed in random.sample(["orc", "yeit", "ogre m", "cold", "zombies", "e"], 2):
            assert (library.search(typed), library.named(typed)) == (afresh.search(typed), afresh.named(typed))


def test_a_change_to_one_creature_does_not_index_the_others_again(campaign):
    library = campaign.library
    library.save([Sheet(f"Rat {number}") for number in range(1_100)])
    whole = len(list(library.indexing()))
    library.remove([library.pick("rat 7").id])
    assert (whole > 4, list(library.indexing())) == (True, [])
