"""How far the labelling has come, and how good the model is so far."""

import math

import numpy as np

from nbcore.coding.curve import Curve
from nbcore.coding.forecast import LEAST_SAMPLE
from nbcore.coding.project import Project
from nbcore.coding.shares import GOOD_MARGIN, labels_needed, margin
from nbcore.coding.study import Study
from nbcore.evaluate.metrics import Share
from pages.common.markup import Content, Html, b, div, join, p, small, span, tag
from pages.common.numbers import percent, plural

WIDTH, HEIGHT, EDGE = 240, 84, 20
LEAST_SPAN = 0.2  # of accuracy, so that noise does not look like a climb
OUTLOOK = {
    True: "More labels still help it.",
    False: "It has levelled off: more labels add little to it.",
    None: "It is too early to tell whether more labels help it.",
}


def how_many_more(
    project: Project, study: Study | None, is_mixed: bool, has_model: bool
) -> tuple[Html, bool]:
    """With whether there are enough. In a mixed queue, only every second label is random."""
    sample, wanted, now = len(project.sample), min(LEAST_SAMPLE, len(project.sheet)), None
    if study and study.shares and (then := len(study.labelling.sample)) >= LEAST_SAMPLE:
        now = margin(study.shares)
        without_skipped = now - study.labelling.skipped_share / 2
        if not (needed := labels_needed(without_skipped, then, len(project.sheet))):
            return _meter(1, _enough(project, now)), True
        wanted = then + needed
    if not project.unasked:
        return _meter(1, _enough(project, now)), True
    more = max(wanted - sample, 1)
    words: Content = [b(plural(more, "more random label")), " for a first answer."]
    if study and now is not None:
        more = min(math.ceil(more * (2 if is_mixed else 1) / 10) * 10, project.unasked)
        words = [
            f"The margin of error is now ±{100 * now:.1f} points. ",
            b(f"About {plural(more, 'more label')}"),
            ", and the skipped texts," * bool(study.labelling.skipped_share),
            f" will make that ±{100 * GOOD_MARGIN:.0f}.",
        ]
    elif sample >= wanted:
        words = "Working it out…" if has_model else "Keep going."
    return _meter(min(sample / wanted, 0.97), words), False


def _enough(project: Project, now: float | None) -> Content:
    lead, words = "That is enough to report. ", "You have seen every text."
    if now and (project.unasked or project.skipped):
        words = f"The margin of error is ±{100 * now:.1f} points."
    if now and now > GOOD_MARGIN and project.skipped:
        lead = "Now label the skipped texts. "
        words += " If they fit no class, add one called “other”."
    return b(lead), words


def _meter(share: float, words: Content) -> Html:
    bar = div(span(style=f"width:{share:.1%}"), css="meter", aria_hidden="true")
    return join(p("How many more?", css="label"), bar, p(words))


def quality(right: Share, curve: Curve) -> Html:
    low, high = (percent(end, 0) for end in right.interval)
    tested = f" of {right.whole:,} random texts ({low} to {high})."
    return join(
        p("How good is the model?", css="label apart"),
        p("Right on ", b(percent(right.value, 0)), tested),
        _curve(curve),
        small(OUTLOOK[curve.still_rising]),
    )


def _curve(curve: Curve) -> Html:
    """Drawn with boxes, since st.html drops SVG."""
    low, high = min(curve.accuracy), max(curve.accuracy)
    reach = max(high - low, LEAST_SPAN)
    across = np.linspace(EDGE, WIDTH - EDGE, len(curve.labels))
    heights = 0.5 + (np.array(curve.accuracy) - (low + high) / 2) / reach
    places = list(zip(across, EDGE + (HEIGHT - 2 * EDGE - 6) * (1 - heights), strict=True))
    upper, lower = ([f"{x:.0f}px {y + by:.0f}px" for x, y in places] for by in (-1, 1))
    parts = [div(css="line", style=f"clip-path:polygon({','.join(upper + lower[::-1])})")]
    told = []
    for (x, y), value, labels in zip(places, curve.accuracy, curve.labels, strict=True):
        left, unit = f"left:{x:.0f}px", " labels" * (labels == curve.labels[-1])
        parts.append(tag("i", style=f"{left};top:{y:.0f}px"))
        parts.append(span(percent(value, 0), style=f"{left};top:{y - 22:.0f}px"))
        parts.append(span(labels, unit, style=f"{left};bottom:0"))
        told.append(f"{percent(value, 0)} with {labels}")
    size, said = f"width:{WIDTH}px;height:{HEIGHT}px", f"Accuracy: {', '.join(told)} labels"
    return div(parts, css="curve", style=size, role="img", aria_label=said)
