from concurrent.futures import ThreadPoolExecutor
from threading import Event

from nbcore.lazy import cached_property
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


def test_an_attribute_is_worked_out_once_and_locks_no_other_instance():
    class Chain:
        def __init__(self, other=None):
            self.other = other

        @cached_property
        def end(self):
            if self.other is None:
                return object()
            return thread.submit(lambda: self.other.end).result(10)

    thread, last = ThreadPoolExecutor(1), Chain()
    assert Chain(last).end is last.end
