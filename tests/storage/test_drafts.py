import json
import os
import subprocess
import sys

import pytest

from hatspace.errors import InputError
from hatspace.storage import drafts
from hatspace.storage.atomic import replacing
from hatspace.storage.drafts import clean_up

OLDER = {"a": "old a", "c": "old c", "stale": "old stale"}
NEWER = {"a": "new", "b": "new", "c": "new"}
RENAMES = 5
# Replaces a and c, adds b and removes stale; but stops before a given rename, or after the last.
WRITER = """
import itertools, sys
from pathlib import Path
from hatspace.storage.atomic import replacing
rename, count = Path.replace, itertools.count()
def pause():
    if next(count) == int(sys.argv[1]):
        print(flush=True)
        sys.stdin.readline()
def replace(source, target):
    rename(source, target)
    pause()
Path.replace = replace
with replacing([Path(name) for name in "abc"], [Path("stale")]) as drafts:
    for draft in drafts:
        draft.write_text("new")
    pause()
"""


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def paused_writer(folder, renames):
    for name, text in OLDER.items():
        (folder / name).write_text(text)
    command = [sys.executable, "-c", WRITER, str(renames)]
    writer = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert writer.stdout.readline()
    return writer


def write_another(folder):
    with replacing([folder / "other"]) as (draft,):
        draft.write_text("other")
    (folder / "other").unlink()


@pytest.mark.parametrize("renames", range(RENAMES + 1))
def test_after_a_kill_the_next_write_leaves_one_whole_set(tmp_path, renames):
    with paused_writer(tmp_path, renames) as writer:
        writer.kill()
    write_another(tmp_path)
    assert contents(tmp_path) == (NEWER if renames == RENAMES else OLDER)


@pytest.mark.parametrize("renames", [0, 2])
def test_a_write_that_runs_is_left_alone_however_old(tmp_path, renames):
    with paused_writer(tmp_path, renames) as writer:
        for path in tmp_path.glob(".*.lock"):
            os.utime(path, (0, 0))
        write_another(tmp_path)
    assert writer.returncode == 0 and contents(tmp_path) == NEWER


def test_a_write_in_the_same_process_is_left_alone(tmp_path):
    with replacing([tmp_path / "a"]) as (draft,):
        draft.write_text("new")
        write_another(tmp_path)
    assert contents(tmp_path) == {"a": "new"}


def test_a_file_changed_since_the_kill_and_its_older_version_are_both_kept(tmp_path):
    with paused_writer(tmp_path, 3) as writer:
        writer.kill()
    (tmp_path / "a").write_text("edited since")
    clean_up(tmp_path)
    assert contents(tmp_path) == OLDER | {"a": "edited since", "a (older 1)": "old a"}


def test_another_machine_s_draft_is_given_a_day(tmp_path, monkeypatch):
    with paused_writer(tmp_path, 0) as writer:
        writer.kill()
    monkeypatch.setattr(drafts.socket, "gethostname", lambda: "another")
    before = contents(tmp_path)
    clean_up(tmp_path)
    assert contents(tmp_path) == before != OLDER
    os.utime(next(tmp_path.glob(".*.lock")), (0, 0))
    clean_up(tmp_path)
    assert contents(tmp_path) == OLDER


@pytest.mark.parametrize("plan", ["", "[[", json.dumps([["../escaped", None]]), json.dumps([[1, 2]])])
def test_an_older_file_outlives_a_damaged_list(tmp_path, plan):
    (folder := tmp_path / "out").mkdir()
    with paused_writer(folder, 1) as writer:
        writer.kill()
    next(folder.glob(".*.lock")).write_text(plan)
    clean_up(folder)
    assert sorted(contents(folder).values()) == sorted(OLDER.values()) and not list(folder.glob(".*"))
    assert list(tmp_path.iterdir()) == [folder]


def test_part_files_of_version_0_1_go_only_if_they_are_surely_old_drafts(tmp_path):
    files = {b"": True, b"\0\0\0 ftypisom": True, b"\x89PNG an older page": False, b"GIF89a in use": False}
    parts = [tmp_path / f".hatspace-{number:012x}.part" for number in range(len(files))]
    for part, start in zip(parts, files, strict=True):
        part.write_bytes(start)
    for part in parts[:-1]:
        os.utime(part, (0, 0))
    clean_up(tmp_path)
    assert [not part.exists() for part in parts] == list(files.values())


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_set_in_two_folders_is_taken_back_whole(tmp_path):
    (far := tmp_path / "far").mkdir()
    (far / "b").write_text("old")
    (tmp_path / "b").symlink_to(far / "b")
    with pytest.raises(InputError), replacing([tmp_path / "a", tmp_path / "b"]):
        (tmp_path / "a").mkdir()
    assert contents(far) == {"b": "old"} and not list(tmp_path.glob(".*"))
