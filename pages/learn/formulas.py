"""Each step's formula, with the numbers just counted. A part lights its messages when touched."""

import math
from collections.abc import Callable, Sequence
from itertools import chain

from nbcore.explain import contrast
from nbcore.model import Explanation
from nbcore.story.facts import VETOED, facts
from nbcore.story.inbox import NORMAL, SPAM, Count, inbox
from pages.common.markup import Content, Html, b, div, fraction, join, small, span, tag
from pages.common.numbers import percent
from pages.learn.cast import CLASSES
from pages.learn.scenes import Scene


def part(lights: str, *content: Content) -> Html:
    """`lights` says what a message must be to stay lit: a class, and words of the scene."""
    tint = next((label for label in CLASSES if label in lights.split()), "")
    return tag("button", *content, css=f"part {tint}", data_lights=lights)


def named(name: Content, *content: Content) -> Html:
    return span(span(*content), tag("small", name), css="named")


def line(*content: Content) -> Html:
    return div(content, css="line")


def equation(name: Content, worked: Html, value: float) -> Html:
    return line(name, " = ", worked, " = ", b(percent(value, 0)))


def part_of_both(spam: Content, normal: Content) -> Html:
    """Read aloud, the sum under the line needs its brackets."""
    return fraction(spam, [span("(", css="unseen"), spam, " + ", normal, span(")", css="unseen")])


def _posterior(count: Count, word: str) -> Html:
    counted = fraction(part("spam w0", count.spam), part("w0", count.total))
    return equation(named("posterior", f"P(spam | {word})"), counted, count.chance)


def prior(_: Scene) -> Content:
    everyone = inbox().having()
    counted = fraction(part("spam", everyone.spam), part("all", everyone.total))
    return [
        equation(named("prior", "P(spam)"), counted, everyone.chance),
        small("P stands for probability, another word for chance."),
    ]


def posterior(scene: Scene) -> Content:
    word = scene.words[0]
    return _posterior(inbox().having(word), word), small("Read the line | as “given”.")


def likelihood(scene: Scene) -> Content:
    word = scene.words[0]
    count = scene.imagined or inbox().having(word)
    counted = fraction(part("spam w0", count.spam), part("spam", count.all_spam))
    turned = equation(named("likelihood", f"P({word} | spam)"), counted, count.of_spam)
    return div(turned, _posterior(count, word), css="pair")


def _scores(likelihoods: dict[str, Count], scores: Sequence[Content], unit: str = "") -> Html:
    """Prior × likelihoods = score, a row for each class."""
    everyone = inbox().having()

    def row(label: str, score: Content) -> Html:
        start = part(label, fraction(everyone.of(label)[0], everyone.total))
        factors = (("×", _factor(label, *each)) for each in enumerate(likelihoods.values()))
        cells = (tag("td", each) for each in [start, *chain(*factors), "=", score])
        return tag("tr", tag("th", label, scope="row"), cells)

    last = ["score", tag("small", f"in {unit}")] if unit else "score"
    titles = ([tag("td"), tag("th", title, scope="col")] for title in ["prior", *likelihoods, last])
    return tag("table", tag("tr", titles), map(row, CLASSES, scores), css="scores")


def _factor(label: str, at: int, count: Count) -> Html:
    above, below = count.of(label)
    return part(f"{label} w{at}", fraction(above or b(above, css="nought"), below))


def theorem(scene: Scene) -> Content:
    box, words = inbox(), scene.words
    count, lights = box.expecting(*words), " ".join(f"w{at}" for at in range(len(words)))
    both = [part(f"{label} {lights}", count.of(label)[0]) for label in CLASSES]
    likelihoods = {f"“{word}”" if words[1:] else "likelihood": box.having(word) for word in words}
    name = named("posterior", f"P(spam | {'both' if words[1:] else words[0]})")
    scores = _scores(likelihoods, [fraction(each, len(box.messages)) for each in both])
    return div(scores, equation(name, part_of_both(*both), count.chance), css="pair")


def naive(scene: Scene) -> Content:
    why = "Across classes, “free” does hint at “now”: both suggest spam."
    return theorem(scene), small(why)


