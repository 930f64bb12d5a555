"""Wang & Manning's 2012 accuracies on Pang & Lee's film sentences, reproduced.

Usage: python benchmarks/wang_manning.py DATA_FOLDER

The paper's settings: 10-fold cross-validation, presence, tokens split on spaces, no stop list,
α = 1, C = 0.1 for the SVM and 1 for NBSVM. Exits with 1 if a figure is more than 0.8 points off.
"""

import argparse
import json
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from nbcore import Recipe, cross_validate, read_corpus  # noqa: E402

TOLERANCE = 0.8
CLASSIFIERS = {"MNB": "multinomial", "SVM": "svm", "NBSVM": "nbsvm"}
NGRAMS = {"uni": (1, 1), "bi": (1, 2)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds sentence_polarity.csv")
    corpus = read_corpus(parser.parse_args().folder / "sentence_polarity.csv")
    references = json.loads((ROOT / "tests" / "references.json").read_text(encoding="utf-8"))

    print(f"{'Model':10}{'Published':>10}{'Measured':>10}{'Gap':>7}")
    missed = []
    for name, published in references["wang_manning"]["published"].items():
        classifier, ngrams = name.split("-")
        recipe = Recipe(
            tokenizer="whitespace",
            ngram_range=NGRAMS[ngrams],
            weighting="binary",
            classifier=CLASSIFIERS[classifier],
        )
        measured = 100 * cross_validate(corpus, recipe, folds=10, seed=0).accuracy
        print(f"{name:10}{published:10.1f}{measured:10.2f}{measured - published:+7.2f}", flush=True)
        if abs(measured - published) > TOLERANCE:
            missed.append(name)
    print(f"\nToo far off: {', '.join(missed)}" if missed else f"\nAll within {TOLERANCE} points.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
