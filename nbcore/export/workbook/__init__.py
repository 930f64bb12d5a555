"""One prediction as a workbook of live formulas, from the counts to the verdict.

Each formula is stored with the app's own number as its result, so a previewer has something to
show, and recalculating the workbook is a test of every cell.
"""

import io
from collections.abc import Mapping

from nbcore.errors import InputError
from nbcore.export.workbook import training, verdict
from nbcore.export.workbook.plan import Plan
from nbcore.export.workbook.sheet import Book
from nbcore.export.workbook.values import write_values
from nbcore.model import Explanation, Model, fit

WORKBOOK = "naive_bayes.xlsx"
MAX_LIKELIHOODS = 20_000  # the sentence's words × classes


def to_workbook(
    model: Model, sentence: str, about: str = "", colours: Mapping[str, str] | None = None
) -> bytes:
    """Any classifier that is more than counts gives way to multinomial Naive Bayes, and says so."""
    import xlsxwriter

    why = model.explain(sentence)
    require_size(why)
    notes = [about]
    if not model.recipe.kind.from_counts:
        notes = [*_instead_of(why), about]
        weighting = model.features.recipe.weighting
        model = fit(model.features, model.recipe.but(classifier="multinomial", weighting=weighting))
    plan = Plan(model.explain(sentence), colours or {})
    absent = ["Absent words"] if plan.is_bernoulli and not plan.is_whole else []
    names = ["Verdict", *plan.value_sheets, "Priors", "Likelihoods", *absent, "Word scores"]
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        book = Book(workbook, names)
        write_values(book, plan)
        training.priors(book, plan)
        training.likelihoods(book.sheets["Likelihoods"], plan)
        if absent:
            training.absent_words(book.sheets["Absent words"], plan)
        verdict.scores(book.sheets["Word scores"], plan)
        verdict.verdict(book, plan, notes)
    return output.getvalue()


def require_size(why: Explanation) -> None:
    words, classes = len(why.terms), len(why.model.classes)
    if words * classes > MAX_LIKELIHOODS:
        raise InputError(
            f"Your text has {words:,} different terms, and with {classes} classes a workbook "
            f"holds {MAX_LIKELIHOODS // classes:,}. Shorten the text, or take the notebook."
        )


def _instead_of(why: Explanation) -> list[str]:
    said = "no verdict" if why.label is None else f"the verdict: {why.label}"
    return [
        "This is multinomial Naive Bayes on the same features, not the classifier chosen in the "
        f"app ({why.model.recipe.classifier}).",
        f"The notebook rebuilds that one, which gave {said}",
    ]
