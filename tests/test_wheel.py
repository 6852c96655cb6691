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
    for folder in ("app", "resources", "docs"):
        shutil.copytree(
            ROOT / folder,
            source / folder,
            ignore=shutil.ignore_patterns("__pycache__", "*.egg-info", "make_pictures.py"),
        )
    shutil.copy(ROOT / "README.md", source)
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    shutil.copy(ROOT / "pyproject.toml", source)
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

    script = "from hatspace.ui.manual.pages import ROOT, read_manual; print(ROOT, len(read_manual()))"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True
    )
    assert printed == f"{site / 'hatspace'} {1 + len(list(ROOT.glob('docs/*.md')))}\n"
