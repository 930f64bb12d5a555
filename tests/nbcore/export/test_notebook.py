import ast
import builtins
import io
import json
import os
import random
import re
import subprocess
import sys
import zipfile
from dataclasses import fields
from importlib.metadata import version

import nbformat
import pytest
from nbclient import NotebookClient

from nbcore import Corpus, Recipe, load_sample, read_corpus
from nbcore.export import notebook
from nbcore.export.notebook import NOTEBOOK, SCRIPT, classifiers, download_name, to_code
from nbcore.recipe import CHOICES
from nbcore.splitting import hold_out
from nbcore.tokens import tokenize
from tests.support.export_cases import HOSTILE, SENTENCE, messy_corpus
from tests.support.models import app_model

ALLOWED = {"numpy", "pandas", "sklearn", "nltk", "regex", "simplemma", *sys.stdlib_module_names}
AGREES = "These numbers agree with the app."
SWITCHES = [field.name for field in fields(Recipe) if field.default is False]
OPTIONS = CHOICES | {
    **dict.fromkeys(SWITCHES, (False, True)),
    "lowercase": (True, False),
    "custom_stop_words": ((), ("Film", "isn’t")),
    "language": ("english", "german", "french"),
    "dropped": ((), ("good", "NOT_the", "e")),
    "ngram_range": ((1, 1), (1, 2), (2, 2), (1, 3)),
    "min_df": (1, 2),
    "max_df": (1.0, 0.2),
    "max_features": (None, 7, 30),
    "alpha": (1, 0, 0.3),
    "prior_class": ("c1",),
    "prior": (None, None, 0, 0.9, 1),
    "c": (None, 0.5),
    "seed": (0, 1, 2),
}


def only_libraries(name, *arguments):
    assert name.split(".")[0] in ALLOWED
    return __import__(name, *arguments)


def execute(code, **names):
    names["__builtins__"] = vars(builtins) | {"__import__": only_libraries}
    exec(code, names)
    return names


def cells(data, kind):
    return ["".join(c["source"]) for c in json.loads(data)["cells"] if c["cell_type"] == kind]


def rebuild(corpus, recipe, sentence=SENTENCE):
    """Run the notebook, whose last cell checks the numbers, and compare what it does not check."""
    model = app_model(corpus, recipe)
    result = execute("\n".join(cells(to_code(NOTEBOOK, model, sentence), "code")))
    assert result["verdict"](result["scores"]) == model.explain(sentence).label
    assert result["train"].index.tolist() == hold_out(corpus, recipe.seed).train.tolist()
    for text in corpus.texts:
        assert result["tokenize"](text) == tokenize(text, recipe)
    glue = "" if recipe.tokenizer == "characters" else " "
    terms = [term if isinstance(term, str) else glue.join(term) for term in result["vocabulary"]]
    assert sorted(terms) == sorted(model.vocabulary)
    return result


def exported(recipe, sentence="good"):
    return to_code(SCRIPT, app_model(messy_corpus(), recipe), sentence).decode()


def random_recipe(seed):
    rng = random.Random(seed)
    settings = {field.name: rng.choice(OPTIONS[field.name]) for field in fields(Recipe)}
    return Recipe(**settings | ({"prior_class": None} if settings["prior"] is None else {}))


def test_the_textbooks_numbers():
    result = rebuild(load_sample("slp3"), Recipe(), "predictable with no fun")
    assert len(result["vocabulary"]) == 20
    assert result["probabilities"][0] == pytest.approx(0.6505, abs=1e-4)


@pytest.mark.parametrize("tokenizer", CHOICES["tokenizer"])
def test_each_tokenizer(tokenizer):
    rebuild(messy_corpus(), Recipe(tokenizer=tokenizer))


@pytest.mark.parametrize("weighting", CHOICES["weighting"])
@pytest.mark.parametrize("classifier", CHOICES["classifier"])
def test_each_weighting_with_each_classifier(classifier, weighting):
    corpus = messy_corpus(classes=2 if weighting == "count" else 3)
    rebuild(corpus, Recipe(classifier=classifier, weighting=weighting))


@pytest.mark.parametrize("seed", range(16))
def test_random_recipes(seed):
    rebuild(messy_corpus(classes=2 + seed % 2, seed=seed), random_recipe(seed))


@pytest.mark.parametrize("classifier", CHOICES["classifier"])
def test_no_smoothing_ties_and_texts_without_words(classifier):
    recipe = Recipe(classifier=classifier, alpha=0)
    rebuild(load_sample("slp3"), recipe, "predictable with no fun")
    rebuild(Corpus(["a b", "a c", "?!"], ["x", "y", "z"]), recipe, "a b")
    textbook = recipe.but(weighting="tfidf", tfidf_form="textbook")
    rebuild(Corpus(["a b", "a c"], ["x", "y"]), textbook, "a ?!")
    rebuild(Corpus(["a", "a"], ["x", "y"]), textbook, "a")


@pytest.mark.parametrize("prior", [0, 0.9])
@pytest.mark.parametrize("classifier", ["multinomial", "bernoulli", "gaussian", "nltk"])
def test_a_prior_set_by_hand(classifier, prior):
    rebuild(messy_corpus(20), Recipe(classifier=classifier, prior_class="c1", prior=prior))


@pytest.mark.parametrize("weighting", CHOICES["weighting"])
def test_gaussian_on_a_large_corpus_stays_sparse(monkeypatch, weighting):
    monkeypatch.setattr(classifiers, "DENSE_CELLS", 100)
    recipe = Recipe(classifier="gaussian", weighting=weighting, prior_class="c0", prior=0.2)
    assert "GaussianNB" not in rebuild(messy_corpus(), recipe)


