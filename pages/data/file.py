"""How a file was read: every guess is shown, and can be corrected."""

from functools import partial

import streamlit as st

from nbcore.corpus import MAX_CLASSES, MAX_ROWS
from nbcore.reading import MAX_BYTES
from pages.common.display import show
from pages.common.downloads import table_downloads
from pages.common.files import columns
from pages.common.files.account_view import account, preview
from pages.common.files.box import Opened
from pages.common.inputs import state
from pages.common.inputs.binding import bind
from pages.common.markup import b, notice, p, quote, small, tag
from pages.common.numbers import plural
from pages.data import uploads

LEAVE_OUT = "(leave out)"
LABELS_AT_ONCE = 10
KINDS = (
    "A table with a column of texts and a column of labels: Excel, .ods, CSV, TSV, JSON or "
    "JSON Lines. Other columns and title rows do no harm.",
    "An export of Label Studio, doccano, Prodigy, spaCy, Qualtrics, Google or Microsoft Forms, "
    "Orange, R or Weka.",
    "A file of texts with a file of their labels.",
    "One text file for each class, with a text on each line; or fastText's __label__ lines.",
    "A zip or a folder, with one sub-folder for each class.",
)


def file_report() -> None:
    file = uploads.opened("trouble") or uploads.opened("corpus")
    if file is None:
        _no_file()
        return
    reading = file.reading
    if reading.problem and reading.problem.kind == "question":
        _question(file)
        return
    if reading.problem:
        _trouble(file)
    elif not uploads.is_in_use(file):
        show(notice(b(quote(file.upload.name, 60)), " is not the corpus in hand."))
        st.button("Use this file", on_click=uploads.correct, size="small")
    main, aside = st.columns([3, 2], gap="large")
    with main:
        show(account(reading), preview(reading))
        if remarks := reading.account.left_out:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption("Every row that was left out:", width="content")
                rows = partial(map, lambda r: (r.place, r.reason, r.content), remarks)
                table_downloads("left-out", lambda: (["where", "why", "start"], rows()), ())
    with aside:
        columns.guesses(file, uploads.correct)
        _classes(file)


def _no_file() -> None:
    source = state.inputs().source
    if source.kind == "upload":
        again = "Your browser kept the texts of ", b(quote(source.name, 60)), ", but not the file."
        show(notice(again, " Drop it again to see or correct how it was read."))
    limits = f"Up to {MAX_BYTES >> 20} MB, {MAX_ROWS:,} rows and {MAX_CLASSES} classes."
    show(
        p("Drop any of these in the box above. You will see here how each row was read."),
        tag("ul", (tag("li", kind) for kind in KINDS)),
        small(limits, " A file stays in memory, and no other user sees it."),
    )


def _question(file: Opened) -> None:
    """Nothing else of the reading is shown: it would favour one of the answers."""
    columns.candidates(file, uploads.correct)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.popover("None of these"):
            columns.guesses(file, uploads.correct)
        st.button("Put it away", on_click=uploads.put, args=("trouble", None))


def _trouble(file: Opened) -> None:
    problem = file.reading.problem
    assert problem
    name = b(quote(file.upload.name, 60))
    show(notice(name, ": ", problem.message, " Your corpus has not changed.", kind="warning"))
    with st.container(horizontal=True):
        for candidate in problem.candidates:
            overrule = partial(uploads.correct, **candidate.settings)
            st.button("Use that column anyway", on_click=overrule, size="small")
        if problem.kind != "no texts":
            texts = plural(len(file.reading.texts), "text")
            onward = f"Label or classify its {texts} in My data"
            st.button(onward, on_click=uploads.open_as_project, type="primary", size="small")
        st.button("Put it away", on_click=uploads.put, args=("trouble", None), size="small")


def _classes(file: Opened) -> None:
    reading, choices = file.reading, file.upload.choices

    def switch(label: str, name: str, hint: str) -> None:
        def write(on: bool) -> None:
            uploads.correct(classes={}, **{name: on})

        bind(st.toggle, name, getattr(choices, name), write, label=label, help=hint)

    if reading.suggested_groups:
        hint = "Low ratings become negative and high ones positive. The middle is left out."
        switch("Group the ratings into two classes", "group_ratings", hint)
    if reading.account.merged or not choices.merge_spellings:
        switch("Merge labels that differ in case or spaces", "merge_spellings", "Pos joins pos.")
    found = reading.found_labels
    if not 0 < len(found) <= MAX_CLASSES * 5:
        return
    groups = reading.suggested_groups if choices.group_ratings else {}
    becomes = {label: label for label in found} | groups | dict(choices.classes)
    options = [LEAVE_OUT, *sorted({*found, *filter(None, becomes.values())})]

    def rename(label: str, name: str | None) -> None:
        new = None if name == LEAVE_OUT else (name or "").strip() or label
        uploads.correct(classes={**choices.classes, label: new})

    show(p("Classes", css="label"), small("Type a new name, or choose another class to merge."))
    shown = list(found)
    if len(found) > LABELS_AT_ONCE:
        shown = [st.selectbox("Label to change", shown)]
    for place, label in enumerate(shown):
        old, new = st.columns(2, vertical_alignment="center")
        with old:
            show(b(quote(label, 40)), f" ({found[label]:,}) becomes")
        with new:
            bind(
                st.selectbox,
                f"class-{place}",
                becomes[label] or LEAVE_OUT,
                partial(rename, label),
                label=f"Class of label {place + 1}",
                options=options,
                accept_new_options=True,
                label_visibility="collapsed",
            )
