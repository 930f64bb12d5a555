"""Try this on Compare: settings that move the table, and texts that part the models."""

from dataclasses import replace

from nbcore.evaluate.compare import Result
from pages.common.experiments import Experiment, Moment
from pages.common.markup import Content, Html, b, join
from pages.common.model_names import name_of
from pages.common.notes import change
from pages.common.numbers import percent, signed
from pages.compare import your_text
from pages.compare.comparison import Comparison
from pages.compare.readings_view import said
from pages.compare.scoreboard import finished, leader


def on_the_table(comparison: Comparison) -> list[Experiment]:
    def changes(before: Moment, after: Moment) -> Content:
        was, now = (
            replace(comparison, pipeline=one.pipeline).remembered() for one in (before, after)
        )
        if not now:
            if comparison.is_running:
                return "The table is being worked out again."
            return "The setting has changed. Run the table to its end to see what that does."
        networks = finished(comparison.board([]).values())  # in the table, whatever the settings
        best = leader(table := now | networks)
        level = sum(one.metrics.accuracy == best.metrics.accuracy for one in table.values()) > 1
        place = "now shares the top place" if level else "is now top"
        leads = [b(name_of(best.key)), f" {place}, at {percent(best.metrics.accuracy)}. "]
        return [leads, _moves(was, now)]

    again = Experiment(
        "Split again", changes, {"seed": (comparison.pipeline.recipe.seed + 1) % 2**32}
    )
    return [
        Experiment(
            "Add bigrams",
            changes,
            {"ngram_range": (1, 2)},
            needs=lambda now: now.pipeline.recipe.ngram_range == (1, 1),
        ),
        Experiment("Weigh by TF-IDF", changes, {"weighting": "tfidf"}),
        *[again] * comparison.split.holds_out,
    ]


def _moves(was: dict[str, Result], now: dict[str, Result]) -> Content:
    moves = {
        key: now[key].metrics.accuracy - was[key].metrics.accuracy for key in now if key in was
    }
    if not any(moves.values()):
        return "No score moved." if moves else None
    least, most = (end(moves, key=moves.__getitem__) for end in (min, max))
    ends = [f"{signed(100 * moves[key], 1)} ({name_of(key)})" for key in (least, most)]
    return f"Scores moved by {' to '.join(dict.fromkeys(ends))} points."


def on_the_text(comparison: Comparison) -> list[Experiment]:
    palette = comparison.pipeline.palette

    def answers(moment: Moment) -> dict[str, Html]:
        verdicts = your_text.verdicts(comparison, moment.text)
        return {key: said(key, verdict, palette) for key, verdict in verdicts.items()}

    def changes(before: Moment, after: Moment) -> Content:
        was, now = answers(before), answers(after)
        return [change(name_of(key), was[key], now[key]) for key in now if key in was]

    def each_says(_: Moment, after: Moment) -> Content:
        lines = (join(name_of(key), ": ", one, ".") for key, one in answers(after).items())
        return join(lines, between=" ")

    def saying(label: str, text: str) -> Experiment:
        return Experiment(label, each_says, rewrite=lambda _: text)

    def reverse(now: Moment) -> str:
        return " ".join(reversed(now.text.split()))

    backwards = Experiment(
        "Reverse the words",
        changes,
        rewrite=reverse,
        needs=lambda now: reverse(now).split() != now.text.split(),
    )
    if not comparison.pipeline.polarity.applies:
        return [backwards, saying("Use rare words", "Epidemiologists quarantine the goalkeeper")]
    return [
        backwards,
        saying("Deny the worst", "It was not at all boring or bad"),
        saying("Use rare words", "A spellbinding, luminous performance"),
    ]
