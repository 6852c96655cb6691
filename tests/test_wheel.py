"""An installed wheel has everything, wherever it is run from."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def test_the_wheel_holds_every_module_and_resource_and_exports_a_lesson(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("app", "resources"):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info")
        )
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    build = "import sys; from setuptools.build_meta import build_wheel; build_wheel(sys.argv[1])"
    subprocess.run([sys.executable, "-c", build, tmp_path], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
        wanted = {
            name.removeprefix("app/") if name.startswith("app/") else f"hatspace/{name}" for name in files
        }
        assert wanted - set(wheel.namelist()) == set()

    script = "import hatspace.cli, hatspace.resources as r; print(r.__file__); exit(hatspace.cli.main())"
    command = [sys.executable, "-c", script, "export", "projection", "--step", "1", "-o", "slide.png"]
    environment = os.environ | {"PYTHONPATH": str(site), "DISPLAY": ""}
    assert str(site) in subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert (tmp_path / "slide.png").stat().st_size > 10_000
