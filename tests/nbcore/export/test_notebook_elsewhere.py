"""The exported code on someone else's machine."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from nbcore import Recipe
from nbcore.export.notebook import SCRIPT, to_code
from nbcore.tokens import tokenize
from tests.support.export_cases import app_model, messy_corpus


def script(recipe, sentence="good"):
    return to_code(SCRIPT, app_model(messy_corpus(), recipe), sentence).decode()


def test_the_libraries_that_make_the_tokens_are_pinned(capsys):
    code = script(Recipe(tokenizer="tweet", stemming="lemma", punctuation="remove"))
    pins = " ".join(f"{name}=={version(name)}" for name in ("nltk", "regex", "simplemma"))
    assert f"`pip install scikit-learn pandas {pins}`" in code
    exec(code, {})
    assert "may fail" not in capsys.readouterr().out
    exec(code.replace(repr(version("nltk")), "'99.0'"), {})
    assert "may fail. Run: pip install nltk==99.0" in capsys.readouterr().out


def test_the_script_prints_an_emoji_to_a_windows_pipe(tmp_path):
    (tmp_path / SCRIPT).write_text(script(Recipe(), "good 👍"), encoding="utf-8")
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([sys.executable, tmp_path / SCRIPT], env=windows)
    assert rb"\U0001f44d" in printed
    assert b"These numbers agree with the app." in printed


@pytest.mark.parametrize("language", ["turkish", "french"])
@pytest.mark.parametrize("tokenizer", ["words", "tweet"])
@pytest.mark.parametrize("lowercase", [True, False])
def test_the_script_cuts_a_new_text_as_the_app_does(language, tokenizer, lowercase):
    recipe = Recipe(language=language, tokenizer=tokenizer, lowercase=lowercase)
    recipe = recipe.but(stop_words="custom", custom_stop_words=["mı"], punctuation="remove")
    text = f"MI KIRIK L'hôtel ｆｒｅｅ don`t رائـــع i❤️u ‼️ &#{'9' * 5000}; wowww...great"
    names = {}
    exec(script(recipe), names)
    assert names["tokenize"](text) == tokenize(text, recipe)
