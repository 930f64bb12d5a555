"""Steps of prose and code, written out as a notebook or as a script.

The prose is always ours. A user's text appears only in code, as a literal that `repr` wrote.
"""

import json
import math
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

WIDTH = 96


@dataclass(frozen=True)
class Section:
    title: str
    prose: str
    code: str
    folded: bool = False  # the code is a long list, which Jupyter shows closed


def lines(*parts: object) -> str:
    """Join the parts that apply, so that `condition and "code"` is a line only when it holds."""
    return "\n".join(part for part in parts if isinstance(part, str))


def blocks(*parts: object) -> str:
    """The same with a blank line between the parts, each of which may be an indented block."""
    kept = (textwrap.dedent(part).strip("\n ") for part in parts if isinstance(part, str))
    return "\n\n".join(filter(None, kept))


def listed(items: Iterable[str], brackets: str = "[]") -> str:
    """Literals between brackets, wrapped between items and never inside one."""
    rows = [""]
    for item in items:
        if rows[-1] and len(rows[-1] + item) > WIDTH - 8:
            rows.append("")
        rows[-1] += f"{item}, "
    if len(rows) == 1:
        return brackets[0] + rows[0].removesuffix(", ") + brackets[1]
    return lines(brackets[0], *(f"    {row.rstrip()}" for row in rows), brackets[1])


def word_set(words: Iterable[str]) -> str:
    return listed(map(repr, sorted(words)), "{}")


def numbers(values: Iterable[float]) -> str:
    return listed(
        f"{value:.12g}" if math.isfinite(value) else f"{'-' * (value < 0)}np.inf"
        for value in map(float, values)
    )


def as_notebook(steps: list[Section]) -> str:
    cells: list[dict[str, object]] = []
    for number, step in enumerate(steps):
        heading = f"## {number}. {step.title}" if number else f"# {step.title}"
        prose = f"{heading}\n\n{step.prose}"
        metadata = {"jupyter": {"source_hidden": True}} if step.folded else {}
        cells.append(_cell("markdown", f"about-{number}", prose, {}))
        code = _cell("code", f"step-{number}", step.code, metadata)
        cells.append(code | {"execution_count": None, "outputs": []})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    about = {"kernelspec": kernel, "language_info": {"name": "python"}}
    notebook = {"cells": cells, "metadata": about, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def as_script(steps: list[Section]) -> str:
    """`# %%` starts a cell in VS Code, Spyder and PyCharm."""
    parts = []
    for number, step in enumerate(steps):
        comments = [
            textwrap.fill(paragraph, WIDTH, initial_indent="# ", subsequent_indent="# ")
            for paragraph in step.prose.split("\n\n")
        ]
        title = f"{number}. {step.title}" if number else step.title
        parts.append(lines(f"# %% {title}", "\n#\n".join(comments), "", step.code))
    return "\n\n\n".join(parts) + "\n"


def _cell(kind: str, name: str, source: str, metadata: object) -> dict[str, object]:
    rows = source.splitlines(keepends=True)
    return {"cell_type": kind, "id": name, "metadata": metadata, "source": rows}
