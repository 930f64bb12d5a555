"""The neural models against Naive Bayes, on one split of the review sentences.

Usage: python benchmarks/neural.py DATA_FOLDER [--seed N] [--curve]

Downloads the two pretrained models if they are missing. Exits with 1 if a target is missed.
"""

import argparse
import os
import sys
from pathlib import Path
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ["OMP_NUM_THREADS"] = "1"  # as in the app's workers

from nbcore import Corpus, Recipe, neural, read_corpus, train
from nbcore.splitting import hold_out
from nbcore.vader.polarity import Polarity

# The accuracy to pass. "About 92%" allows for luck: two standard errors on 600 texts are 2 points.
TARGETS = {"lstm": 0.75, "cnn": 0.75, "sentiment": 0.90}
MAX_TRAINING_SECONDS = 60


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--curve", action="store_true", help="also measure learning curves")
    options = parser.parse_args()

    corpus = read_corpus(options.folder / "review_sentences.csv")
    split = hold_out(corpus, seed=options.seed)
    training, test = corpus.subset(split.train), corpus.subset(split.test)
    negative, positive = corpus.classes
    polarity = Polarity(positive, negative)

    print(f"{len(training):,} training texts, {len(test):,} test texts; seconds\n")
    print(f"{'Model':36}{'Accuracy':>9}{'Train':>8}{'Predict':>8}{'Weights':>12}")
    report_naive_bayes(training, test)
    missed = []
    for key, info in neural.all_models().items():
        list(neural.download(key))
        *_, last = neural.train_and_score(key, training, test, options.seed, polarity)
        scored = last.result
        assert scored is not None
        seconds = scored.training_seconds, scored.prediction_seconds
        report(info.name, scored.accuracy, *seconds, scored.parameters)
        if key in TARGETS and (
            scored.accuracy <= TARGETS[key] or seconds[0] >= MAX_TRAINING_SECONDS
        ):
            missed.append(info.name)
    if options.curve:
        report_curves(training, test, options.seed, polarity)
    print(f"\nMissed its target: {', '.join(missed)}" if missed else "\nEvery target is met.")
    return 1 if missed else 0


def report_naive_bayes(training: Corpus, test: Corpus) -> None:
    started = perf_counter()
    model = train(training)
    fitted = perf_counter()
    right = sum(a == b for a, b in zip(model.predict(test.texts), test.labels, strict=True))
    weights = len(model.classes) * (len(model.vocabulary) + 1)
    report("Naive Bayes", right / len(test), fitted - started, perf_counter() - fitted, weights)


def report(name: str, accuracy: float, training: float, predicting: float, weights: int) -> None:
    print(f"{name:36}{accuracy:9.1%}{training:8.2f}{predicting:8.2f}{weights:12,}", flush=True)


def report_curves(training: Corpus, test: Corpus, seed: int, polarity: Polarity) -> None:
    jobs = {"Naive Bayes": neural.recipe_curve(Recipe(), training, test, seed)}
    for key, info in neural.all_models().items():
        jobs[info.name] = neural.learning_curve(key, training, test, seed, polarity)
    print("\nAccuracy by number of training texts")
    for name, job in jobs.items():
        *_, last = job
        cells = (f"{point.training_texts:,}: {point.accuracy:.1%}" for point in last.result or ())
        print(f"{name:36}{'   '.join(cells)}", flush=True)


if __name__ == "__main__":
    sys.exit(main())
