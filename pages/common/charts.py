"""The one way to draw a Plotly chart: lean, in the page's theme, with users' text kept literal."""

from html import escape
from typing import Any

import streamlit as st

from pages.common.inputs import state
from pages.common.palette import GREY

Trace = dict[str, Any]


def literal(text: str) -> str:
    """Plotly reads tags and entities in every label, and %{...} in hover templates."""
    return escape(text, quote=False).replace("%{", "%&#123;")


def line(name: str, x: Any, y: Any, colour: str, dots: bool = False, **style: Any) -> Trace:
    """`style` is the line's, such as its `width` or `dash`."""
    mode = "lines+markers" if dots else "lines"
    return {"name": name, "x": x, "y": y, "mode": mode, "line": {"color": colour, **style}}


def guide(x: Any, y: Any, name: str) -> Trace:
    """A dotted line to judge the others against."""
    return line(name, x, y, GREY, dash="dot") | {"hoverinfo": "name"}


def chart(traces: list[Trace], x: str, y: str, alt: str, height: int = 340, **layout: Any) -> None:
    """Traces are plain dicts. `x` and `y` title the axes; `alt` is the text alternative."""
    import plotly.graph_objects as go

    kept = state.inputs().kept
    size = 20 if kept.get("projector") or kept.get("stage") else 14
    axis = {"tickfont_size": size, "title_font_size": size, "automargin": True, "fixedrange": True}
    figure = go.Figure(traces, layout={"template": {}})  # the default template is slow to build
    figure.update_layout(
        font_size=size,
        margin={"l": 10, "r": 10, "t": 10, "b": 10},
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "font_size": size},
        xaxis=axis | {"title_text": x},
        yaxis=axis | {"title_text": y},
    )
    figure.update_layout(**layout)
    st.plotly_chart(figure, height=height * size // 14, config={"displayModeBar": False}, alt=alt)
