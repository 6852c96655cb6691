import pytest

from support.driver import ControllerDriver


@pytest.fixture
def open_app():
    """Starts controllers with no window, and fails the test if one has logged an error."""
    drivers = []

    def open_one(*arguments, **options):
        drivers.append(ControllerDriver(*arguments, **options))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.close()


@pytest.fixture
def app(open_app):
    return open_app()
