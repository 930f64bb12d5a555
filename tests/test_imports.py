"""Heavy libraries are imported only where they are needed."""

import subprocess
import sys

import pytest

from tests.support.servers import ROOT

HEAVY = {"sklearn", "nltk", "torch", "keras", "transformers"}
LIGHT_WORK = """
from nbcore import Corpus, cross_validate, load_sample, neural
from nbcore.vader.polarity import polarity

cross_validate(load_sample("spam"))
polarity(Corpus(["great fun today", "awful"], ["a", "b"]))
[neural.is_ready(key) for key in neural.all_models()]
assert "loss.backward()" in neural.source_code("cnn")
assert "mask_zero=True" in neural.source_code("lstm")
"""
NEURAL_PAGE = "from tests.support.apps import open_page; open_page('neural')"


@pytest.mark.parametrize("code", [LIGHT_WORK, NEURAL_PAGE], ids=["core", "page"])
def test_no_heavy_library_is_imported(code):
    command = [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"]
    assert not HEAVY & set(subprocess.check_output(command, cwd=ROOT, text=True).split())
