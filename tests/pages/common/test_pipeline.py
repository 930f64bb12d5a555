from nbcore import Corpus, jobs
from pages.common.server import tuning
from tests.support.apps import open_page, words


def test_slow_counting_runs_in_a_worker_with_the_same_result(monkeypatch):
    corpus, calls = Corpus(["so good", "so bad"], ["pos", "neg"]), []
    monkeypatch.setattr(tuning, "is_felt", lambda _: True)
    monkeypatch.setattr(
        jobs,
        "call",
        lambda *job, user, real=jobs.call: calls.append(job[0].__name__) or real(*job),
    )
    assert "good 1 0 2/5 1/5 +0.693" in words(open_page("training", corpus))
    assert calls == ["count_texts"]
