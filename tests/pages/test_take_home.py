import pytest

from nbcore.export import workbook
from pages.teach import take_home
from tests.support.apps import open_part, type_text, words
from tests.support.export_cases import HOSTILE

LABELS = ["Jupyter notebook", "Python script", "Excel workbook"]


def offered(app):
    return [button.proto.label for button in app.get("download_button")]


@pytest.mark.parametrize("corpus", [None, HOSTILE])
def test_three_downloads_and_none_is_built_before_a_click(monkeypatch, corpus):
    built = []
    for name in ("to_code", "to_workbook"):
        monkeypatch.setattr(take_home, name, lambda *arguments: built.append(arguments) or b"")
    assert offered(open_part("teach", "Take it home", corpus)) == LABELS
    assert built == []


def test_the_page_says_what_the_workbook_shows_in_place_of_an_svm():
    app = open_part("teach", "Take it home", data="slp3", classifier="svm")
    assert "multinomial Naive Bayes, not your model (Linear SVM)" in words(app)


def test_a_text_too_long_for_a_workbook_is_named_before_the_click(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_LIKELIHOODS", 4)
    app = open_part("teach", "Take it home", data="slp3", text="fun")
    assert "Shorten the text" not in words(app)
    assert "Shorten the text" in words(type_text(app, "no fun film"))
