"""The libraries that some steps' code calls for: their imports, and the versions that matter."""

import re
from importlib.metadata import version

from nbcore.export.notebook.cells import Section, blocks, lines

FROM_STANDARD: dict[str, tuple[str, ...]] = {
    "collections.abc": ("Callable",),
    "importlib.metadata": ("version",),
}
STANDARD = ("html", "json", "pathlib", "re", "sys", "unicodedata")
# Their tokens, stems and lemmas change from one version to the next, and so would every count.
PINNED = ("nltk", "regex", "simplemma")
FROM_SKLEARN = {
    "feature_extraction.text": ("ENGLISH_STOP_WORDS", "CountVectorizer", "TfidfTransformer"),
    "linear_model": ("LogisticRegression",),
    "naive_bayes": ("BernoulliNB", "ComplementNB", "GaussianNB", "MultinomialNB"),
    "preprocessing": ("normalize",),
    "svm": ("LinearSVC",),
    "utils.sparsefuncs": ("mean_variance_axis",),
}
STRING_OR_COMMENT = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|#.*""")


def imports(steps: list[Section]) -> str:
    used = _names(steps)
    packages = [*(name for name in PINNED if name in used), "numpy as np", "pandas as pd"]

    def taken_from(modules: dict[str, tuple[str, ...]], package: str = "") -> list[str]:
        wanted = {m: ", ".join(n for n in names if n in used) for m, names in modules.items()}
        return [f"from {package}{m} import {names}" for m, names in wanted.items() if names]

    return blocks(
        lines(*(f"import {name}" for name in STANDARD if name in used), *taken_from(FROM_STANDARD)),
        lines(
            *(f"import {name}" for name in sorted(packages)), *taken_from(FROM_SKLEARN, "sklearn.")
        ),
    )


def pinned_versions(steps: list[Section]) -> dict[str, str]:
    used = _names(steps)
    return {package: version(package) for package in PINNED if package in used}


def _names(steps: list[Section]) -> set[str]:
    code = STRING_OR_COMMENT.sub("", lines(*(step.code for step in steps)))
    return set(re.findall(r"(?<![.\w])\w+", code))
