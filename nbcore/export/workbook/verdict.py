"""The sheets that judge the sentence: what each word adds, and the verdict that follows."""

import numpy as np

from nbcore import bayes
from nbcore.classifiers import variants
from nbcore.export.workbook.plan import FIRST, HEADER, TOTAL, Plan
from nbcore.export.workbook.sheet import (
    DECIMAL,
    INFINITY,
    MINUS_INFINITY,
    PALE,
    WHOLE,
    Book,
    Sheet,
)
from nbcore.export.workbook.training import PROBABILITY, likelihood_letters, log_sum
from nbcore.export.workbook.values import seen

SENTENCE, UNKNOWN, ALPHA, VOCABULARY, VERDICT = "B5", "B6", "B7", "B8", "B10"
FIRST_CLASS = 13  # a row
TIE, ALL_ZERO = "No verdict: a tie", "No verdict: every class is impossible"
INFINITE = "No verdict: zero counts make several scores infinite"
NO_VERDICT = {"tie": TIE, "all_zero": ALL_ZERO, "infinite": INFINITE}
SCORE = '#,##0.0000;"−"#,##0.0000;0'


def scores(sheet: Sheet, plan: Plan) -> None:
    why, columns = plan.why, plan.class_letters(2)
    about = "Each word adds its value in the sentence × ln P(word | class)."
    formula = f'IF({{x}}=0,0,IF({{p}}=0,"{MINUS_INFINITY}",{{x}}*LN({{p}})))'
    if plan.is_bernoulli:
        about = "A word that is present adds ln P(present | class); one that is absent, ln(1 − P)."
        chance = "IF({x}>0,{p},1-{p})"
        formula = f'IF({{df}}=0,0,IF({chance}<=0,"{MINUS_INFINITY}",LN({chance})))'
    elif plan.is_complement:
        about = "Each word takes away its value in the sentence × ln P(word | other classes)."
        formula = f'IF({{x}}=0,0,IF({{p}}=0,"{INFINITY}",-{{x}}*LN({{p}})))'
    sheet.heading("Word scores", about, "The totals go to the Verdict sheet.")
    plan.write_words(sheet, columns[-1])
    plan.write_classes(sheet, columns, "Added to the score")
    sheet.text(f"B{HEADER}", "In the sentence", "header")
    sheet.text(f"B{TOTAL}", "", "total")
    table = np.zeros((len(columns), len(plan.columns)))
    table[:, : len(why.columns)] = why.word_scores
    if isinstance(plan.model.scorer, variants.Bernoulli) and plan.is_whole:
        table[:, len(why.columns) :] = plan.model.scorer.absent[:, plan.others]
    x, sources = seen(plan)[0], likelihood_letters(plan)
    for place, row in plan.rows():
        df, value = f"Counts!$B{row}", f"'{plan.value_sheets[-1]}'!C{row}"
        sheet.formula(f"B{row}", f"IF({df}=0,0,{value})", x[place], plan.shape)
        for letter, source, added in zip(columns, sources, table[:, place], strict=True):
            cell = formula.format(x=f"$B{row}", p=f"Likelihoods!{source}{row}", df=df)
            sheet.formula(f"{letter}{row}", cell, added, DECIMAL)
    if why.absent_scores is not None and not plan.is_whole:
        sheet.text(f"A{plan.end}", "All absent words", "note")
        absent = zip(columns, plan.class_letters(1, 1), why.absent_scores, strict=True)
        for letter, source, added in absent:
            sheet.formula(f"{letter}{plan.end}", f"'Absent words'!{source}{TOTAL}", added, DECIMAL)
    for letter, total in zip(columns, why.from_words, strict=True):
        added_up = log_sum(plan.down(letter), _infinity(plan))
        sheet.formula(f"{letter}{TOTAL}", added_up, total, SCORE, "total")


