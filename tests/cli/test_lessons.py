import subprocess
import sys

from hatspace.storage.lesson_files import built_in_lessons


def test_one_lesson_a_line_with_its_name_first_and_without_qt():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "hatspace", "lessons"], capture_output=True, check=True
    )
    assert [line.split()[0] for line in done.stdout.decode().splitlines()] == list(built_in_lessons())
    assert b"PySide6" not in done.stderr


def test_the_list_can_be_printed_in_ascii(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    done = subprocess.run([sys.executable, "-m", "hatspace", "lessons"], capture_output=True, check=True)
    assert len(done.stdout.splitlines()) == 8


def test_a_listed_name_is_a_source(tmp_path):
    command = [sys.executable, "-m", "hatspace", "export", "pairs", "--step", "4", "-o", "slide.svg"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert "Which of these lines would you trust?" in (tmp_path / "slide.svg").read_text(encoding="utf-8")