@pytest.mark.parametrize(
    ("classifier", "old", "new"),
    [
        ("multinomial", "alpha=1.0", "alpha=1.01"),
        ("multinomial", "app_vocabulary_size = ", "app_vocabulary_size = 1 + "),
        ("multinomial", "joint / joint.sum()", "joint"),
        ("multinomial", "said == label", "said != label"),
        ("multinomial", "('test', ", "('train', "),
        ("logistic", "C=1.0", "C=0.5"),
        ("svm", "C=0.1", "C=1"),
        ("nltk", "np.log(2)", "1"),
    ],
)
def test_a_tampered_script_fails_its_check(classifier, old, new):
    script = exported(Recipe(classifier=classifier), SENTENCE)
    execute(script)
    with pytest.raises(AssertionError, match="qual"):
        execute(script.replace(old, new, 1))


def test_only_the_steps_in_use():
    model = app_model(load_sample("tiny"), Recipe(tokenizer="whitespace"))
    script = to_code(SCRIPT, model, "nltk.x regex.y").decode()
    assert re.findall(r"import (\w+)", script) == [
        *("re", "sys", "unicodedata", "numpy", "pandas", "CountVectorizer", "MultinomialNB")
    ]
    assert not re.search("STOP_WORDS|stem|negated|idf|strip_marks", script)


def test_users_text_is_only_ever_a_literal():
    nasty = "\n".join(HOSTILE.texts)
    words = tuple(HOSTILE.classes[1:4])
    recipe = Recipe(tokenizer="whitespace", stop_words="custom", custom_stop_words=words)
    recipe = recipe.but(dropped=words, prior_class=HOSTILE.classes[1], prior=0.5)
    model = app_model(HOSTILE, recipe)
    data, script = (to_code(name, model, nasty, about=nasty) for name in (NOTEBOOK, SCRIPT))
    result = execute(script)
    assert tuple(result["corpus"].text) == HOSTILE.texts
    assert tuple(result["corpus"].label) == HOSTILE.labels
    assert result["sentence"] == result["source"] == nasty
    assert ast.dump(ast.parse(script)) == ast.dump(ast.parse("\n".join(cells(data, "code"))))
    plain = app_model(load_sample("tiny"), recipe.but(prior_class="positive"))
    assert cells(data, "markdown") == cells(to_code(NOTEBOOK, plain, "fun"), "markdown")


@pytest.mark.long
def test_in_a_jupyter_kernel_every_output_is_plain_text(tmp_path):
    model = app_model(HOSTILE, Recipe(tokenizer="whitespace", weighting="tfidf"))
    book = nbformat.reads(to_code(NOTEBOOK, model, " ".join(HOSTILE.texts)).decode(), 4)
    nbformat.validate(book)
    book.cells.append(nbformat.v4.new_code_cell("import sys; assert 'nbcore' not in sys.modules"))
    NotebookClient(book, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    assert {(output.output_type, output.get("name")) for output in outputs} == {
        ("stream", "stdout")
    }
    printed = "".join(output.text for output in outputs)
    assert "'<b>spam</b>'" in printed
    assert "\x1b" not in printed
    assert AGREES in printed


def test_a_large_corpus_travels_in_a_zip(tmp_path, monkeypatch):
    monkeypatch.setattr(notebook, "INLINE_TEXTS", 10)
    model = app_model(HOSTILE, Recipe())
    assert download_name(SCRIPT, HOSTILE) == "naive_bayes_py.zip"
    for name in (NOTEBOOK, SCRIPT):
        zipfile.ZipFile(io.BytesIO(to_code(name, model, "win"))).extractall(tmp_path)
    run = subprocess.run([sys.executable, tmp_path / SCRIPT], capture_output=True, check=True)
    assert AGREES.encode() in run.stdout
    monkeypatch.chdir(tmp_path)
    result = execute("\n".join(cells((tmp_path / NOTEBOOK).read_bytes(), "code")))
    assert tuple(result["corpus"].text) == HOSTILE.texts


@pytest.mark.parametrize(
    ("name", "classifier"),
    # On long reviews, the order of the columns alone moves the solver's weights.
    [("sms_spam", "multinomial"), ("sms_spam", "gaussian"), ("movie_reviews", "logistic")],
)
def test_a_real_corpus(real_data, tmp_path, name, classifier, capsys):
    corpus = read_corpus(real_data / f"{name}.csv")
    if name == "movie_reviews":
        corpus = corpus.subset(range(0, len(corpus), 3))
    model = app_model(corpus, Recipe(classifier=classifier))
    zipfile.ZipFile(io.BytesIO(to_code(SCRIPT, model, corpus.texts[5]))).extractall(tmp_path)
    execute((tmp_path / SCRIPT).read_bytes(), __file__=tmp_path / SCRIPT)
    assert AGREES in capsys.readouterr().out


def test_the_libraries_that_make_the_tokens_are_pinned(capsys):
    code = exported(Recipe(tokenizer="tweet", stemming="lemma", punctuation="remove"))
    pins = " ".join(f"{name}=={version(name)}" for name in ("nltk", "regex", "simplemma"))
    assert f"`pip install scikit-learn pandas {pins}`" in code
    exec(code, {})
    assert "may fail" not in capsys.readouterr().out
    exec(code.replace(repr(version("nltk")), "'99.0'"), {})
    assert "may fail. Run: pip install nltk==99.0" in capsys.readouterr().out


def test_the_script_prints_an_emoji_to_a_windows_pipe(tmp_path):
    (tmp_path / SCRIPT).write_text(exported(Recipe(), "good 👍"), encoding="utf-8")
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
    exec(exported(recipe), names)
    assert names["tokenize"](text) == tokenize(text, recipe)
