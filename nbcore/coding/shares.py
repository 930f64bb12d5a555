"""Each class's share of a sheet, by prediction-powered inference (PPI++).

With y = 1 for a row labelled as the class, and f the forecast probability of that:

    share = mean y in the sample + λ · (mean f in the sheet − mean f in the sample)

The forecast says how untypical the sample happens to be, and λ how far to believe it. A useless
forecast gets λ = 0, which leaves the sample's own share.
"""

import math
from dataclasses import dataclass

import numpy as np

from nbcore.coding.forecast import LEAST_SAMPLE, Forecast
from nbcore.coding.labelling import UNLABELLED, Labelling
from nbcore.corpus import Indices
from nbcore.evaluate.metrics import wilson
from nbcore.features import Matrix, Vector

LEAST_OF_A_CLASS = 10  # in the sample, and as many outside it, for the model to narrow an interval
GOOD_MARGIN = 0.05
# Wilson's interval starts too high when a class was seen 1, 2 or 3 times. These are the Poisson
# means that give at least so many with a chance of 5%.
FEWEST = {1: 0.0513, 2: 0.355, 3: 0.818}


@dataclass(frozen=True)
class ClassShare:
    share: float
    low: float  # the ends of its 95% interval
    high: float


def trust(labelling: Labelling, forecast: Forecast) -> float:
    """λ = cov(y, f) / var(f), kept in [0, 1]. One for all classes, so the shares add up to 1."""
    if len(labelling.sample) < LEAST_SAMPLE:
        return 0.0
    y, f = _truth(labelling, labelling.sample), forecast.probabilities[labelling.sample]
    f = f - f.mean(axis=0)
    return float(np.clip((y * f).sum() / max((f * f).sum(), 1e-9), 0, 1))


def corrected_shares(
    labelling: Labelling, forecast: Forecast, rows: Indices | None = None
) -> dict[str, ClassShare]:
    """Of these rows, or of all. Empty if none is in the sample, unless every one is labelled."""
    rows = np.arange(len(labelling.texts)) if rows is None else rows
    ids, size = labelling.ids[rows], len(rows)
    known = np.bincount(ids[ids != UNLABELLED], minlength=len(labelling.classes))
    unknown = size - known.sum()
    least, most = known / size, (known + unknown) / size  # whatever the other rows turn out to be
    if not unknown:
        return _by_class(labelling, least, least, least)
    sample = np.intersect1d(labelling.sample, rows)
    if not len(sample):
        return {}
    weight = trust(labelling, forecast)
    y, f = _truth(labelling, sample), weight * forecast.probabilities[sample]
    estimate = y.mean(axis=0) + weight * forecast.probabilities[rows].mean(axis=0) - f.mean(axis=0)
    beyond = np.maximum(estimate - least, 0)
    shares = least + beyond / beyond.sum() * unknown / size
    low, high = np.transpose(
        [_interval(share, y[:, at], f[:, at], size) for at, share in enumerate(shares)]
    )
    # People skip what is hard, which is no random part. Allow for any answer in those rows.
    answered = len(sample) / (len(sample) + len(np.intersect1d(labelling.skipped, rows)))
    low, high = answered * low, answered * high + 1 - answered
    low, high = np.floor(low * size) / size, np.ceil(high * size) / size  # whole rows
    return _by_class(labelling, shares, np.clip(low, least, shares), np.clip(high, shares, most))


def margin(shares: dict[str, ClassShare]) -> float:
    """Half of the widest interval."""
    return max(each.high - each.low for each in shares.values()) / 2


def labels_needed(margin_now: float, sample: int, size: int) -> int:
    """About how many more random labels give GOOD_MARGIN: margin² goes as 1/sample − 1/size."""
    if margin_now <= GOOD_MARGIN:
        return 0
    wanted = (GOOD_MARGIN / margin_now) ** 2 * (1 / sample - 1 / size) + 1 / size
    return math.ceil(1 / wanted) - sample


def _interval(share: float, y: Vector, f: Vector, size: int) -> tuple[float, float]:
    """Wilson's, for as many labels as would be this precise without a model or a finite sheet."""
    n = len(y)
    left = (size - n) / size  # the doubt shrinks as the sample uses up the sheet
    if min(y.sum(), n - y.sum()) < LEAST_OF_A_CLASS:  # too few to measure the model's errors on
        low, high = wilson(y.mean(), n / left)
        hits = int(y.sum())
        return min(low, FEWEST.get(hits, n) / n), max(high, 1 - FEWEST.get(n - hits, n) / n)
    # One imagined error: a sample in which the model made none does not prove it perfect.
    variance = (np.var(y - f) * n + 1) / (n - 1) / n * left
    return wilson(share, share * (1 - share) / variance)


def _truth(labelling: Labelling, rows: Indices) -> Matrix:
    return np.eye(len(labelling.classes))[labelling.ids[rows]]


def _by_class(labelling: Labelling, *columns: Vector) -> dict[str, ClassShare]:
    shares = map(ClassShare, *(column.tolist() for column in columns))
    return dict(zip(labelling.classes, shares, strict=True))
