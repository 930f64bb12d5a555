"""The sheets of what Naive Bayes learns: priors and likelihoods."""

import numpy as np

from nbcore import bayes
from nbcore.export.workbook.plan import FIRST, GROUP, HEADER, TOTAL, Plan
from nbcore.export.workbook.sheet import DECIMAL, MINUS_INFINITY, WHOLE, Book, Sheet

PROBABILITY = "[=0]0;[<0.0001]0.00E+00;0.00000"


def priors(book: Book, plan: Plan) -> None:
    sheet, sizes, recipe = book.sheets["Priors"], plan.features.class_sizes, plan.recipe
    about = "Type a prior of your own, and the other classes share the rest as they did."
    if plan.is_complement:
        about = "Complement Naive Bayes leaves the priors out of its scores."
    sheet.heading("Priors", "P(class) = texts in the class / all texts.", about)
    sheet.page.set_column("B:D", 15)
    sheet.text(f"A{HEADER}", "Class", "header", align="left")
    for letter, title in zip("BCD", ("Texts", "Your own prior", "P(class)"), strict=True):
        sheet.text(f"{letter}{HEADER}", title, "header")
    last = FIRST + len(sizes) - 1
    texts, own, shares = (f"${letter}${FIRST}:${letter}${last}" for letter in "BCD")
    for place, (name, prior) in enumerate(plan.model.priors.items()):
        row = FIRST + place
        sheet.text(f"A{row}", name)
        if plan.is_whole:
            start, end = plan.span(place)
            columns = f"COLUMNS(Counts!{start}{GROUP}:{end}{GROUP})"
            sheet.formula(f"B{row}", columns, sizes[place], WHOLE)
        else:
            sheet.number(f"B{row}", sizes[place], WHOLE)
        sheet.number(f"C{row}", recipe.prior if name == recipe.prior_class else None, "General")
        share = f'B{row}/(texts-SUMIF({own},">=0",{texts}))*MAX(1-SUM({own}),0)'
        sheet.formula(f"D{row}", f"IF(ISNUMBER(C{row}),C{row},{share})", prior, PROBABILITY)
    sheet.text(f"A{TOTAL}", "Total", "total")
    sheet.formula(f"B{TOTAL}", f"SUM({texts})", sizes.sum(), WHOLE, "total")
    sheet.text(f"C{TOTAL}", "", "total")
    sheet.formula(f"D{TOTAL}", f"SUM({shares})", 1, PROBABILITY, "total")
    sheet.allow(f"B{FIRST}:B{last}")
    sheet.allow(f"C{FIRST}:C{last}", most=1)
    book.name("texts", f"Priors!$B${TOTAL}")


def likelihood_letters(plan: Plan) -> list[str]:
    return plan.class_letters(1, 2 if plan.is_complement else 1)


def likelihoods(sheet: Sheet, plan: Plan) -> None:
    counted, results = plan.class_letters(1), likelihood_letters(plan)
    group, outcomes, total = "P(word | class)", "vocabulary", "Total"
    about = "P(word | class) = (count + α) / (total of the class + α × size of the vocabulary)."
    if plan.is_bernoulli:
        group, outcomes, total = "P(present | class)", "2", "Texts"
        about = "P(present | class) = (texts with the word + α) / (texts in the class + 2α)."
    elif plan.is_complement:
        group = "P(word | other classes)"
        about = "P(word | other classes) = (their count + α) / (their total + α × vocabulary)."
    sheet.heading("Likelihoods", about, "α is on the Verdict sheet.")
    plan.write_words(sheet, results[-1], total)
    _in_class(sheet, plan)
    if plan.is_complement:
        counted = _in_other_classes(sheet, plan)
    plan.write_classes(sheet, results, group)
    table = plan.fractions.values[:, plan.columns]
    for letter, source, values in zip(results, counted, table, strict=True):
        sheet.text(f"{letter}{TOTAL}", "", "total")
        below = f"{source}${TOTAL}"
        for place, row in plan.rows():
            fraction = f"IF({below}+alpha=0,0,({source}{row}+alpha)/({below}+alpha*{outcomes}))"
            sheet.formula(f"{letter}{row}", fraction, values[place], PROBABILITY)