def verdict(book: Book, plan: Plan, notes: list[str]) -> None:
    sheet, why, size = book.sheets["Verdict"], plan.why, plan.features.size
    sheet.heading(
        f"{plan.recipe.classifier.title()} Naive Bayes",
        "Yellow cells are yours to change, here and on the other sheets. The verdict follows.",
        " → ".join([*list(book.sheets)[1:], "Verdict"]),
    )
    sheet.page.set_column("B:G", 15)
    labels = {
        SENTENCE: "The sentence",
        UNKNOWN: "Unknown, so dropped",
        ALPHA: "Smoothing α",
        VOCABULARY: "Size of the vocabulary",
        VERDICT: "Verdict",
    }
    for cell, label in labels.items():
        sheet.text(f"A{cell[1:]}", label, "bold")
    for cell, text in {SENTENCE: why.trace.text, UNKNOWN: ", ".join(why.unknown) or "–"}.items():
        sheet.page.merge_range(f"{cell}:G{cell[1:]}", "", book.format("text"))
        sheet.page.set_row(int(cell[1:]) - 1, 6 + 15 * min(1 + len(text) // 95, 4))
        sheet.text(cell, text, text_wrap=True)
    sheet.number(ALPHA, plan.recipe.alpha, "General")
    if plan.is_whole:
        sheet.formula(VOCABULARY, f'COUNTIF(Counts!{plan.down("B")},">0")', size, WHOLE)
    else:
        sheet.number(VOCABULARY, size, WHOLE, "text" if plan.is_bernoulli else "input")
    sheet.allow(f"{ALPHA}:{VOCABULARY}")
    book.name("alpha", f"Verdict!$B${ALPHA[1:]}")
    book.name("vocabulary", f"Verdict!$B${VOCABULARY[1:]}")
    _classes(sheet, plan)
    _winner(sheet, plan)
    for row, note in enumerate(notes, start=FIRST_CLASS + len(plan.model.classes) + 1):
        sheet.text(f"A{row}", note, "note")


def _classes(sheet: Sheet, plan: Plan) -> None:
    why, infinity = plan.why, _infinity(plan)
    titles = ("ln P(class)", "The words add", "Score", "e^score", "Against the best", "Probability")
    sheet.text(f"A{FIRST_CLASS - 1}", "Class", "header", align="left")
    for letter, title in zip("BCDEFG", titles, strict=True):
        sheet.text(f"{letter}{FIRST_CLASS - 1}", title, "header")
    all_scores, all_odds = _down("D", plan), _down("F", plan)
    shares, words = bayes.posteriors(why.scores), why.from_words
    for place, name in enumerate(plan.model.classes):
        row, score = FIRST_CLASS + place, why.scores[place]
        sheet.page.set_row(row - 1, 21)
        sheet.text(f"A{row}", name, "bold", left=5, left_color=plan.colour(name), indent=1)
        # Taking the best score away first avoids underflow.
        odds = f"IF(ISNUMBER(D{row}),EXP(D{row}-MAX({all_scores})),0)"
        if plan.is_complement:
            endless = f'COUNTIF({all_scores},"{infinity}")'
            odds = f"IF({endless}>0,IF(OR(ISNUMBER(D{row}),{endless}>1),0,1),{odds})"
            for letter in "BE":
                sheet.text(f"{letter}{row}", "not used", "note", align="right")
        else:
            prior = f"Priors!D{FIRST + place}"
            log_prior = f'IF({prior}=0,"{infinity}",LN({prior}))'
            sheet.formula(f"B{row}", log_prior, why.bias[place], SCORE)
            joint = f"IF(ISNUMBER(D{row}),EXP(D{row}),0)"
            sheet.formula(f"E{row}", joint, np.exp(score), "[=0]0;0.000E+00")
        total = f"'Word scores'!{plan.class_letters(2)[place]}{TOTAL}"
        sheet.formula(f"C{row}", total, words[place], SCORE)
        sheet.formula(f"D{row}", log_sum(f"B{row}:C{row}", infinity), score, SCORE, "bold")
        sheet.formula(f"F{row}", odds, shares[place] / (shares.max() or 1), PROBABILITY)
        share = f"F{row}/MAX(SUM({all_odds}),1)"
        sheet.formula(f"G{row}", share, shares[place], "0.00%", "bold")
        scale = {"min_type": "num", "min_value": 0, "max_type": "num", "max_value": 1}
        bar = {"type": "data_bar", "bar_color": _tint(plan.colour(name)), "bar_solid": True}
        sheet.page.conditional_format(f"G{row}", bar | scale)


def _winner(sheet: Sheet, plan: Plan) -> None:
    odds, why = _down("F", plan), plan.why
    level = f"1-{bayes.TIE_ATOL:G}-{bayes.TIE_RTOL:G}*ABS(MAX({_down('D', plan)}))"
    best = f"INDEX({_down('A', plan)},MATCH(1,{odds},0))"
    nobody = INFINITE if plan.is_complement else ALL_ZERO
    formula = f'IF(MAX({odds})=0,"{nobody}",IF(SUMPRODUCT(--({odds}>={level}))>1,"{TIE}",{best}))'
    said = NO_VERDICT.get(why.outcome, why.label)
    looks = {"align": "left", "bg_color": PALE, "indent": 1}
    sheet.page.merge_range(f"{VERDICT}:G{VERDICT[1:]}", "", sheet.book.format("title", **looks))
    sheet.page.set_row(int(VERDICT[1:]) - 1, 36)
    sheet.formula(VERDICT, formula, said, "General", "title", **looks)


def _infinity(plan: Plan) -> str:
    return INFINITY if plan.is_complement else MINUS_INFINITY


def _down(letter: str, plan: Plan) -> str:
    return f"${letter}${FIRST_CLASS}:${letter}${FIRST_CLASS + len(plan.model.classes) - 1}"


def _tint(colour: str) -> str:
    """Halfway to white, so that a number stays legible on it."""
    return "#" + bytes((part + 255) // 2 for part in bytes.fromhex(colour[1:])).hex()
