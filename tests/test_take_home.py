import io
import json

import openpyxl
import pytest
from apps import open_page, open_tab, type_text, words
from export_cases import HOSTILE
from playwright.sync_api import expect
from servers import settle, text_box, visit

from nbcore.export import workbook
from nbcore.ui.sections import take_home
from nbcore.ui.sections.take_home import TAKE_HOME

LABELS = ["Jupyter notebook", "Python script", "Excel workbook"]


def offered(app):
    return [button.proto.label for button in app.get("download_button")]


@pytest.mark.parametrize("corpus", [None, HOSTILE])
def test_three_downloads_and_none_is_built_before_a_click(monkeypatch, corpus):
    built = []
    for name in ("to_code", "to_workbook"):
        monkeypatch.setattr(take_home, name, lambda *arguments: built.append(arguments) or b"")
    assert offered(open_tab(open_page("teach", corpus), "teach", TAKE_HOME)) == LABELS
    assert built == []


def test_the_page_says_what_the_workbook_shows_in_place_of_an_svm():
    app = open_tab(open_page("teach", data="slp3", classifier="svm"), "teach", TAKE_HOME)
    assert "multinomial Naive Bayes, not your classifier (Linear SVM)" in words(app)


def test_a_text_too_long_for_a_workbook_is_named_before_the_click(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_LIKELIHOODS", 4)
    app = open_tab(open_page("teach", data="slp3", text="fun"), "teach", TAKE_HOME)
    assert "Shorten the text" not in words(app)
    app.session_state["teach-tab"] = TAKE_HOME
    assert "Shorten the text" in words(type_text(app, "no fun film"))


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_each_download_holds_the_latest_text(server, tab):
    def download(label):
        with tab.expect_download() as started:
            tab.get_by_role("button", name=label).click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    visit(tab, f"{server}/predict?data=slp3")
    tab.get_by_role("button", name=TAKE_HOME).click()
    expect(tab.get_by_role("button", name=LABELS[0])).to_be_visible()
    settle(tab)
    files = {}
    verdicts = {"very": "56.1%", "very fun": "64.7%", "fun": "61.0%"}
    for label, (text, verdict) in zip(LABELS, verdicts.items(), strict=True):
        text_box(tab).fill(text)
        expect(tab.get_by_text("The app says")).to_contain_text(verdict)
        files.update([download(label)])
    assert "sentence = 'very'\n" in json.loads(files["naive_bayes.ipynb"])["cells"][5]["source"]
    assert b"sentence = 'very fun'\n" in files["naive_bayes.py"]
    sheet = openpyxl.load_workbook(io.BytesIO(files["naive_bayes.xlsx"]), data_only=True).active
    assert (sheet["B5"].value, sheet["B10"].value) == ("fun", "positive")
    assert "Jurafsky & Martin" in sheet["A16"].value