def _in_class(sheet: Sheet, plan: Plan) -> None:
    features, columns = plan.features, plan.class_letters(1)
    group = {"count": "Count", "binary": "Texts with it", "tfidf": "TF-IDF"}[plan.weighting]
    plan.write_classes(sheet, columns, f"{group} in the class")
    table = features.class_df if plan.is_bernoulli else features.class_totals
    for index, (letter, sums) in enumerate(zip(columns, table, strict=True)):
        for place, row in plan.rows():
            value = sums[plan.columns[place]]
            if plan.is_whole:
                start, end = plan.span(index)
                texts = f"SUM('{plan.value_sheets[-1]}'!{start}{row}:{end}{row})"
                sheet.formula(f"{letter}{row}", texts, value, plan.shape)
            else:
                sheet.number(f"{letter}{row}", value, plan.shape)
        total, value = f"SUM({plan.down(letter)})", sums.sum()
        if plan.is_bernoulli:
            total, value = f"Priors!B{FIRST + index}", features.class_sizes[index]
        elif not plan.is_whole:
            sheet.text(f"A{plan.end}", "All other words", "note")
            sheet.number(f"{letter}{plan.end}", sums[plan.others].sum(), plan.shape)
        sheet.formula(f"{letter}{TOTAL}", total, value, plan.shape, "total")
    sheet.allow(f"B{FIRST}:{columns[-1]}{plan.end}")


def _in_other_classes(sheet: Sheet, plan: Plan) -> list[str]:
    own, columns, fractions = plan.class_letters(1), plan.class_letters(1, 1), plan.fractions
    plan.write_classes(sheet, columns, "In the other classes")
    table = np.column_stack([fractions.totals, fractions.counts[:, plan.columns]])
    for letter, inside, values in zip(columns, own, table, strict=True):
        for row, value in enumerate(values, start=TOTAL):
            rest = f"SUM($B{row}:${own[-1]}{row})-{inside}{row}"
            style = "total" if row == TOTAL else "text"
            sheet.formula(f"{letter}{row}", rest, value, plan.shape, style)
    return columns


def absent_words(sheet: Sheet, plan: Plan) -> None:
    """Bernoulli needs every word. Words in equally many texts count alike, so they share a row."""
    sheet.heading(
        "Absent words",
        "Each word that the sentence lacks adds ln(1 − P(present | class)) to the score.",
        "Words that are in equally many of a class's texts add the same, so they share a row.",
    )
    counts, fractions = plan.fractions.counts[:, plan.others].astype(int), plan.fractions
    levels = np.union1d(counts, [0])
    tallies, sums = plan.class_letters(1), plan.class_letters(1, 1)
    sheet.page.set_column(f"B:{sums[-1]}", 15)
    sheet.page.freeze_panes(TOTAL, 1)
    sheet.text(f"A{HEADER}", "Texts with the word", "header")
    sheet.text(f"A{TOTAL}", "Total", "total")
    plan.write_classes(sheet, tallies, "Such words in the class")
    plan.write_classes(sheet, sums, "They add")
    for row, level in enumerate(levels, start=FIRST):
        sheet.number(f"A{row}", level, "0", "text")
    for index, (tally, added) in enumerate(zip(tallies, sums, strict=True)):
        words = np.bincount(np.searchsorted(levels, counts[index]), minlength=len(levels))
        present = np.minimum((levels + fractions.alpha) / fractions.denominators[index], 1)
        logs = bayes.times(bayes.log(1 - present), words.astype(float))
        for row, (number, value) in enumerate(zip(words, logs, strict=True), start=FIRST):
            sheet.number(f"{tally}{row}", number, WHOLE, "text")
            p = f"($A{row}+alpha)/(Priors!$B${FIRST + index}+2*alpha)"
            formula = f'IF({tally}{row}=0,0,IF({p}>=1,"{MINUS_INFINITY}",{tally}{row}*LN(1-{p})))'
            sheet.formula(f"{added}{row}", formula, value, DECIMAL)
        cells = f"{{0}}{FIRST}:{{0}}{FIRST + len(levels) - 1}".format
        sheet.formula(f"{tally}{TOTAL}", f"SUM({cells(tally)})", words.sum(), WHOLE, "total")
        sheet.formula(f"{added}{TOTAL}", log_sum(cells(added)), logs.sum(), DECIMAL, "total")


def log_sum(cells: str, infinity: str = MINUS_INFINITY) -> str:
    """A sum of logarithms, which one infinite term makes infinite."""
    return f'IF(COUNTIF({cells},"{infinity}")>0,"{infinity}",SUM({cells}))'
