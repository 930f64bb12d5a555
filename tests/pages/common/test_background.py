import pytest
from streamlit.testing.v1 import AppTest

from nbcore import jobs, load_sample
from pages.common.server import shelves
from tests.support.apps import open_page


def work():
    yield


def submit():
    return jobs.submit(work)


def test_a_class_queues_one_job_and_stop_is_personal(tasks):
    shared = jobs.Shared()
    first, *others = (shared.join(submit) for _ in range(100))
    (task,) = tasks
    task.updates.append("a")
    first.stop()
    task.updates.append("b")
    assert (first.state, first.updates) == ("stopped", ["a"])
    assert (others[0].state, others[0].updates, task.wanted) == ("queued", ["a", "b"], True)


def test_the_work_ends_with_its_last_user_and_can_start_again(tasks):
    shared = jobs.Shared()
    stops, leaves = shared.join(submit), shared.join(submit)
    (task,) = tasks
    stops.stop()
    del leaves
    assert not task.wanted
    assert shared.join(submit).state == "queued"


@pytest.mark.parametrize(("error", "next_user_finds"), [(None, "done"), ("It died.", "queued")])
def test_a_result_is_kept_and_a_failure_is_not(tasks, error, next_user_finds):
    shared = jobs.Shared()
    job = shared.join(submit)
    tasks[0].updates.append("a")
    tasks.pop().end(error)
    assert (job.state, job.error) == ("failed" if error else "done", error)
    job = job if error else None
    assert shared.finished == ([] if error else ["a"])
    assert shared.join(submit).state == next_user_finds


def waiting_page(work, retry):
    import streamlit as st

    from nbcore import InputError
    from pages.common import background

    job = background.start("job", None, work, patience=0)
    try:
        st.text(repr(background.watch("job", job, None, lambda _: (0, "Working"), retry)))
    except InputError as error:
        st.text(str(error))


@pytest.mark.parametrize(
    ("error", "retry", "result", "buttons"),
    [
        (None, True, "['a']", []),
        ("It died.", True, "None", ["Start again"]),
        ("It died.", False, "It died.", []),
    ],
)
def test_a_page_gets_the_updates_only_when_all_are_in(tasks, error, retry, result, buttons):
    app = AppTest.from_function(waiting_page, args=(work, retry), default_timeout=60).run()
    tasks[0].updates.append("a")
    assert (app.run().text[0].value, app.button[0].label) == ("None", "Stop")
    tasks.pop().end(error)
    assert (app.run().text[0].value, [button.label for button in app.button]) == (result, buttons)


@pytest.fixture
def compare_as(monkeypatch):
    """Open Compare as another user."""

    def visit(corpus):
        app = open_page("compare", corpus, **({} if corpus else {"data": "tiny"}))
        return app.session_state.shelf.jobs["compare"][1]

    monkeypatch.setattr(shelves, "FOR_SAMPLES", shelves.Shelf())
    return visit


@pytest.mark.parametrize("uploaded", [False, True])
def test_users_share_a_samples_job_and_result_but_never_an_uploads(tasks, compare_as, uploaded):
    corpus = load_sample("tiny") if uploaded else None  # the very same texts either way
    first, second = compare_as(corpus), compare_as(corpus)
    assert len(tasks) == (2 if uploaded else 1)
    tasks[0].end(None)
    assert first.state == "done"
    late = compare_as(corpus)
    assert {second.state, late.state} == {"queued" if uploaded else "done"}
