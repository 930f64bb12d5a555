"""Writing cells: text that stays text, numbers to change, and formulas with their results."""

import math
from typing import Any

from nbcore.export.tables import encodable, write_text

# A spreadsheet has no infinity. These stand for it, and SUM and MAX pass over them.
MINUS_INFINITY, INFINITY = "−∞", "∞"
LONGEST_TEXT = 1_000

INK, QUIET, PALE, INPUT = "#1f2933", "#616e7c", "#eef1f5", "#fff6d6"
WHOLE, DECIMAL = '#,##0;"−"#,##0;"·"', '#,##0.0000;"−"#,##0.0000;"·"'
BASE = {"font_name": "Calibri", "font_color": INK, "valign": "vcenter"}
STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 18},
    "note": {"font_color": QUIET},
    "text": {},
    "bold": {"bold": True},
    "header": {"bold": True, "bg_color": PALE, "align": "right", "text_wrap": True},
    "total": {"bold": True, "bottom": 1, "bottom_color": QUIET},
    "input": {"bg_color": INPUT, "border": 1, "border_color": "#ffffff"},
}


class Book:
    def __init__(self, workbook: Any, names: list[str]) -> None:
        self.workbook = workbook
        self.sheets = {name: Sheet(self, name) for name in names}
        self._formats: dict[str, Any] = {}

    def format(self, style: str, **looks: Any) -> Any:
        key = f"{style} {looks}"
        if key not in self._formats:
            self._formats[key] = self.workbook.add_format(BASE | STYLES[style] | looks)
        return self._formats[key]

    def name(self, name: str, place: str) -> None:
        self.workbook.define_name(name, f"={place}")


class Sheet:
    """Cells are named as on the screen: B7."""

    def __init__(self, book: Book, name: str) -> None:
        self.book, self.page = book, book.workbook.add_worksheet(name)
        self.page.hide_gridlines(2)
        self.page.set_column("A:A", 22)
        self.page.set_landscape()
        self.page.fit_to_pages(1, 0)

    def heading(self, title: str, *notes: str) -> None:
        self.page.set_row(0, 32)
        self.text("A1", title, "title")
        for row, note in enumerate(notes, start=2):
            self.text(f"A{row}", note, "note")

    def text(self, cell: str, text: str, style: str = "text", **looks: Any) -> None:
        """The text format keeps a cell from turning into a formula when it is edited."""
        from xlsxwriter.utility import xl_cell_to_rowcol

        literal = self.book.format(style, num_format="@", **looks)
        row, column = xl_cell_to_rowcol(cell)
        if text:
            write_text(self.page, row, column, shortened(text), literal)
        else:
            self.page.write_blank(row, column, None, literal)

    def number(self, cell: str, value: float | None, shape: str, style: str = "input") -> None:
        looks = self.book.format(style, num_format=shape, align="right")
        if value is None:
            self.page.write_blank(cell, None, looks)
        else:
            self.page.write_number(cell, float(value), looks)

    def formula(
        self, cell: str, formula: str, value: Any, shape: str, style: str = "text", **looks: Any
    ) -> None:
        """`value` is the app's own result, which a previewer shows without calculating."""
        if isinstance(value, str):
            value = shortened(value)
        elif math.isinf(value := float(value)):
            value = INFINITY if value > 0 else MINUS_INFINITY
        cell_format = self.book.format(style, num_format=shape, **({"align": "right"} | looks))
        self.page.write_formula(cell, f"={formula}", cell_format, value)

    def allow(self, cells: str, most: float = 1e15) -> None:
        """Refuse a typed value that the formulas could make no sense of."""
        wanted = "a number from 0 to 1" if most == 1 else "a number, zero or more"
        limits = {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": most}
        self.page.data_validation(cells, limits | {"error_message": f"Type {wanted}."})


def letters(first: int, count: int) -> list[str]:
    """The names of `count` columns, from the one at place `first`: A is 0."""
    from xlsxwriter.utility import xl_col_to_name

    return [xl_col_to_name(place) for place in range(first, first + count)]


def shortened(text: str) -> str:
    return encodable(text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…")
