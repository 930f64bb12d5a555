import time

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
