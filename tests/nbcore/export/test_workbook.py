import io
import math
import shutil
import subprocess
from dataclasses import dataclass, field

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from nbcore import Corpus, InputError, Recipe, load_sample, train
from nbcore.export import workbook
from nbcore.export.workbook import to_workbook
from nbcore.export.workbook.verdict import ALL_ZERO, ALPHA, FIRST_CLASS, NO_VERDICT, TIE, VERDICT
from nbcore.recipe import CHOICES
from tests.support.export_cases import HOSTILE, SENTENCE, messy_corpus
from tests.support.models import app_model
from tests.support.tools import unavailable

IN_FORMULAS = ("multinomial", "bernoulli", "complement")
# openpyxl does not know the bars that stand behind the probabilities.
pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")

SLP3, FUN = load_sample("slp3"), "predictable with no fun"
SMALL, LARGE = messy_corpus(6), messy_corpus(70)
WORDLESS = Corpus(["a b", "a c", "?!"], ["x", "y", "z"])
TWINS = Corpus(["a b", "a c"], ["x", "y"])
RECIPES = {
    "count": Recipe(),
    "binary": Recipe(weighting="binary"),
    "bernoulli": Recipe(classifier="bernoulli", weighting="tfidf"),
    "complement": Recipe(classifier="complement", weighting="tfidf"),
    "cut": Recipe(ngram_range=(1, 2), max_features=25, prior_class="c1", prior=0.7),
    "sublinear": Recipe(weighting="tfidf", sublinear_tf=True),
    "sublinear-textbook": Recipe(weighting="tfidf", tfidf_form="textbook", sublinear_tf=True),
    **{form: Recipe(weighting="tfidf", tfidf_form=form) for form in CHOICES["tfidf_form"]},
}


@dataclass
class Case:
    """A workbook, the cells that a user then changes, and what the app says after that change."""

    corpus: Corpus
    recipe: Recipe
    sentence: str
    edits: dict = field(default_factory=dict)
    then: "Case | None" = None

    def file(self):
        return to_workbook(train(self.corpus, self.recipe), self.sentence)

    def why(self):
        last = self.then or self
        return train(last.corpus, last.recipe).explain(last.sentence)


def changed(case, edits, corpus=None, sentence=None, **settings):
    then = Case(corpus or case.corpus, case.recipe.but(**settings), sentence or case.sentence)
    return Case(case.corpus, case.recipe, case.sentence, edits, then)


def rewritten(corpus, row, text):
    return Corpus([*corpus.texts[:row], text, *corpus.texts[row + 1 :]], corpus.labels)


def cases():
    for name, recipe in RECIPES.items():
        large, alpha = Case(LARGE, recipe, SENTENCE), {f"Verdict!{ALPHA}": 0.2}
        yield f"{name}-small", Case(SMALL, recipe, SENTENCE)
        yield f"{name}-large", large
        if name in ("count", "bernoulli", "complement"):
            yield f"{name}-large-alpha", changed(large, alpha, alpha=0.2)
        if name in ("count", "bernoulli", "complement", "sublinear", "textbook"):
            # Rows 8 to 10 are predictable, no and fun. C is the sentence; D to H are the texts.
            edits = alpha | {"Counts!G10": 3, "Counts!E8": 0, "Counts!C9": 2}
            corpus = rewritten(SLP3, 3, "very powerful fun fun fun")
            corpus = rewritten(corpus, 1, "entirely and lacks energy")
            case = Case(SLP3, recipe, FUN)
            yield f"{name}-counts", changed(case, edits, corpus, f"{FUN} no", alpha=0.2)
    for classifier in IN_FORMULAS:
        recipe = Recipe(classifier=classifier, alpha=0)
        yield f"{classifier}-zero", Case(SLP3, recipe, FUN)
        yield f"{classifier}-zero-large", Case(LARGE, recipe.but(ngram_range=(1, 2)), SENTENCE)
        yield f"{classifier}-wordless", Case(WORDLESS, recipe, "a b")
        yield f"{classifier}-tie", Case(TWINS, recipe.but(alpha=1), "b c")
        yield f"{classifier}-unknown", Case(LARGE, recipe.but(alpha=1), "zebra")
    yield "textbook-wordless", Case(WORDLESS, RECIPES["textbook"], "?!")
    yield "underflow", Case(SLP3, Recipe(), "boring " * 3000)
    yield "certain", Case(SLP3, Recipe(prior_class="positive", prior=1), FUN)
    lecture = Case(SLP3, Recipe(), FUN)
    yield "lecture", lecture
    yield "flip-prior", changed(lecture, {"Priors!C9": 0.56}, prior_class="positive", prior=0.56)
    yield "flip-alpha", changed(Case(SLP3, Recipe(), "fun"), {f"Verdict!{ALPHA}": 9}, alpha=9)
    more = rewritten(SLP3, 3, "very powerful no no no")
    yield "flip-count", changed(lecture, {"Counts!G9": 3}, more)
    many = Corpus(["a b"] * 40 + ["a c"] * 40, ["x"] * 40 + ["y"] * 40)
    more = rewritten(many, 79, "a c" + " b" * 200)
    yield "flip-total", changed(Case(many, Recipe(), "b"), {"Likelihoods!C8": 200}, more)
    for place, text in enumerate(["=1+1", "#N/A", "*"]):
        yield f"hostile-{place}", Case(HOSTILE, Recipe(tokenizer="whitespace", alpha=0.01), text)


