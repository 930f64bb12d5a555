"""The views that a step can name, and what makes the picture of each.

The stage runs the real page, and hides all but that picture. Lesson files hold these names, so
none may go; how a view is found on its page can change freely.
"""

from dataclasses import dataclass, field

import streamlit as st

from nbcore.lessons.lesson import Step
from nbcore.lessons.question import Question
from nbcore.story import script as story
from pages.common import tabs
from pages.common.display import picked
from pages.common.inputs import state

RESULTS = ":is(.nb, :--chart, :--code, :--table)"
TAB = f'[role="tabpanel"] {RESULTS}'
MAIN = f'[role="tabpanel"] > * > * > :--row > :first-child {RESULTS}'  # a tab's wide column
OPEN = '[class*="st-key-fold-"] details[open]'
FOLD = f"{OPEN} {RESULTS}"
HINTS = ".nb > p.quiet"


@dataclass(frozen=True)
class View:
    shows: str = RESULTS  # CSS selectors
    hides: str = ""
    tab: str | None = None  # what opens it, if that has another title
    box: bool = False  # it is about the sentence, which can be typed on the stage, and held
    picture: str = ""  # the key of the one in which a step can select something
    kept: str = ""  # or where the inputs keep what is selected
    widgets: dict[str, str | None] = field(default_factory=dict)  # by key, {weighting} filled in
    question: Question | None = None  # one that the page itself draws


def _in(key: str, parts: str = "") -> str:
    return f".st-key-picture-{key} .nb" + (f" > :is({parts})" if parts else "")


def _on_text(shows: str, picture: str = "", hides: str = HINTS, tab: str | None = None) -> View:
    return View(shows, hides, tab, box=True, picture=picture)


def _heat(view: str, shows: str, hides: str = "") -> View:
    return View(shows, hides, box=True, picture="heat", widgets={"view-{weighting}": view})


BARS = _in("predict", ".verdict, .shares, .notice, .bars, .opened")
BY_VADER = _in("predict", ".verdict") + " > :not(.big)"
HEAT, FORMS = _in("heat", ".scrolls"), ".card .forms"
LIKELIHOODS = f"{_in('theorem')} .verdict > :last-child, {_in('table', '.scrolls')}"
STORY_FRAME = ".story-head, .skip, .st-key-picture-story-foot"
PRIOR_SLIDER = '.widget-label, [class*="st-key-prior"]'

