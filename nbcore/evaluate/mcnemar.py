"""Is the gap between two models more than noise? McNemar's exact test.

Texts that both get right, or both wrong, say nothing about which is better. If the two were equally
good, each of the other texts would fall to one of them as a fair coin falls.
"""

from dataclasses import dataclass

from nbcore.evaluate.metrics import Metrics

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Gap:
    """Numbers of texts, by who got them right."""

    both: int
    only_first: int
    only_second: int
    neither: int

    @property
    def disputed(self) -> int:
        return self.only_first + self.only_second

    @property
    def lead(self) -> float:
        """The first model's accuracy minus the second's."""
        return (self.only_first - self.only_second) / (self.both + self.disputed + self.neither)

    @property
    def p_value(self) -> float:
        """How often a fair coin splits the disputed texts at least this unevenly, either way."""
        from scipy.special import bdtr  # the binomial distribution, without loading scipy.stats

        fewer = min(self.only_first, self.only_second)
        return min(1.0, 2 * float(bdtr(fewer, self.disputed, 0.5)))

    @property
    def is_real(self) -> bool:
        return self.p_value < SIGNIFICANCE


def gap(first: Metrics, second: Metrics) -> Gap:
    """Both must have been scored on the same texts, in the same order."""
    a, b = first.is_right, second.is_right
    return Gap(*(int(cell.sum()) for cell in (a & b, a & ~b, ~a & b, ~a & ~b)))
