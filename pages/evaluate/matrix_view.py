"""The confusion matrix. Each cell opens its texts."""

from nbcore.bayes import NO_VERDICT
from nbcore.evaluate.metrics import Metrics
from pages.common.markup import Content, Html, opens, span, table
from pages.common.palette import Palette


def cells(metrics: Metrics, shown: list[int]) -> dict[str, tuple[int, int]]:
    """What each cell is picked by, and its true class and verdict."""
    return {f"{true}:{said}": (true, said) for true in shown for said in _columns(metrics, shown)}


def matrix(metrics: Metrics, palette: Palette, shown: list[int], pick: str | None) -> Html:
    """The rows and columns of the classes in `shown`. A cell is as dark as its share of its row."""
    names, columns = [*metrics.classes, None], _columns(metrics, shown)
    has_others = len(shown) < len(metrics.classes)

    def line(true: int) -> list[Content]:
        counts = [*metrics.confusion[true].tolist(), int(metrics.no_verdict[true])]

        def cell(said: int) -> Html:
            return opens(
                f"{true}:{said}",
                counts[said],
                chosen=pick == f"{true}:{said}",
                css=f"right-{true == said:d}",
                style=f"--strength:{(counts[said] / max(sum(counts), 1)) ** 0.5:.2f}",
            )

        others = sum(counts) - sum(counts[said] for said in columns)
        return [palette.chip(names[true]), *map(cell, columns), *[others] * has_others]

    header: list[Content] = [span("Label ↓ Verdict →", css="quiet")]
    header += [palette.chip(names[said]) for said in columns] + ["others"] * has_others
    css = "heat confusion" + " crowded" * (len(header) > 3)
    return table(header, map(line, shown), "Confusion matrix", css)


def _columns(metrics: Metrics, shown: list[int]) -> list[int]:
    return shown + [NO_VERDICT] * bool(metrics.no_verdict.any())
