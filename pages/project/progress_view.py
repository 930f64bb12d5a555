"""How far the labelling has come, and how good the model is so far."""

from nbcore.coding.curve import Curve
from nbcore.coding.study import Study
from pages.common.markup import Html, b, div, join, p, small, span, tag
from pages.common.numbers import percent

WIDTH, HEIGHT, EDGE = 240, 84, 20
LEAST_SPAN = 0.2  # of accuracy, so that noise does not look like a climb
OUTLOOK = {
    True: "More labels still help it.",
    False: "It has levelled off: more labels add little to it.",
    None: "It is too early to tell whether more labels help it.",
}


def meter(share: float) -> Html:
    return div(span(style=f"width:{share:.1%}"), css="meter", aria_hidden="true")


def quality(study: Study) -> Html | None:
    if study.curve is None:
        return None
    right = study.metrics.right
    low, high = (percent(end, 0) for end in right.interval)
    return join(
        p("How good is the model?", css="label apart"),
        p(
            "Right on ",
            b(percent(right.value, 0)),
            f" of {right.whole:,} random texts ({low} to {high}).",
        ),
        _curve(study.curve),
        small(OUTLOOK[study.curve.still_rising]),
    )


def _curve(curve: Curve) -> Html:
    """Drawn with boxes, since st.html drops SVG."""
    low, high = min(curve.accuracy), max(curve.accuracy)
    reach = max(high - low, LEAST_SPAN)
    places = [
        (EDGE + (WIDTH - 2 * EDGE) * at / (len(curve.labels) - 1),
         HEIGHT - EDGE - 6 - (HEIGHT - 2 * EDGE - 6) * (0.5 + (value - (low + high) / 2) / reach))
        for at, value in enumerate(curve.accuracy)
    ]  # fmt: skip
    upper, lower = ([f"{x:.0f}px {y + by:.0f}px" for x, y in places] for by in (-1, 1))
    line = div(css="line", style=f"clip-path:polygon({','.join(upper + lower[::-1])})")
    points = (
        join(
            tag("i", style=f"left:{x:.0f}px;top:{y:.0f}px"),
            span(percent(value, 0), style=f"left:{x:.0f}px;top:{y - 22:.0f}px"),
            span(
                labels, " labels" * (labels == curve.labels[-1]), style=f"left:{x:.0f}px;bottom:0"
            ),
        )
        for (x, y), value, labels in zip(places, curve.accuracy, curve.labels, strict=True)
    )
    told = ", ".join(
        f"{percent(a, 0)} with {n}" for a, n in zip(curve.accuracy, curve.labels, strict=True)
    )
    size = f"width:{WIDTH}px;height:{HEIGHT}px"
    return div(
        line, points, css="curve", style=size, role="img", aria_label=f"Accuracy: {told} labels"
    )
