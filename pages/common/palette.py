"""A class keeps its colour everywhere, and the colour always comes with its name."""

from nbcore.vader.polarity import NEGATIVE, NEUTRAL, POSITIVE
from pages.common.markup import Html, quote, span

# After Okabe & Ito's palette for colour-blind readers, adjusted to show on white and on black.
BLUE, ORANGE, GREY = "#2b83d6", "#e58a00", "#8a8f98"
COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#96613d", "#b5a600", "#56b4e9", GREY)


class Palette:
    def __init__(self, classes: tuple[str, ...], positive: str | None = None) -> None:
        def place(name: str) -> int:
            plain = name.strip().lower()
            if name == positive or (not positive and (plain in POSITIVE or plain == "1")):
                return 0
            return 1 if plain in NEGATIVE else 3 if plain in NEUTRAL else 2

        # Positive comes first, so it is blue, and λ above zero favours it.
        self.order = tuple(sorted(classes, key=place))
        self._colours = {name: COLOURS[i % len(COLOURS)] for i, name in enumerate(self.order)}

    def colour(self, name: str | None) -> str:
        return self._colours.get(name or "", GREY)

    def style(self, name: str | None) -> str:
        """An inline style that sets --c, the colour that the style sheets paint with."""
        return f"--c:{self.colour(name)}"

    def chip(self, name: str | None) -> Html:
        shown = "no verdict" if name is None else quote(name, 40)
        return span(shown, css="chip", style=self.style(name))

    def key(self, name: str, limit: int = 40) -> Html:
        """Quieter than a chip: for legends."""
        return span(quote(name, limit), css="key", style=self.style(name))

    def pair(self, classes: tuple[str, ...], ranking: list[int]) -> tuple[int, int]:
        """The two leading classes, as places in `classes`: the one drawn on the right first."""
        first, second = sorted(ranking[:2], key=lambda place: self.order.index(classes[place]))
        return first, second