VIEWS: dict[str, dict[str, View]] = {
    "start": {"Verdict": _on_text(_in("start"), "start")},
    "learn": {
        str(told.number): View(
            ".st-key-story",
            STORY_FRAME + ", .story-answer > p" * bool(told.choices),  # the lecturer says it
            kept="story_text" * (told.name in ("fooling", "end")),
            question=told.question,
        )
        for told in story.steps()
    },
    "data": {
        "Texts": View(_in("texts"), picture="texts"),
        "Classes": View(_in("class"), tab="Texts"),
        "File": View(TAB),
        "Public corpora": View(FOLD),
        "Edit": View(TAB),
        "Classify": View(TAB, tab="No labels"),
        "Label": View(TAB),
    },
    "tokens": {
        "Stage by stage": _on_text(".stage-name, .stage"),
        "Tokenizers side by side": _on_text(".scrolls"),
    },
    "features": {
        "Counts": _heat("count", HEAT),
        "Presence": _heat("binary", HEAT),
        "TF": _heat("tf", HEAT),
        "IDF": _heat("idf", HEAT),
        "TF-IDF": _heat("tfidf", HEAT),
        "TF-IDF worked out": _heat("tfidf", f".card > p, {FORMS}", f"{FORMS} tr > :last-child"),
    },
    "training": {
        "Likelihoods": View(LIKELIHOODS, picture="table"),
        "Your words' likelihoods": View(
            LIKELIHOODS, "tbody tr:not(:has(b), :last-child)", "Likelihoods"
        ),
        "One likelihood": View(_in("table", ".opened"), tab="Likelihoods", picture="table"),
        "Bayes' theorem": View(_in("theorem"), tab="Likelihoods", picture="theorem"),
        "Telling words": View(_in("telling"), HINTS, picture="telling"),
        "Word map": View(FOLD),
        "Step by step": View(f"{MAIN}, .st-key-reading-on button"),
        "The code": View(f"{OPEN} :--stack > :last-child :--code"),
    },
    "predict": {
        "Verdict": _on_text(BARS, "predict", BY_VADER),
        "Prior": _on_text(f"{BARS}, {PRIOR_SLIDER}", "predict", BY_VADER),
        "Product": _on_text(_in("predict") + " .as-product", "predict"),
        "Sums of logs": _on_text(_in("predict") + " .as-sum", "predict"),
    },
    "evaluate": {
        "Accuracy": View(_in("headline"), HINTS, "How good?", picture="headline"),
        "Accuracy step by step": View(_in("steps"), tab="How good?", picture="steps"),
        "Leaks": View(f"{_in('headline')}, .st-key-leaks .nb", HINTS, "How good?"),
        "Cross-validation": View(FOLD),
        "Calibration": View(FOLD),
        "Confusion matrix": View(_in("confusion"), tab="Where wrong?"),
        "Precision and recall": View(
            f"{_in('confusion')}, {_in('figures')}", HINTS, "Where wrong?", picture="figures"
        ),
        "Mistakes": View(_in("mistakes"), tab="Where wrong?", picture="mistakes"),
        "Threshold": View(f"{FOLD}, {OPEN} :--slider"),
        "Learning curve": View(TAB, tab="How to improve?"),
        "Choosing α": View(TAB),
        "Log of runs": View(TAB),
    },
    "naive": {
        "Negation": _on_text(_in("negation"), "negation", tab="What is naive?"),
        "Repairs for negation": _on_text(_in("repairs"), tab="What is naive?"),
        "Word order": _on_text(MAIN, "order"),
        "Counted twice": _on_text(_in("pairs", ".card, .opened, .quiet"), "pairs", "details"),
        "Zero counts": _on_text(MAIN, tab="Why zero?"),
        "Underflow": _on_text(MAIN),
        "What would flip it?": _on_text(MAIN, "flips", tab="What if?"),
        "Who taught it that?": _on_text(MAIN),
    },
    "vader": {
        "Your text": _on_text(f"{MAIN}, .notice", "vader"),
        "On held-out texts": View(f"{_in('agreement')}, .notice", picture="agreement"),
        "VADER, class by class": View(f"{FOLD}, .notice"),
    },
    "compare": {
        "Scores": View(_in("compare"), HINTS, picture="compare"),
        "Your text": _on_text(_in("rivals"), "rivals"),
        "How each one works": View(FOLD),
    },
    "neural": {"Probes": View(TAB, HINTS), "Inside the models": View(TAB)},
    "practice": {
        "Exercises": View(f"{TAB}, .st-key-answer-row", _in("exercise"), kept="practice_exercise"),
        "Challenges": View(
            f"{TAB}, .st-key-answer-row", _in("challenge"), kept="practice_challenge"
        ),
    },
}
NAMES = {page: list(views) for page, views in VIEWS.items()}


def of(step: Step) -> View:
    return VIEWS[step.page][step.view or NAMES[step.page][0]]


def question_of(step: Step) -> Question | None:
    return step.question or of(step).question


def open_view(step: Step) -> None:
    """Call it before the step's page is drawn."""
    view, session = of(step), st.session_state
    for key in [key for key in session if str(key).startswith("picked-")]:
        del session[key]
    session[f"picked-{view.picture}"] = step.selected or None
    state.inputs().kept.pop(view.kept, None)
    if view.kept and step.selected:
        state.inputs().kept[view.kept] = step.selected
    session.update(_widgets(view))
    session.update(long=False, find="")
    tabs.turn_to(step.page, view.tab or step.view or None)


def here() -> list[str]:
    """The views of the page in hand that are on the screen now, or else its first."""
    page, place = state.inputs().page, tabs.place()
    opens = {name: view.tab or name for name, view in VIEWS[page].items()}
    wanted = opens.get(place or "") or (place if place in opens.values() else opens[NAMES[page][0]])
    if page not in ("predict", "features"):  # these have no tabs
        return [name for name in opens if opens[name] == wanted]
    shown = st.session_state.to_dict().items()
    return [name for name, view in VIEWS[page].items() if _widgets(view).items() <= shown]


def selected_in(name: str) -> str:
    view = VIEWS[state.inputs().page][name]
    return picked(view.picture) or state.inputs().kept.get(view.kept) or ""


def _widgets(view: View) -> dict[str, str | None]:
    weighting = state.inputs().recipe.weighting
    return {key.format(weighting=weighting): value for key, value in view.widgets.items()}
