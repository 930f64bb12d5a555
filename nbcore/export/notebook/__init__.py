"""One analysis as a Jupyter notebook or a script that needs nothing of this package.

Each module writes a few steps, holding only what the recipe uses. The last step checks the
notebook's numbers against the app's.
"""

import io
import json
import zipfile

import numpy as np

from nbcore.corpus import Corpus
from nbcore.export.notebook.cells import Section, as_notebook, as_script, blocks, lines
from nbcore.export.notebook.classifiers import training
from nbcore.export.notebook.libraries import imports, pinned_versions
from nbcore.export.notebook.matrix import counting, weighing
from nbcore.export.notebook.results import checking, judging, predicting
from nbcore.export.notebook.tokenizing import one_spelling, tokenizing
from nbcore.export.tables import encodable
from nbcore.model import Model

NOTEBOOK, SCRIPT, CORPUS = "naive_bayes.ipynb", "naive_bayes.py", "corpus.json"
# A larger corpus would make an editor slow, so it goes beside the code, in a zip.
INLINE_TEXTS, INLINE_CHARACTERS = 2_000, 200_000
UNFOLDED_TEXTS = 30

ANY_OUTPUT = """
    if hasattr(sys.stdout, "reconfigure"):  # a pipe on Windows cannot take every character
        sys.stdout.reconfigure(errors="backslashreplace")
"""
GIVEN = """
    train = pd.DataFrame({"text": texts, "label": labels})
    classes = sorted(set(train.label))
    names = [repr(name) for name in classes]  # in quotes, for tables
"""


def download_name(name: str, corpus: Corpus) -> str:
    """What to call the result of `to_code`."""
    return name if _fits_inline(corpus) else f"{name.replace('.', '_')}.zip"


def to_code(name: str, model: Model, sentence: str, about: str = "") -> bytes:
    """NOTEBOOK or SCRIPT. The texts that the model did not learn from are the held-out ones."""
    corpus = model.features.bag.corpus
    held = np.ones(len(corpus), bool)
    held[model.features.rows] = False
    parts = np.where(held, "test", "train").tolist()
    labels = [corpus.classes[at] for at in np.where(held, corpus.true_ids, corpus.class_ids)]
    rows = list(zip(parts, labels, map(encodable, corpus.texts), strict=True))
    inline, held_out = _fits_inline(corpus), bool(held.any())
    steps = [
        _texts(rows if inline else None, name),
        _split(encodable(sentence), about, held_out),
        *_to_a_verdict(model),
        judging(held_out),
        checking(model.explain(sentence), np.flatnonzero(held if held_out else ~held)),
    ]
    code = (as_notebook if name == NOTEBOOK else as_script)([_opening(steps), *steps])
    if inline:
        return code.encode()
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, code)
        archive.writestr(CORPUS, json.dumps(rows, ensure_ascii=False))
    return output.getvalue()


def scikit_learn_lines(model: Model) -> str:
    """Given the training `texts`, their `labels` and a `sentence`, they give the model's scores."""
    steps = [Section("Your texts and labels", "", blocks(GIVEN)), *_to_a_verdict(model)]
    return "\n\n".join([imports(steps), *(lines(f"# {step.title}", step.code) for step in steps)])


def _to_a_verdict(model: Model) -> list[Section]:
    recipe = model.recipe
    to_a_matrix = [one_spelling(), tokenizing(recipe), counting(recipe), weighing(recipe)]
    return [*to_a_matrix, *training(model), predicting(model)]


def _fits_inline(corpus: Corpus) -> bool:
    return len(corpus) <= INLINE_TEXTS and corpus.characters <= INLINE_CHARACTERS


def _opening(steps: list[Section]) -> Section:
    """The title, what to install, and the imports."""
    pins = pinned_versions(steps)
    checks = blocks(
        ANY_OUTPUT,
        pins
        and f"""
        for package, wanted in {pins!r}.items():
            if version(package) != wanted:
                print(f"The check at the end may fail. Run: pip install {{package}}=={{wanted}}")
        """,
    )
    packages = [f"{package}=={wanted}" for package, wanted in pins.items()]
    prose = (
        "This rebuilds one analysis from Naive Bayes Lab, with the same texts, split and settings, "
        "and ends by checking its numbers against the app's. Run it from top to bottom.\n\n"
        f"It needs: `pip install {' '.join(['scikit-learn', 'pandas', *packages])}`"
    )
    code = blocks(imports([Section("", "", checks), *steps]), checks)
    return Section("From texts to a verdict", prose, code)


def _texts(rows: list[tuple[str, str, str]] | None, name: str) -> Section:
    prose = "Each row is a text's part of the split, its class and the text itself."
    if rows is None:
        place = "(__file__).with_name" * (name == SCRIPT)
        code = f'rows = json.loads(pathlib.Path{place}("{CORPUS}").read_text(encoding="utf-8"))'
        prose += f" Keep `{CORPUS}` in the same folder as this file."
        return Section("The texts", prose, code)
    if len(rows) > UNFOLDED_TEXTS:
        prose += f" All {len(rows):,} rows are on one long line, to keep them out of the way."
        return Section("The texts", prose, f"rows = {rows!r}", folded=True)
    return Section("The texts", prose, lines("rows = [", *(f"    {row!r}," for row in rows), "]"))


def _split(sentence: str, about: str, held_out: bool) -> Section:
    prose = (
        "The app held out a fifth of the texts, keeping copies and near copies on one side."
        if held_out
        else "The model learns from all of these texts."
    )
    # Results are printed, never displayed: Jupyter would read $...$ in a table as mathematics.
    code = lines(
        f"source = {about!r}" if about else None,
        f"sentence = {sentence!r}",
        "",
        'corpus = pd.DataFrame(rows, columns=["part", "label", "text"])',
        'train = corpus[corpus.part == "train"]',
        'test = corpus[corpus.part == "test"]' if held_out else None,
        "classes = sorted(set(train.label))",
        "names = [repr(name) for name in classes]  # in quotes, for tables",
        "print(pd.crosstab(corpus.label.map(repr), corpus.part))",
    )
    prose += " `sentence` is the text to classify."
    return Section("The split and the sentence", prose, code)
