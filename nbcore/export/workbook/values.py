"""The sheets from counts to what the classifier sees. The sentence is column C of each."""

import numpy as np

from nbcore.counting import weights
from nbcore.export.workbook.plan import FIRST, GROUP, HEADER, TOTAL, Plan
from nbcore.export.workbook.sheet import DECIMAL, WHOLE, Book, Sheet
from nbcore.features import Matrix

# As a note says it, and as a formula does. A word that no text holds has left the vocabulary.
IDF = {
    "sklearn": ("ln((N + 1) / (df + 1)) + 1", "LN((texts+1)/({df}+1))+1"),
    "unsmoothed": ("ln(N / df) + 1", "LN(texts/{df})+1"),
    "textbook": ("ln(N / df)", "LN(texts/{df})"),
}


def write_values(book: Book, plan: Plan) -> None:
    writers = {"Counts": counts, "Presence": presence, "TF-IDF": tfidf, "Unit length": unit_length}
    for name in plan.value_sheets:
        writers[name](book.sheets[name], plan)


def counts(sheet: Sheet, plan: Plan) -> None:
    last, df = plan.text_letters[-1], plan.features.df[plan.columns]
    if plan.is_whole:
        about = "How often each word occurs in the sentence and in each training text."
        more = "The sentence's words come first. A word that no text holds leaves the vocabulary."
    else:
        about = "This corpus is too large to list, so here are the sentence's words alone."
        more = "Their counts, added up for each class, are on the Likelihoods sheet."
    sheet.heading("Counts", about, more)
    _frame(sheet, plan, "Texts with it (df)", "Length")
    table = plan.counts.toarray()
    for place, row in plan.rows():
        if plan.is_whole:
            sheet.formula(f"B{row}", f'COUNTIF(D{row}:{last}{row},">0")', df[place], WHOLE)
        else:
            style = "input" if plan.weighting == "tfidf" else "text"
            sheet.number(f"B{row}", df[place], WHOLE, style)
        for letter, count in zip(plan.text_letters, table[:, place], strict=True):
            sheet.number(f"{letter}{row}", count, WHOLE)
    for letter, length in zip(plan.text_letters, table.sum(axis=1), strict=True):
        known = f'SUMIF({plan.down("$B")},">0",{plan.down(letter)})'
        sheet.formula(f"{letter}{TOTAL}", known, length, WHOLE, "total")
    sheet.allow(f"B{FIRST}:{last}{plan.end}")


def presence(sheet: Sheet, plan: Plan) -> None:
    sheet.heading("Presence", "1 where a word occurs, however often it does.")
    _frame(sheet, plan, "", "Different words")
    sheet.page.set_column("B:B", 2)
    table = weights.presence(plan.counts).toarray()
    _fill(sheet, plan, "IF(Counts!{x}{row}>0,1,0)", table, WHOLE)
    _totals(sheet, plan, "SUM({cells})", table.sum(axis=1), WHOLE)


def tfidf(sheet: Sheet, plan: Plan) -> None:
    recipe, idf = plan.recipe, plan.features.idf[plan.columns]
    tf, formula = "the count", "Counts!{x}{row}*$B{row}"
    if recipe.sublinear_tf:
        tf, formula = "1 + ln(count)", "IF(Counts!{x}{row}=0,0,(1+LN(Counts!{x}{row}))*$B{row})"
    elif recipe.tfidf_form == "textbook":
        length = f"Counts!{{x}}${TOTAL}"
        tf = "the count divided by the length of the text"
        formula = f"IF({length}=0,0,Counts!{{x}}{{row}}/{length}*$B{{row}})"
    said, calculated = IDF[recipe.tfidf_form]
    sheet.heading("TF × IDF", f"TF is {tf}.", f"IDF is {said}, with N training texts.")
    scaled = "Unit length" in plan.value_sheets
    _frame(sheet, plan, "IDF", "√(sum of squares)" if scaled else "Total")
    for place, row in plan.rows():
        df = f"Counts!B{row}"
        sheet.formula(f"B{row}", f"IF({df}=0,0,{calculated.format(df=df)})", idf[place], DECIMAL)
    table = weights.tf_times_idf(plan.counts, idf, recipe)
    _fill(sheet, plan, formula, table.toarray(), DECIMAL)
    if scaled:
        _totals(sheet, plan, "SQRT(SUMSQ({cells}))", weights.row_lengths(table), DECIMAL)
    else:
        _totals(sheet, plan, "SUM({cells})", weights.row_sums(table), DECIMAL)


def unit_length(sheet: Sheet, plan: Plan) -> None:
    sheet.heading("Unit length", "As in scikit-learn, each text's TF × IDF is scaled to length 1.")
    _frame(sheet, plan, "", "Total")
    sheet.page.set_column("B:B", 2)
    length = f"'TF-IDF'!{{x}}${TOTAL}"
    table = seen(plan)
    _fill(sheet, plan, f"IF({length}=0,0,'TF-IDF'!{{x}}{{row}}/{length})", table, DECIMAL)
    _totals(sheet, plan, "SUM({cells})", table.sum(axis=1), DECIMAL)


def seen(plan: Plan) -> Matrix:
    """The numbers on the last of these sheets."""
    recipe = plan.recipe.but(weighting=plan.weighting)
    return weights.weigh(plan.counts, plan.features.idf[plan.columns], recipe).toarray()


def _frame(sheet: Sheet, plan: Plan, second: str, total: str) -> None:
    plan.write_words(sheet, plan.text_letters[-1], total)
    sheet.text(f"B{HEADER}", second, "header")
    sheet.text(f"B{TOTAL}", "", "total")
    sheet.text(f"C{HEADER}", "The sentence", "header")
    sheet.page.set_row(HEADER - 1, 50 if plan.is_whole else 32)
    corpus, rows = plan.features.bag.corpus, plan.features.rows[plan.texts]
    for letter, row in zip(plan.text_letters[1:], rows, strict=True):
        name = corpus.labels[row]
        sheet.text(f"{letter}{GROUP}", name, "bold", align="right", **plan.underline(name))
        looks = {"bold": False, "font_size": 9, "valign": "top"}
        sheet.text(f"{letter}{HEADER}", corpus.texts[row], "header", **looks)


def _fill(sheet: Sheet, plan: Plan, formula: str, table: Matrix, shape: str) -> None:
    for place, row in plan.rows():
        for letter, value in zip(plan.text_letters, table[:, place], strict=True):
            sheet.formula(f"{letter}{row}", formula.format(x=letter, row=row), value, shape)


def _totals(sheet: Sheet, plan: Plan, formula: str, totals: np.ndarray, shape: str) -> None:
    for letter, total in zip(plan.text_letters, totals, strict=True):
        cells = plan.down(letter)
        sheet.formula(f"{letter}{TOTAL}", formula.format(cells=cells), total, shape, "total")
