import pytest

from tests.ui.hands import Hands


@pytest.fixture
def gm(desk, open_window):
    """An empty encounter, and the shipped creatures in the library."""
    return Hands(open_window(desk))