CASES = dict(cases())


def opened(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)


def filled(book):
    cells = ((sheet, cell) for sheet in book for row in sheet.iter_rows() for cell in row)
    return {f"{sheet.title}!{c.coordinate}": c for sheet, c in cells if c.value is not None}


@pytest.fixture(scope="module")
def recalculated(tmp_path_factory):
    """openpyxl saves formulas without their results, so LibreOffice must work out every one."""
    if not shutil.which("soffice"):
        unavailable("no LibreOffice (soffice) on PATH")
    folder = tmp_path_factory.mktemp("workbooks")
    for name, case in CASES.items():
        book = opened(case.file())
        for place, value in case.edits.items():
            sheet, cell = place.split("!")
            book[sheet][cell] = value
        book.save(folder / f"{name}.xlsx")
    saved = opened((folder / "lecture.xlsx").read_bytes(), data_only=True)
    assert saved.active[VERDICT].value is None
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    subprocess.run([*convert, *folder.glob("*.xlsx")], check=True, capture_output=True, timeout=900)
    return lambda name: opened((folder / "out" / f"{name}.xlsx").read_bytes(), data_only=True)


def assert_says(sheet, why):
    assert sheet[VERDICT].value == NO_VERDICT.get(why.outcome, why.label)
    for row, name in enumerate(why.model.classes, start=FIRST_CLASS):
        score = sheet[f"D{row}"].value
        score = {"−∞": -math.inf, "∞": math.inf}.get(score, score)
        assert score == pytest.approx(why.log_scores[name], rel=1e-9)
        assert sheet[f"G{row}"].value == pytest.approx(why.probabilities[name], abs=1e-9)


@pytest.mark.long
@pytest.mark.parametrize("name", CASES)
def test_libreoffice_agrees_with_the_app(recalculated, name):
    case, book = CASES[name], recalculated(name)
    assert_says(book["Verdict"], case.why())
    if not case.edits:
        data, worked_out = case.file(), filled(book)
        stored = filled(opened(data, data_only=True))
        for place, cell in filled(opened(data)).items():
            if cell.data_type == "f":
                assert worked_out[place].value == pytest.approx(stored[place].value), place


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in CASES if name.startswith("flip")])
def test_a_changed_cell_changes_the_verdict(recalculated, name):
    before = opened(CASES[name].file(), data_only=True)["Verdict"][VERDICT].value
    assert {before, recalculated(name)["Verdict"][VERDICT].value} == set(CASES[name].corpus.classes)


def test_a_previewer_shows_the_textbooks_numbers():
    book = opened(CASES["lecture"].file(), data_only=True)
    joint = [book["Verdict"][f"E{FIRST_CLASS + place}"].value for place in (0, 1)]
    assert joint == pytest.approx([6.106e-5, 3.280e-5], rel=1e-3)
    likelihoods = [book["Likelihoods"][cell].value for cell in ("B7", "C7", "D8")]
    assert likelihoods == [14, 9, pytest.approx(2 / 34)]


def test_a_large_corpus_gives_the_sentences_words_and_the_class_totals():
    model = app_model(load_sample("reviews"), Recipe())
    sheet = opened(to_workbook(model, "slow zzz food"), data_only=True)["Likelihoods"]
    assert [cell.value for cell in sheet["A"][6:]] == ["Total", "slow", "food", "All other words"]
    assert [sheet["B7"].value, sheet["C7"].value] == model.fractions.totals.tolist()[:2]


@pytest.mark.parametrize("classifier", sorted(set(CHOICES["classifier"]) - set(IN_FORMULAS)))
def test_other_classifiers_give_way_to_multinomial_and_say_so(classifier):
    model = train(SLP3, Recipe(classifier=classifier))
    sheet = opened(to_workbook(model, FUN), data_only=True)["Verdict"]
    weighting = "tfidf" if classifier == "tfidf_vote" else "count"
    assert_says(sheet, train(SLP3, Recipe(weighting=weighting)).explain(FUN))
    notes = " ".join(str(cell.value) for cell in sheet["A"])
    assert f"not the classifier chosen in the app ({classifier})" in notes
    assert f"gave the verdict: {model.explain(FUN).label}" in notes


def test_users_text_stays_text_and_never_enters_a_formula():
    recipe = Recipe(tokenizer="whitespace", lowercase=False)
    model = train(HOSTILE, recipe)
    data = to_workbook(model, "=1+1", about="=2+2")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    counts = book.get_sheet_by_name("Counts", load_merged_cells=False)
    shown = {cell for row in counts.to_python() for cell in row}
    assert shown >= {*HOSTILE.texts, *HOSTILE.labels, *model.vocabulary}
    cells = filled(opened(data))
    assert {cell.data_type for cell in cells.values() if cell.value in ("=1+1", "=2+2")} == {"s"}
    assert not any(cell.hyperlink for cell in cells.values())
    formulas = " ".join(cell.value for cell in cells.values() if cell.data_type == "f")
    assert set(formulas.split('"')[1::2]) == {">0", ">=0", "−∞", TIE, ALL_ZERO}


def test_a_text_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_LIKELIHOODS", 5)
    with pytest.raises(InputError, match=r"3 different terms.*holds 2"):
        CASES["lecture"].file()
