import pytest

from support.window_walk import walking


@pytest.mark.parametrize("seed", range(3))
def test_nothing_fails_and_undo_returns_to_the_start(seed, tmp_path, monkeypatch):
    monkeypatch.setenv("HATSPACE_HOME", str(tmp_path / "home"))
    with walking(seed, tmp_path, opengl=["gpu", "software", ""][seed]) as walk:
        for _ in range(4):
            walk.stretch(25)
        assert len(walk.commands_run) > 15 and walk.done["drag"]
