from concurrent.futures import ThreadPoolExecutor
from threading import Event

from pages.common import pipeline
from pages.common.inputs import state


def test_one_users_slow_count_does_not_hold_up_another(monkeypatch):
    started, other_done = Event(), Event()

    def cached(self, *_):
        if self.source.name == "spam":
            started.set()
            return other_done.wait(10)
        return "quick"

    monkeypatch.setattr(pipeline.Pipeline, "cached", cached)
    slow, quick = (
        pipeline.Pipeline(state.sample(name), pipeline.Recipe()) for name in ("spam", "tiny")
    )
    with ThreadPoolExecutor(1) as thread:
        counting = thread.submit(lambda: slow.bag)
        started.wait(10)
        assert quick.bag == "quick"
        other_done.set()
        assert counting.result() is True
