import pytest

from gmtracker.campaign.search import Index, split_copies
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
