import time
from types import SimpleNamespace

import pytest

from pages.common.server import tuning


def test_a_crowd_is_many_keystrokes_just_now(monkeypatch):
    now = [time.monotonic() + 60]
    monkeypatch.setattr(tuning, "_keystrokes", tuning._keystrokes.copy())
    monkeypatch.setattr(tuning.time, "monotonic", lambda: now[0])

    def type_keys(count, gap):
        for _ in range(count):
            now[0] += gap
            tuning.note_keystroke()

    type_keys(50, gap=0.15)  # one quick typist
    assert not tuning.is_crowded()
    type_keys(50, gap=0.02)
    assert tuning.is_crowded()
    now[0] += 3
    assert not tuning.is_crowded()


@pytest.mark.parametrize(
    ("is_crowded", "work", "rest"),
    [(True, 0.1, 2), (True, 60, 10), (True, 0.005, 0), (False, 0.1, 0)],
)
def test_only_long_work_in_a_crowd_is_followed_by_a_rest(monkeypatch, is_crowded, work, rest):
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept))
    monkeypatch.setattr(tuning, "time", clock)
    monkeypatch.setattr(tuning, "is_crowded", lambda: is_crowded)
    tuning.rest_after(work)
    assert sum(slept) == pytest.approx(rest, rel=0.05)