def running_out(scene: Scene) -> Content:
    def kept(words: int) -> Html:
        left = inbox().having(*scene.words[:words]).total
        lights = " ".join(f"w{at}" for at in range(words))
        return named(" + ".join(scene.words[:words]) or "all", part(lights or "all", left))

    return line(join(map(kept, range(len(scene.words) + 1)), between=" → "))


def bags(scene: Scene) -> Content:
    word = scene.words[0]
    count = inbox().in_bags(word)
    each = (named(f"P({word} | {label})", _factor(label, 0, count)) for label in CLASSES)
    messages = inbox().having(word)
    shares = f"{messages.spam}/{messages.all_spam} ÷ {messages.normal}/{messages.all_normal}"
    return [
        line(join(each, between=" ÷ "), " = ", b(f"{count.times:g}")),
        small(f"Here, counting messages gives {messages.times:g} too: {shares}."),
    ]


def product(scene: Scene) -> Content:
    box = inbox()
    why = (box.model if scene.smoothed else box.unsmoothed).explain(VETOED)
    both = [f"{math.exp(why.log_scores[label]) * 1e9:.2g}" for label in CLASSES]
    likelihoods = {word: box.in_bags(word, scene.smoothed) for word in scene.words}
    name = named("posterior", "P(spam | message)")
    return [
        _scores(likelihoods, list(map(b, both)), "billionths"),
        equation(name, part_of_both(*both), why.probabilities[SPAM]),
    ]


def vanishing(why: Explanation) -> Html:
    """Spam's score after each word."""
    spam = why.classes.index(SPAM)
    logs = why.bias[spam] + why.word_scores[spam].cumsum()
    rows = [("prior", why.bias[spam]), *zip((f"× {w}" for w in why.terms), logs, strict=True)]

    def written(log: float) -> str:
        return f"{math.exp(log):.{-math.floor(log / math.log(10))}f}"

    cells = (tag("tr", tag("th", name), tag("td", written(log))) for name, log in rows)
    return tag("table", tag("caption", "Spam’s score, word by word"), cells, css="vanishing")


def bars(scene: Scene) -> Content:
    why = inbox().model.explain(VETOED)
    pair = why.classes.index(SPAM), why.classes.index(NORMAL)
    pulls = [("prior", "all", float(contrast(why.bias, *pair)))] + [
        (word, f"w{scene.words.index(word)}", pull)
        for word, pull in zip(why.terms, contrast(why.word_scores, *pair).tolist(), strict=True)
    ]

    def team(side: int) -> tuple[Content, str]:
        own = [(name, lights, math.exp(pull * side)) for name, lights, pull in pulls]
        own = [each for each in own if each[-1] > 1]
        factors = (named(name, part(lights, f"{pull:.3g}")) for name, lights, pull in own)
        return join(factors, between=" × "), f"{math.prod(pull for *_, pull in own):.3g}"

    (for_spam, spam), (for_normal, normal) = team(1), team(-1)
    before = f"{inbox().in_bags('free').times:g}"
    return [
        div(
            line("spam: ", for_spam, " = ", b(spam)),
            line("normal: ", for_normal, " = ", b(normal)),
            equation("P(spam | message)", part_of_both(spam, normal), why.probabilities[SPAM]),
            css="pair",
        ),
        small(
            f"All together: {spam} ÷ {normal} = {math.exp(contrast(why.scores, *pair)):.3g}. "
            f"Smoothing made the pulls gentler: “free” was × {before}."
        ),
    ]


def baseline(_: Scene) -> Content:
    def accuracy(name: str, lights: str, right: Count) -> Html:
        tested = facts()["tested"]
        counted = fraction(part(lights, right.total), part("new", tested))
        return equation(named(name, "accuracy"), counted, right.total / tested)

    rival = accuracy("baseline", "new normal", facts()["lazy"])
    return div(rival, accuracy("our model", "new right", facts()["right"]), css="pair")


FORMULAS: dict[str, Callable[[Scene], Content]] = {
    "prior": prior,
    "posterior": posterior,
    "likelihood": likelihood,
    "theorem": theorem,
    "running_out": running_out,
    "naive": naive,
    "bags": bags,
    "zero": product,
    "smoothing": product,
    "bars": bars,
    "baseline": baseline,
}
