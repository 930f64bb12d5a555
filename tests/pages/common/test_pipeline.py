from nbcore import Corpus, jobs
from tests.support.apps import open_page, words


def test_slow_counting_runs_in_a_worker_with_the_same_result(monkeypatch):
    corpus, calls = Corpus(["so good", "so bad"], ["pos", "neg"]), []
    monkeypatch.setattr("pages.common.pipeline.is_slow", lambda *_: calls.append("asked") or True)
    monkeypatch.setattr(
        jobs,
        "submit_urgent",
        lambda *job, real=jobs.submit_urgent: calls.append("sent") or real(*job),
    )
    assert "good 1 0 2/5 1/5 +0.693" in words(open_page("training", corpus))
    assert calls == ["asked", "sent"]
