import pytest

from support.lecturing import two_monitors


@pytest.fixture
def monitors(xvfb):
    monitors = two_monitors(xvfb)
    yield monitors
    monitors.restore()
