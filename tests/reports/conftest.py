import pytest


@pytest.fixture(autouse=True)
def application(qapp):
    """A PDF would otherwise start an application of its own, ahead of the one that the window's tests dress."""
