from gmtracker.campaign import places


def test_the_first_start_has_a_place_for_its_campaign(home):
    assert places.startup() == places.default_campaign()
    assert places.startup().parent == home
    assert home.is_dir()


def test_the_last_campaign_that_still_exists_is_opened(tmp_path):
    first, second = tmp_path / "Þórð.gmt", tmp_path / "second.gmt"
    for path in (first, second, first):
        path.touch()
        places.remember(path)
    assert places.recent() == [first, second]
    first.unlink()
    assert places.startup() == second
