"""The decisions of run.py, with the commands that would change the machine recorded instead of run."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

DPKG = "installed libgl1 \ninstalled libglib2.0-0t64 libglib2.0-0 (= 2.80), other\nconfig-files xvfb \n"


@pytest.fixture
def script(tmp_path):
    spec = importlib.util.spec_from_file_location("run", Path(__file__).parents[1] / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ROOT = module.VENV = tmp_path
    module.PYTHON = tmp_path / "python"
    module.commands = []
    module.succeeds = lambda *command: module.commands.append(list(map(str, command))) is None
    return module


@pytest.fixture
def debian(monkeypatch):
    """An ordinary user's machine; returns the programs that it has."""
    programs = {"apt-get", "dpkg-query", "sudo"}
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("os.geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr("shutil.which", lambda name: name in programs)
    monkeypatch.setattr("subprocess.run", lambda query, **_: subprocess.CompletedProcess(query, 0, DPKG))
    return programs


def test_only_missing_packages_are_installed_and_named(script, debian, capsys):
    script.install_system_packages(["libgl1", "libglib2.0-0"])
    assert script.commands == []
    script.install_system_packages(["libgl1", "xvfb"])
    assert script.commands[-1][0] == "sudo"
    assert script.commands[-1][-2:] == ["--no-install-recommends", "xvfb"]
    assert capsys.readouterr() == ("", "run.py: installing system packages: xvfb\n")


def test_without_sudo_it_gives_the_command(script, debian, capsys):
    debian.remove("sudo")
    script.install_system_packages(["xvfb"])
    assert script.commands == []
    assert "as root: apt-get install xvfb" in capsys.readouterr().err


def test_it_installs_again_only_for_tests_or_a_changed_project(script, tmp_path):
    for name in ("python", "pip", "pip.exe", "pyproject.toml"):
        (tmp_path / name).touch()
    for testing in (False, False, True, True, False):
        script.install_hatspace(testing)
    (tmp_path / "pyproject.toml").write_text("changed")
    script.install_hatspace(False)
    assert [command[-1] for command in script.commands if "pip" in command] == [
        f"{tmp_path}{extra}" for extra in ("", "[dev]", "")
    ]


def test_npm_packages_are_installed_again_only_after_a_failure_or_a_new_version(script, tmp_path, capsys):
    (tmp_path / "npm").mkdir()
    record, script.succeeds = script.succeeds, lambda *_: False
    script.install_npm_packages()
    assert "going on without them" in capsys.readouterr().err
    script.succeeds = record
    for script.NPM_PACKAGES in ("axe-core@1.0.0", "axe-core@1.0.0", "axe-core@2.0.0"):
        script.install_npm_packages()
    assert [command[-1] for command in script.commands] == ["axe-core@1.0.0", "axe-core@2.0.0"]


def test_an_old_python_is_told_so(script):
    script.OLDEST_PYTHON = (3, sys.version_info.minor + 1)
    with pytest.raises(SystemExit, match="or newer"):
        script.main([])
