"""The tabs of the Training page."""

import numpy as np
import streamlit as st

from nbcore.explain import Explanation
from nbcore.inspection import after, class_counts, largest, ranked, search, telling_words
from nbcore.ui.charts import chart, literal
from nbcore.ui.controls import live_box
from nbcore.ui.display import live, picked, picture, show
from nbcore.ui.lab import Lab
from nbcore.ui.markup import Html, div, notice, small
from nbcore.ui.numbers import plural
from nbcore.ui.palette import GREY
from nbcore.ui.views import arithmetic, likelihoods
from nbcore.ui.views.prediction import WORD, Pair

ROWS = 10
MAPPED_WORDS = 400
ORDERS = {
    "mine": "Your words first",
    "count": "Commonest first",
    "highest": "Highest λ first",
    "lowest": "Lowest λ first",
    "alphabet": "A to Z",
}


def opened_word(lab: Lab, pair: Pair, pick: str | None) -> Html | None:
    """The arithmetic of the picked word, if the vocabulary still has it."""
    column = lab.features.column(pick.removeprefix(WORD)) if pick else None
    if column is None:
        return None
    return div(arithmetic.word(lab.model, column, lab.palette, pair), css="opened")


@live
def table(lab: Lab, pair: Pair) -> None:
    box, find, sort = st.columns([4, 2, 2])
    with box:
        why: Explanation = lab.explain(live_box())
    query = find.text_input("Find words", live=True, type="search", key="find").strip()
    order = sort.selectbox("Order", ORDERS, format_func=ORDERS.__getitem__, key="order")
    among = search(lab.features, query) if query else np.arange(lab.features.size)
    rows = st.session_state.get("rows") or ROWS
    columns = ranked(lab.model, among, "count" if order == "mine" else order, pair, rows)
    if order == "mine" and not query:
        columns = np.array([*dict.fromkeys([*why.columns, *columns])][:rows], np.intp)
    pick = picked("table")
    picture(
        "table",
        likelihoods.likelihood_table(lab.model, columns, lab.palette, pair, set(why.terms), pick),
        opened_word(lab, pair, pick),
        small(
            f"Showing {len(columns):,} of {plural(len(among), 'term')}. Select a row to open it. ",
            "Hatched: the count is zero, so only α is left." if lab.model.fractions else None,
        ),
    )
    if len(among) > ROWS:
        st.segmented_control("Rows", [ROWS, 25, 100], default=ROWS, key="rows", size="small")


@live
def step_by_step(lab: Lab, pair: Pair) -> None:
    texts = len(lab.features.rows)
    if lab.recipe.classifier not in ("multinomial", "bernoulli"):
        show(notice("These steps are the multinomial model's; yours starts from the same counts."))
    key = f"step-{texts}"
    read = st.session_state.setdefault(key, 1)

    def move(by: int) -> None:
        st.session_state[key] = min(texts, max(1, st.session_state[key] + by))

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Previous text", on_click=move, args=(-1,), disabled=read == 1)
        st.button("Next text", on_click=move, args=(1,), disabled=read == texts, type="primary")
        st.slider("Training texts read", 1, texts, key=key)
    places = likelihoods.shown_classes(lab.model, lab.palette, pair)
    show(likelihoods.training_step(lab.model, after(lab.model, read), lab.palette, places))


@live
def telling(lab: Lab, pair: Pair) -> None:
    pick, places = picked("telling"), likelihoods.shown_classes(lab.model, lab.palette, pair)
    picture(
        "telling",
        likelihoods.telling(lab.model, lab.palette, places, pick),
        opened_word(lab, pair, pick),
        small(
            "Each bar is the word's lead over the nearest other class: a ratio, not a frequency."
        ),
    )


def word_map(lab: Lab, pair: Pair) -> None:
    model, counts = lab.model, class_counts(lab.model)
    right, left = (literal(model.classes[place]) for place in pair)
    common = largest(counts[list(pair)].sum(axis=0), MAPPED_WORDS)
    named = {*common[:4], *(c for place in pair for c in telling_words(model, place, 5)[0])}
    # Words with the same two counts share one point.
    points: dict[tuple[float, float], list[int]] = {}
    for column in dict.fromkeys([*sorted(named), *common]):
        points.setdefault((counts[pair[0], column], counts[pair[1], column]), []).append(column)
    x, y = np.array(list(points)).T + 1
    slope = (counts[pair[1]].sum() + counts.shape[1]) / (counts[pair[0]].sum() + counts.shape[1])
    names = [list(map(literal, model.features.names(group[:8]))) for group in points.values()]
    few = len(points) <= 25
    colours = [lab.palette.colour(model.classes[place]) for place in pair]
    words = {
        "x": x,
        "y": y,
        "mode": "markers+text",
        "text": [
            ", ".join(group[: 4 if few else 1]) if few or columns[0] in named else ""
            for group, columns in zip(names, points.values(), strict=True)
        ],
        "textposition": "top center",
        "hovertext": [", ".join(group) for group in names],
        "hoverinfo": "text",
        "marker": {"color": np.where(y < slope * x, *colours).tolist(), "size": 9, "opacity": 0.75},
        "cliponaxis": False,
    }
    ends = np.array([1, max(x.max(), y.max())])
    level = {"x": ends, "y": slope * ends, "mode": "lines", "hoverinfo": "skip"}
    chart(
        [level | {"line": {"color": GREY, "dash": "dot"}}, words],
        f"Count in {right} + 1",
        f"Count in {left} + 1",
        alt="Each word's count in one class against the other. The first tab has the numbers.",
        height=400,
        xaxis_type="log",
        yaxis_type="log",
        showlegend=False,
    )
    show(
        small(
            f"The {plural(len(common), 'commonest term')}. On the dotted line a word is "
            "equally likely in both classes; the further from it, the more the word tells."
        )
    )
