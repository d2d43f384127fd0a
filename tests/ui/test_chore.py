from gmtracker.rules.value import Refusal
from gmtracker.ui.chore import Chore


def counting(done, name, slices):
    for number in range(slices):
        done.append((name, number))
        yield


def test_the_first_slice_is_done_at_once_and_new_work_replaces_the_rest(desk, qtbot):
    chore, done = Chore(desk, desk), []
    chore.start(counting(done, "old", 3))
    chore.start(counting(done, "new", 2), 5)
    assert done == [("old", 0)]
    qtbot.waitUntil(lambda: not chore.busy)
    assert done == [("old", 0), ("new", 0), ("new", 1)]


def test_a_refusal_ends_the_work_and_reaches_the_gm(desk, notices):
    def refused():
        yield
        raise Refusal("No.")

    chore = Chore(desk, desk)
    chore.start(refused())
    chore.finish()
    assert [notice.text for notice in notices] == ["No."]
