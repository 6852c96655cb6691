"""Browsers, exports and open pages are slow to make, so the tests share them."""

import fcntl
from contextlib import ExitStack
from functools import cache

import pytest

from hatspace.cli import main
from support.browser.launch import BROWSERS, launched
from support.browser.page import CANVAS, Page
from support.browser.server import serving


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """A folder that all of xdist's workers use."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "site"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def server(site):
    with serving(site) as server:
        yield server


@pytest.fixture(scope="session")
def exported(site):
    """Runs `hatspace export SOURCE -o NAME`, once in all workers, and gives the page's file."""

    def export(source, name=None, *options):
        path = site / (name or f"{source}.html")
        path.parent.mkdir(exist_ok=True)
        with (site / f"{path.name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not path.exists():
                assert main(["export", str(source), "-o", str(path), *options]) == 0
        return path

    return export


@pytest.fixture(scope="session")
def connection_to():
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(launched(name)))


@pytest.fixture(params=BROWSERS)
def browser(request):
    return request.param


@pytest.fixture
def open_page(connection_to, browser):
    """Opens an address in a window of its own, which is closed after the test."""
    with ExitStack() as stack:

        def open_one(address, *arguments, **options):
            page = Page.opened(connection_to(browser), address, *arguments, **options)
            stack.callback(page.close)
            return page

        yield open_one


@pytest.fixture(scope="session")
def open_lectures():
    return {}


@pytest.fixture
def lecture(open_lectures, connection_to, exported, browser):
    """The built-in lecture from a `file:` address, live and as the lecturer left it.

    The test fails if the page has logged an error or asked for anything. Such a page is not used again.
    """
    address = exported("lecture").as_uri()
    page = open_lectures.pop(browser, None) or Page.opened(connection_to(browser), address).wait_until_live()
    page.give_canvas(CANVAS)
    yield page
    page.check_no_faults()
    page.start_afresh()
    open_lectures[browser] = page
