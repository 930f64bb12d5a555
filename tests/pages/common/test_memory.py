"""What the budget needs of the pages: that results can be dropped, and are held once."""

import asyncio
import gc
import json

import pytest

from nbcore import Corpus, Recipe, jobs, load_sample
from nbcore.coding.sheet import Sheet
from nbcore.counting.bag import Bag
from nbcore.sources.loading import Upload, load_upload
from pages.common.inputs import held_once, saving
from pages.common.server import internals, receiving
from tests.support import loops
from tests.support.apps import checked, open_page, words
from tests.support.crawling import PAGES, each_part


def own_corpus(mark):
    sample = load_sample("reviews")
    return Corpus(
        [*sample.texts[:60], *sample.texts[-60:], mark],
        [*sample.labels[:60], *sample.labels[-60:], sample.labels[0]],
    )


def bags_of(corpus):
    """Every matrix and model keeps its bag alive."""
    gc.collect()
    return [each for each in gc.get_objects() if type(each) is Bag and each.corpus == corpus]


def test_a_dropped_model_is_freed_and_comes_back_the_same():
    app = open_page("predict", corpus := own_corpus("dropped"))
    shown = words(app)
    assert len(bags_of(corpus)) == 1
    app.session_state.shelf.drop()
    assert bags_of(corpus) == []
    assert words(checked(app.run())) == shown


@pytest.mark.long
@pytest.mark.parametrize("page", PAGES)
def test_an_open_page_holds_on_to_no_model(page):
    """Streamlit keeps a page's fragments and callbacks: give them the pipeline, not its model."""
    app, holding = open_page(page, corpus := own_corpus(page)), []
    for title in each_part(app, page):
        if "shelf" in app.session_state:
            app.session_state.shelf.drop()
        holding += [title] * bool(bags_of(corpus))
    assert holding == []


def test_users_with_equal_corpora_hold_one_model_for_as_long_as_either_needs_it():
    first, second = (open_page("predict", own_corpus("equal")) for _ in range(2))
    first.session_state.shelf.drop()
    assert len(bags_of(own_corpus("equal"))) == 1
    checked(first.run())
    assert len(bags_of(own_corpus("equal"))) == 1
    for app in (first, second):
        app.session_state.shelf.drop()
    assert bags_of(own_corpus("equal")) == []


def opened(name, note):
    content = f"text,label,note\ngreat fun,pos,{note}\nso dull,neg,\nfine film,pos,\nno fun,neg,"
    upload = Upload(name, [(name, content.encode())])
    return held_once.file(upload, list(load_upload(upload, None))[-1].reading)


def test_an_equal_file_is_held_once_under_each_users_own_name():
    (first, read), (second, read_again) = opened("a.csv", "same"), opened("b.csv", "same")
    assert (second.name, second.files[0][0]) == ("b.csv", "b.csv")
    assert second.files[0][1] is first.files[0][1]
    assert read_again.table.rows is read.table.rows and read_again.rows is read.rows
    assert read_again.corpus is read.corpus


def test_the_same_texts_bring_nothing_of_anothers_other_columns():
    (_, theirs), (upload, mine) = opened("a.csv", "secret"), opened("a.csv", "open")
    assert mine.corpus is theirs.corpus
    assert "secret" not in str([upload.files, mine.rows, mine.table.rows, vars(mine.account)])


def test_an_equal_sheet_is_held_once_under_each_users_own_name():
    def sheet(name, note):
        return held_once.sheet(Sheet(name, ["text", "note"], [["fun", note]], ["text"], "", [""]))

    first = sheet("a.csv", "same")
    renamed, other = sheet("b.csv", "same"), sheet("a.csv", "other")
    assert renamed.name == "b.csv" and renamed.lines is first.lines
    assert other.lines == [["fun", "other"]]


def test_a_sheet_that_two_tabs_bring_back_is_held_once():
    sheet = Sheet("a.csv", ["text"], [["from a tab"]], ["text"], "", [""])
    kept = json.dumps({"key": saving.packed(sheet)})
    first, second = (saving._Reader(json.loads(kept)).scene({"sheet": "key"}) for _ in range(2))
    assert first["sheet"] is second["sheet"]


def test_settings_that_could_never_fit_are_refused_until_they_are_lowered(monkeypatch):
    app = open_page("predict", own_corpus("too large"))
    monkeypatch.setattr(jobs.BUDGET, "could_fit", lambda size: size < 500_000)
    app.session_state.inputs.recipe = Recipe(tokenizer="characters", ngram_range=(1, 5))
    assert "Use shorter n-grams" in words(checked(app.run()))
    app.session_state.inputs.recipe = Recipe()
    assert "Use shorter n-grams" not in words(checked(app.run()))


async def status_of_upload(size, receive=None):
    async def streamlit(scope, receive, send):
        is_cut_off = (await receive())["type"] == "http.disconnect"
        await send({"status": 400 if is_cut_off else 204})

    async def whole():
        return {"type": "http.request"}

    sent, headers = asyncio.Queue(), [(b"content-length", b"%d" % size)]
    scope = {"type": "http", "method": "PUT", "headers": headers, "path": "/upload/session/file"}
    await receiving.within_budget(streamlit)(scope, receive or whole, sent.put)
    return sent.get_nowait()["status"]


def test_an_upload_that_finds_no_room_is_never_received(monkeypatch):
    monkeypatch.setattr("nbcore.jobs.budget.PATIENCE_SECONDS", 0.2)
    monkeypatch.setattr(jobs.BUDGET, "used", lambda: jobs.BUDGET.usable - 10_000_000)
    monkeypatch.setattr(internals, "redraw", lambda session: False)
    assert [loops.run(status_of_upload(size)) for size in (1_000_000, 50_000_000)] == [204, 507]


def test_a_stalled_upload_gives_up_its_room(monkeypatch):
    monkeypatch.setattr(receiving, "STALLED_SECONDS", 0.05)
    monkeypatch.setattr(jobs.BUDGET, "used", lambda: jobs.BUDGET.usable - 150_000_000)
    assert loops.run(status_of_upload(50_000_000, asyncio.Event().wait)) == 400
    assert loops.run(status_of_upload(50_000_000)) == 204
