"""Evaluate: the log of the settings that were tried."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

import streamlit as st

from nbcore.evaluate.cross_validation import FOLDS
from nbcore.evaluate.runs import MOST_RUNS, Run, logged, validation_steps
from nbcore.recipe import Recipe
from pages.common import background
from pages.common.display import show
from pages.common.downloads import table_downloads
from pages.common.inputs import state
from pages.common.markup import Content, b, p, quote, small, table
from pages.common.numbers import percent
from pages.common.pipeline import Pipeline
from pages.common.views.accuracy import OPTIMISTIC, interval
from pages.common.wording import differences
from pages.evaluate.verdicts import predictions

COLUMNS = (
    *("Run", "Corpus", "What differed", "Settings", "Cross-validated accuracy"),
    *("Held-out texts", "Held-out accuracy", "Interval from", "Interval to", "Macro F1"),
    *("Training accuracy", "Note"),
)


def _store() -> dict[str, Any]:
    """After a reload the page logs a run before the browser hands back its log, which must win."""
    mine = state.inputs()
    return mine.kept if "runs" in mine.kept else mine.drawn


def _read() -> list[Run]:
    return [Run(**values) for values in _store().get("runs", [])]


def _write(runs: list[Run]) -> None:
    _store()["runs"] = list(map(asdict, runs))


def record(pipeline: Pipeline) -> None:
    runs, judged = _read(), predictions(pipeline)
    run = Run(
        number=runs[-1].number + 1 if runs else 1,
        corpus=pipeline.source.title,
        digest=pipeline.corpus.digest,
        settings=pipeline.recipe.changes(),
        optimistic=pipeline.source.model_written,
        training=judged.training.value,
        tested=len(pipeline.split.test),
        right=judged.metrics.right.part if pipeline.split.holds_out else 0,
        macro_f1=judged.metrics.macro.f1,
    )
    _write(logged(runs, run))


def log(pipeline: Pipeline) -> None:
    """The runs on the corpus in hand are cross-validated as the table is shown."""
    here = [run for run in _read() if run.digest == pipeline.corpus.digest]
    waiting = [run for run in here if run.validated is None]
    if not waiting:
        _draw(pipeline, [])
        return
    key = pipeline.corpus.digest, [run.settings for run in here]
    work = partial(validation_steps, pipeline.corpus, waiting)

    def progress(updates: list[Any]) -> tuple[float, str]:
        done = [run for run in here if updates and run.number in updates[-1]]
        return len(done) / len(here), "Cross-validating each run"

    background.run("runs", key, work, partial(_draw, pipeline), progress)


def _draw(pipeline: Pipeline, updates: list[dict[int, float | None]]) -> None:
    done = updates[-1] if updates else {}
    runs = [replace(run, validated=done.get(run.number, run.validated)) for run in _read()]
    _write(runs)
    changes = list(map(_differed, [None, *runs], runs))

    def line(run: Run, changed: str) -> list[Content]:
        is_now = (run.digest, run.recipe) == (pipeline.corpus.digest, pipeline.recipe)
        held_out = [percent(run.held_out.value), interval(run.held_out), percent(run.macro_f1)]
        return [
            b(run.number, " (now)") if is_now else run.number,
            [quote(run.corpus, 30), "*" * run.optimistic],
            quote(changed),
            "–" if run.validated is None else b(percent(run.validated)),
            *(held_out if run.tested else ["–"] * 3),
            percent(run.training),
        ]

    header = ["Run", "Corpus", "What differed from the run before", "Cross-validated", "Held out"]
    header += ["95% interval", "Macro F1", "Training"]
    lines = list(map(line, runs, changes))[::-1]
    show(
        table(header, lines, "Runs", "prose", spare=(1, 5, 6, 7)),
        small(
            f"Choose between runs by the cross-validated column: up to {FOLDS} folds inside the "
            f"training part. The last {MOST_RUNS} settings judged on this page are kept."
        ),
        p("* ", OPTIMISTIC, css="quiet spare") if any(run.optimistic for run in runs) else None,
    )
    rows = list(map(_exported, runs, changes))
    with st.container(horizontal=True, gap="xsmall"):
        table_downloads("runs", lambda: (COLUMNS, rows), ())
        if st.button("Clear the log", size="small"):
            _write([])
            background.forget("runs")
            st.rerun()


def _differed(before: Run | None, run: Run) -> str:
    changes = differences(before.recipe if before else Recipe(), run.recipe)
    parts = [f"{name}: {old} → {new}" for name, old, new in changes]
    if before and before.digest != run.digest:
        parts.insert(0, "Edited texts" if before.corpus == run.corpus else "Another corpus")
    return "; ".join(parts) or "Default settings"


def _exported(run: Run, changed: str) -> list[object]:
    settings = "; ".join(f"{name}: {new}" for name, _, new in differences(Recipe(), run.recipe))
    held_out = [run.held_out.value, *run.held_out.interval, run.macro_f1]
    return [
        *(run.number, run.corpus, changed, settings or "Defaults", run.validated, run.tested),
        *(held_out if run.tested else [None] * 4),
        *(run.training, OPTIMISTIC if run.optimistic else ""),
    ]
