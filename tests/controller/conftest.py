import pytest


@pytest.fixture
def app(open_app):
    return open_app()
