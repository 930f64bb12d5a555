"""HTML in which users' text stays text: every plain string is escaped, and only `Html` is not.

Streamlit reads Markdown in labels, captions and alerts, so users' text must never go there.
"""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache, partial
from html import escape
from typing import Any, TypeAlias


class Html(str):
    """Markup that is known to be safe. Adding to it gives a plain string, which gets escaped."""


Content: TypeAlias = "str | int | Iterable[Content] | None"


def join(*parts: Content, between: Content = None) -> Html:
    """The parts in a row. Lists are flattened, and None is skipped."""
    pieces: list[str] = []
    _flatten(parts, pieces)
    return Html(("" if between is None else join(between)).join(pieces))


def _flatten(parts: Iterable[Any], pieces: list[str]) -> None:
    for part in parts:
        if type(part) is Html:
            pieces.append(part)
        elif isinstance(part, str):
            pieces.append(escape(part, quote=False))
        elif hasattr(part, "__iter__"):
            _flatten(part, pieces)
        elif part is not None:
            pieces.append(f"{part:,}")


def tag(name: str, /, *content: Content, css: str = "", **attributes: object) -> Html:
    """tag("p", "hi", css="note", aria_label="x") is <p class="note" aria-label="x">hi</p>."""
    opening = _opening(name, css)
    for key, value in attributes.items():
        if value is not None:
            opening += f' {key.replace("_", "-")}="{escape(str(value))}"'
    pieces = [opening, ">"]
    _flatten(content, pieces)
    return Html(f"{''.join(pieces)}</{name}>")


@lru_cache(maxsize=1024)  # a keystroke writes hundreds of tags, of a few kinds
def _opening(name: str, css: str) -> str:
    return f'<{name} class="{escape(css)}"' if css else f"<{name}"


div, span, p, b = (partial(tag, name) for name in ("div", "span", "p", "b"))
_FRACTION = span(span("{}"), span("/", css="unseen"), span("{}"), css="fraction")


def small(*content: Content) -> Html:
    """A quiet line: a caption that may hold users' text."""
    return p(*content, css="quiet")


def notice(*content: Content, kind: str = "info") -> Html:
    """A boxed message; `kind` is info, warning or error."""
    return div(content, css=f"notice {kind}", role="alert" if kind == "error" else "status")


def card(*content: Content) -> Html:
    return div(content, css="card")


def side_by_side(*panels: Content) -> Html:
    """Panels in columns, which stack on a narrow screen."""
    return div(map(div, panels), css="panels")


def opens(
    pick: object, *content: Content, chosen: bool = False, css: str = "", **attributes: object
) -> Html:
    """A button inside a picture. `display.picture` reports its `pick`, as a string."""
    css, pressed = f"opens {css}".strip(), "true" if chosen else "false"
    return tag("button", *content, css=css, data_pick=pick, aria_pressed=pressed, **attributes)


def inside(address: str, *content: Content, css: str = "", **attributes: object) -> Html:
    """A link to another page or step. presses.js follows it without loading the app again."""
    return tag("a", *content, css=f"inside {css}".strip(), href=address, **attributes)


def quote(text: str, limit: int = 200) -> Html:
    """A user's text, cut short if need be, in its own writing direction."""
    shown = text if len(text) <= limit else text[: limit - 1] + "…"
    return Html(f"<bdi>{escape(shown, quote=False)}</bdi>")


def token(text: str, kind: str = "") -> Html:
    """One token; `kind` is empty, or removed, changed, unknown or zero."""
    shown = text if text.strip() == text else text.replace(" ", "␣")
    return span(quote(shown, 40), css=f"token {kind}".strip())


def some_tokens(words: Sequence[str], kind: str = "", most: int = 6) -> Html:
    """The first few tokens, and how many are left out."""
    more = f"and {len(words) - most:,} more" if len(words) > most else None
    return join((token(word, kind) for word in words[:most]), more, between=" ")


def fraction(above: Content, below: Content) -> Html:
    """Unreduced, as on a blackboard. Read aloud or copied, it is above/below."""
    return Html(_FRACTION.format(join(above), join(below)))


def table(
    header: Sequence[Content],
    rows: Iterable[Sequence[Content]],
    label: str,
    css: str = "",
    spare: Container[int] = (),
) -> Html:
    """A table whose first column names the rows. `label` says what it is to a screen reader.
    A phone leaves out the columns whose places are in `spare`."""
    kinds = ["spare" * (place in spare) for place in range(len(header))]

    def title(cell: Content, kind: str) -> Html:
        return tag("th", cell, css=kind, scope="col") if cell else tag("td", css=kind)

    def line(row: Sequence[Content]) -> Html:
        cells = (tag("td", cell, css=kind) for cell, kind in zip(row[1:], kinds[1:], strict=False))
        return tag("tr", tag("th", row[0], css=kinds[0], scope="row"), cells)

    head, body = tag("tr", map(title, header, kinds)), map(line, rows)
    whole = tag("table", tag("thead", head), tag("tbody", body), css=css)
    return div(whole, css="scrolls", role="region", tabindex=0, aria_label=label)
