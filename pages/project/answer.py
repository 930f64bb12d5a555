"""Answer: each class's share of the whole sheet, and of its parts."""

import streamlit as st

from nbcore.coding.groups import groups, other_columns
from nbcore.coding.shares import GOOD_MARGIN, margin
from nbcore.coding.study import Study
from pages.common.display import picked, picture, show
from pages.common.inputs import state
from pages.common.markup import b, notice, p, small
from pages.common.numbers import plural
from pages.project import classes, shares_view, studies
from pages.project.widgets import SKIPPED, kept_choice, way_to, way_to_label

LEAST_SHOWN = 10  # random labels; fewer give intervals that say nothing


def has_shares() -> bool:
    project = state.project()
    return len(project.sample) >= LEAST_SHOWN or (len(project.sample) > 0 and not project.unasked)


def split_column() -> str | None:
    column = state.inputs().kept.get("project_split")
    return column if column in other_columns(state.project().sheet) else None


def part() -> None:
    problem = studies.why_no_model()
    if not has_shares():
        problem = (
            "There is no share to report yet. Counting the model's verdicts would mislead: it "
            "takes labels on texts drawn at random to correct them. A hundred is a good start."
        )
    if problem:
        show(notice(problem))
        if state.project().unasked:
            way_to_label("Label some at random", type="primary")
    elif study := studies.fresh():
        _answer(study)


def _answer(study: Study) -> None:
    sheet, palette = state.project().sheet, classes.palette()
    main, aside = st.columns([5, 2], gap="medium")
    with main:
        title = p(f"Share of all {plural(len(sheet), 'text')}", css="label")
        chart = shares_view.whole(study, palette, picked("shares") or "")
        picture("shares", title, chart, small(shares_view.why_counting_differs(study)))
    with aside:
        sentence = p(shares_view.in_a_sentence(study))
        show(p("In a sentence", css="label"), sentence, classes.lone_note())
        _next_step(study)
    if columns := other_columns(sheet):
        blank = "Choose a column"
        column = kept_choice("project_split", ["", *columns], blank, label="Split by", width=280)
        if column and len(found := groups(sheet, column)) > 1:
            show(shares_view.by_group(study, found, palette))
        elif column:
            show(notice("That column is empty, or the same in every row, so it splits nothing."))
    show(p("What each class says", css="label apart"), shares_view.portraits(study, palette))


def _next_step(study: Study) -> None:
    is_wide = margin(study.shares) > GOOD_MARGIN and state.project().unasked > 0
    if skipped := len(study.labelling.skipped):
        widened = " in the sample could be of any class, so the intervals are wider."
        show(small(b(plural(skipped, "skipped text")), widened))
    with st.container(horizontal=True, gap="xsmall"):
        if is_wide:
            way_to_label("Label more, to narrow it", type="primary")
        way_to("Take away", "Get the report", type="secondary" if is_wide else "primary")
        if skipped:
            way_to_label("Label the skipped", SKIPPED, type="tertiary")
