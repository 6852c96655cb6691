import configparser
import os
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from hatspace.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the desktop menu is Linux's")


def install(home, data_home):
    environment = os.environ | {"HOME": str(home), "XDG_DATA_HOME": str(data_home)}
    command = [sys.executable, "-m", "hatspace", "install-desktop"]
    return subprocess.run(command, env=environment, cwd=home, capture_output=True, text=True)


def entry_in(folder):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(folder / "applications/hatspace.desktop", encoding="utf-8")
    return parser["Desktop Entry"]


def test_the_entry_runs_hatspace_and_names_its_icon_and_file_type(tmp_path):
    folder = tmp_path / "my data"
    for _ in range(2):
        assert install(tmp_path, folder).returncode == 0
    entry = entry_in(folder)
    *command, file = shlex.split(entry["Exec"])
    assert file == "%f"
    assert subprocess.run([*command, "lessons"], capture_output=True).stdout.startswith(b"best-line")
    icon = ElementTree.parse(folder / f"icons/hicolor/scalable/apps/{entry['Icon']}.svg")
    assert icon.getroot().tag.endswith("svg")
    (kind,) = ElementTree.parse(folder / "mime/packages/hatspace.xml").getroot()
    assert entry["MimeType"] == kind.get("type") + ";"
    assert kind.find("{*}glob").get("pattern") == "*.hatspace"
    assert not (tmp_path / ".local").exists()


@pytest.mark.parametrize("data_home", ["", "relative"])
def test_without_a_usable_data_home_it_goes_under_home(tmp_path, data_home):
    assert install(tmp_path, data_home).returncode == 0
    assert entry_in(tmp_path / ".local/share")["Name"] == "Hatspace"


def test_an_awkward_path_is_quoted(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", r'/opt/Zoë "a" $5 100%\/python')
    assert main(["install-desktop"]) == 0
    assert entry_in(tmp_path)["Exec"] == r'"/opt/Zoë \\"a\\" \\$5 100%%\\\\/python" -P -m hatspace %f'


def test_a_folder_that_cannot_be_made_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    done = install(tmp_path, tmp_path / "file")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot make the folder" in done.stderr


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_other_systems_are_told_so(tmp_path, monkeypatch, capsys, platform):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        assert main(["install-desktop"]) == 2
    assert "for Linux" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
