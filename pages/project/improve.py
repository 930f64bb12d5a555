"""Improve: one button that looks for better settings, and says whether the gain is real."""

import streamlit as st

from nbcore import Recipe
from nbcore.coding.forecast import LEAST_SAMPLE
from nbcore.coding.improve import Proposal, improve
from nbcore.evaluate.metrics import ClassMetrics
from pages.common import background
from pages.common.display import show
from pages.common.inputs import projects, state
from pages.common.markup import Content, Html, b, join, notice, p, quote, small, table, tag
from pages.common.numbers import percent
from pages.common.wording import differences
from pages.project import classes, studies
from pages.project.widgets import way_to, way_to_label

JOB = "improve"
PLAINLY = {
    ("stemming", "snowball"): "Count the forms of a word, such as wait and waiting, as one.",
    ("ngram_range", (1, 2)): "Count pairs of words as well as single ones.",
    ("negation", True): "Tell “good” from “not good”.",
    ("tokenizer", "characters"): "Count runs of letters, which forgives typos and word endings.",
    ("weighting", "binary"): "Count a word once in a text, however often it is there.",
    ("weighting", "tfidf"): "Let rare words count for more than common ones (TF-IDF).",
    ("classifier", "complement"): "Give small classes a fair chance (complement Naive Bayes).",
    ("alpha", 0.3): "Trust a word sooner that was seen only a few times (α = 0.3).",
}


def part() -> None:
    project, key = state.project(), studies.asked()
    if problem := studies.why_no_model():
        show(notice(problem))
    elif len(project.sample) < LEAST_SAMPLE:
        have = f"; you have {len(project.sample)}."
        show(notice(f"To tell a real gain from luck takes {LEAST_SAMPLE} random labels", have))
    else:
        _search(key)
        return
    if project.unasked:
        way_to_label("Label some", type="primary")


def _search(key: studies.Asked) -> None:
    plain = Recipe()
    if job := background.find(JOB, key):
        if updates := studies.watch(JOB, job, "Trying settings…"):
            _proposal(updates[-1], key.recipe)
        return
    if search := key.work.search_that_chose(key.recipe):
        gain = f" They took macro F1 from {search['before']:.2f} to {search['after']:.2f}."
        show(notice(b("The better settings are in use."), gain), in_plain_words(plain, key.recipe))
        way_to("Answer", "See the answer", type="primary")
        st.button("Search again", on_click=_start)
    else:
        show(p("The model has many settings. This tries the sensible ones on your labels for you."))
        if changed := differences(plain, key.recipe):
            each = ([name, ": ", quote(now, 60)] for name, _, now in changed)
            show(small("Set for now: ", join(map(join, each), between="; "), "."))
        st.button("Find better settings", on_click=_start, type="primary")
    if key.recipe != plain:
        label = "Back to the plain settings"
        st.button(label, on_click=state.set_recipe, args=(plain,), type="tertiary")


def _start() -> None:
    key = studies.asked()
    studies.start(JOB, key, improve, state.project().labelling(key.teacher), key.recipe)


def _proposal(found: Proposal, current: Recipe) -> None:
    scores = f"from {found.before.macro.f1:.2f} to {found.after.macro.f1:.2f}"
    words, figures = st.columns(2, gap="medium")
    with words:
        if found.is_real:
            gain = f" They take macro F1 {scores}, too far to be luck."
            changes = in_plain_words(current, found.recipe)
            show(notice(b("There are better settings."), gain), changes)
            st.button("Use these settings", on_click=_adopt, args=(found,), type="primary")
        else:
            why = f" Searching moved macro F1 {scores}, which could be chance."
            why += " More labels may tell." * bool(state.project().unasked)
            if found.after.macro.f1 <= found.before.macro.f1 or found.recipe == current:
                why = f" None of the other {found.tried - 1} did reliably better."
            show(notice(b("Your settings stay as they are."), why))
            way_to("Answer", "See the answer", type="primary")
    with figures:
        show(
            _by_class(found),
            small(
                "An F1 of 1 is perfect, and macro F1 is the mean over the classes. Each of "
                f"the {found.before.right.whole:,} random texts was judged by settings that were "
                f"chosen, from {found.tried}, without it."
            ),
        )


def in_plain_words(old: Recipe, new: Recipe) -> Html:
    made = (each for each in new.changes().items() if getattr(old, each[0]) != each[1])
    said: list[Content] = [PLAINLY[change] for change in made if change in PLAINLY]
    undone = {name: getattr(new, name) for name in old.changes() if name not in new.changes()}
    said += [
        [name, ": back to ", quote(now)] for name, _, now in differences(old, old.but(**undone))
    ]
    return tag("ul", (tag("li", each) for each in said))


def _by_class(found: Proposal) -> Html:
    def cell(each: ClassMetrics) -> Content:
        return f"{each.f1.value:.2f} ", tag("span", f"({each.hits:,} found)", css="quiet")

    palette, both = classes.palette(), (found.before, found.after)
    rows: list[list[Content]] = [
        [palette.key(before.name), before.support, cell(before), cell(after)]
        for before, after in zip(found.before.per_class, found.after.per_class, strict=True)
        if before.support or before.called or after.called
    ]
    rows.append([b("Macro F1"), None, *(b(f"{each.macro.f1:.2f}") for each in both)])
    rows.append(["Texts right", None, *(percent(each.accuracy, 0) for each in both)])
    return table(["Class", "Texts", "F1 before", "F1 after"], rows, "F1 before and after")


def _adopt(found: Proposal) -> None:
    state.set_recipe(found.recipe)
    projects.change(search=found.record)
