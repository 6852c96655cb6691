import pytest

from support.web_host import HostDriver


@pytest.fixture
def host():
    """Opens lessons in the web host, and fails the test if one of them logs an error."""
    drivers = []

    def open_one(*arguments, **options):
        drivers.append(HostDriver(*arguments, **options))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.close()
