import io
import json

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browsing import downloaded, settle, text_box, visit

LABELS = ["Jupyter notebook", "Python script", "Excel workbook"]


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_each_download_holds_the_latest_text(server, tab):
    visit(tab, f"{server}/predict?data=slp3")
    tab.get_by_role("button", name="Take it home").click()
    expect(tab.get_by_role("button", name=LABELS[0])).to_be_visible()
    settle(tab)
    files = {}
    verdicts = {"very": "56.1%", "very fun": "64.7%", "fun": "61.0%"}
    for label, (text, verdict) in zip(LABELS, verdicts.items(), strict=True):
        text_box(tab).fill(text)
        expect(tab.get_by_text("The app says")).to_contain_text(verdict)
        files.update([downloaded(tab, label)])
    assert "sentence = 'very'\n" in json.loads(files["naive_bayes.ipynb"])["cells"][5]["source"]
    assert b"sentence = 'very fun'\n" in files["naive_bayes.py"]
    sheet = openpyxl.load_workbook(io.BytesIO(files["naive_bayes.xlsx"]), data_only=True).active
    assert (sheet["B5"].value, sheet["B10"].value) == ("fun", "positive")
    assert "Jurafsky & Martin" in sheet["A16"].value
