"""Starts Chromium or Firefox with no window, a new profile and no way to the network."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from support.browser.bidi import PATIENCE, BrowserError, connected
from support.browser.server import serving
from support.browser.tools import program

BROWSERS = "chromium", "firefox"


@contextmanager
def launched(name, *, scripts=True, webassembly=True):
    """A connection to a new browser. The switches are the browser's own settings."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        proxy = stack.enter_context(serving(home / "nothing")).server_port
        recipe = {"chromium": _chromium, "firefox": _firefox}[name]
        command, ready, capabilities = recipe(home, proxy, scripts, webassembly)
        port = stack.enter_context(_listening(command, ready, home))
        connection = stack.enter_context(connected(f"ws://127.0.0.1:{port}/session"))
        connection.send("session.new", capabilities={"alwaysMatch": capabilities})
        connection.send("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
        yield connection


def _chromium(home, proxy, scripts, webassembly):
    arguments = [
        "--headless",
        "--no-sandbox",  # The sandbox does not start as root, nor in most containers.
        "--disable-dev-shm-usage",
        "--disable-gpu",
        "--disable-component-update",
        "--disable-lcd-text",
        "--hide-scrollbars",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        f"--proxy-server=127.0.0.1:{proxy}",
        f"--user-data-dir={home / 'profile'}",
        *([] if webassembly else ["--js-flags=--jitless"]),
    ]
    preferences = {"profile.managed_default_content_settings.javascript": 1 if scripts else 2}
    options = {"binary": program("chromium"), "args": arguments, "prefs": preferences}
    command = [program("chromedriver"), "--port=0"]
    return command, r"started successfully on port (\d+)", {"goog:chromeOptions": options}


def _firefox(home, proxy, scripts, webassembly):
    preferences = {
        "javascript.enabled": scripts,
        "javascript.options.wasm": webassembly,
        "network.proxy.type": 1,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
        **{f"network.proxy.{scheme}_port": proxy for scheme in ("http", "ssl")},
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "dom.w3c_touch_events.enabled": 1,
        "dom.ipc.processPrelaunch.enabled": False,
        "full-screen-api.warning.timeout": 0,
        "general.smoothScroll": False,
    }
    profile = home / "profile"
    profile.mkdir()
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program("firefox-esr"), "--headless", "--profile", profile, "--remote-debugging-port=0"]
    return command, r"WebDriver BiDi listening on ws://127.0.0.1:(\d+)", {}


@contextmanager
def _listening(command, ready, home):
    """Runs a program in a process group of its own, and gives the port that it prints."""
    log = home / "log"
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "DISPLAY"))}
    environment |= {"HOME": str(home), "TMPDIR": str(home)}
    with log.open("wb") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, env=environment, start_new_session=True)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(ready + r"\D", log.read_text(errors="replace"))):
            if process.poll() is not None or time.monotonic() > deadline:
                raise BrowserError(f"{command[0]} did not start:\n{log.read_text(errors='replace')}")
            time.sleep(0.05)
        yield found[1]
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
