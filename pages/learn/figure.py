"""The picture of a step, and what stands under it: a message to read, the gauge, the bars."""

from dataclasses import replace
from typing import Any

from nbcore.model import Explanation
from nbcore.story.facts import FOOLING
from nbcore.story.inbox import Message, inbox
from nbcore.story.script import Choice, StoryStep
from pages.common.markup import Content, Html, b, div, opens, span, tag
from pages.common.numbers import percent
from pages.common.palette import Palette
from pages.common.views.plain import plain_bars
from pages.learn import cast, places
from pages.learn.formulas import vanishing
from pages.learn.scenes import SCENES, Scene

SHARES = range(10, 100, 10)  # of spam, in whole columns of the picture
MOST_MARKED = 12


def palette() -> Palette:
    return Palette(inbox().model.classes)


def scene_of(step: StoryStep, revealed: bool, why: Explanation | None, tried: str = "") -> Scene:
    """`tried` is what the reader has since set under the picture: a share of spam, or a judge."""
    scene, everyone = SCENES[step.name][revealed], inbox().having()
    if why is not None:
        return replace(scene, words=tuple(why.terms[:MOST_MARKED]))
    if scene.held_out == "rule" and tried == "model":
        return replace(scene, held_out="model")
    spam = int(tried) if tried.isdecimal() else everyone.spam
    if can_drag(step, revealed) and spam in SHARES and spam != everyone.spam:
        count = inbox().having(*scene.words).among(spam, everyone.total - spam)
        return replace(scene, imagined=count)
    return scene


def can_drag(step: StoryStep, revealed: bool) -> bool:
    return step.name == "likelihood" and revealed


def figure(
    step: StoryStep,
    scene: Scene,
    backed: Choice | None,
    revealed: bool,
    why: Explanation | None,
    reading: int | None,
) -> Html:
    says = step.after if revealed else step.before
    if why is not None:
        below = _tug_of_war(step, why, backed, revealed)
    else:
        below = [
            _drag(scene) if can_drag(step, revealed) else _open_message(scene, reading),
            _judges(scene) if revealed and scene.held_out else None,
            _gauge(step, scene, backed) if revealed and step.gauge else None,
        ]
    window = div(cast.drawn(scene, says, reading), css="window")
    return div(window, div(below, css="below"), css="story-figure" + " with-bars" * bool(why))


def _readable(scene: Scene) -> dict[int, Message]:
    """The messages that the scene is about, by their number in the picture."""
    box = inbox()
    if scene.held_out:
        return dict(enumerate(box.held_out, start=len(box.messages)))
    every = dict(enumerate(box.messages))
    kept = {n: each for n, each in every.items() if places.sieved(each, scene) == scene.sieve}
    return kept or every


def _open_message(scene: Scene, reading: int | None) -> Html:
    """A tap on an icon opens it. The button does the same for a keyboard, or a thumb."""
    box, readable = inbox(), _readable(scene)
    after = next((n for n in readable if reading is None or n > reading), min(readable))
    if reading is None:
        words = [
            span(f" “{word}”", css=f"dotted w{at}" + " unmarked" * (word not in scene.marked))
            for at, word in enumerate(scene.words)
        ]
        legend = ["● marks", words] if words else "A box is a message, a dot is a word."
        shown = span(legend, css="quiet")
    else:
        message = [*box.messages, *box.held_out][reading]
        shown = span(palette().chip(message.label), f" “{message.text}”")
    button = opens(f"read:{after}", "Read one" if reading is None else "Another", css="skip")
    return div(span(shown, role="status"), button, css="reading")


def _drag(scene: Scene) -> Html:
    spam = (scene.imagined or inbox().having()).all_spam
    fewer, more = max(spam - SHARES.step, SHARES[0]), min(spam + SHARES.step, SHARES[-1])
    ends: dict[str, Any] = {"min": SHARES[0], "max": SHARES[-1], "step": SHARES.step}
    slider = tag("input", type="range", value=spam, id="share", **ends)
    return div(
        tag("label", "Prior: ", b(f"{spam}%"), " spam", **{"for": "share"}),
        opens(f"fewer:{fewer}", "−", css="nudge", aria_label="Less spam"),
        Html(slider.removesuffix("</input>")),
        opens(f"more:{more}", "+", css="nudge", aria_label="More spam"),
        css="drag",
    )


def _judges(scene: Scene) -> Html:
    judges = {"rule": "The lazy rule", "model": "Our model"}
    each = (
        opens(f"judge:{key}", name, chosen=key == scene.held_out, css="bet")
        for key, name in judges.items()
    )
    return div(each, css="bets")


def _gauge(step: StoryStep, scene: Scene, backed: Choice | None) -> Html:
    """The truth as a length, with the reader's bet marked on it."""
    assert step.right is not None
    top, truth = float(step.gauge.get("top", 1)), float(step.choices[step.right].value)
    if scene.imagined:
        truth, backed = scene.imagined.chance, None
    if scene.held_out == "model":
        truth, backed = inbox().right("model").total, None
    written = f"{truth:g}" if "top" in step.gauge else percent(truth, 0)
    pin = None
    if backed:
        pin = span(span("your bet"), css="pin", style=f"--at:{float(backed.value) / top:.1%}")
    track = div(tag("i", style=f"width:{truth / top:.1%}"), pin, css="gauge-track")
    said = span(step.gauge["title"], ": ", b(written))
    return div(said, track, css="gauge" + " counts" * ("top" in step.gauge))


def _tug_of_war(
    step: StoryStep, why: Explanation, backed: Choice | None, revealed: bool
) -> Content:
    if not revealed:
        return vanishing(why) if step.name == "bars" else None
    notes = {backed.word: "your bet"} if backed and backed.word else {}
    sure = f"{percent(why.probabilities[why.label], 0)} " if why.label else None
    is_as_asked = why.trace.text == FOOLING
    pin = span(f"your bet: {backed.label}", css="quiet") if backed and is_as_asked else None
    return [
        div("Verdict: ", sure, palette().chip(why.label), pin, css="verdict big", role="status"),
        plain_bars(why, palette(), pickable=False, prior="prior", notes=notes),
    ]
