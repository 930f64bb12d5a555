"""JSON values as the cells of a table."""

import json
import re
from typing import Any

from nbcore.reading.table import check_columns

SURROGATE = re.compile("[\ud800-\udfff]")


def as_fields(record: Any, prefix: str = "") -> dict[str, Any]:
    """{"user": {"name": "x"}} gives {"user.name": "x"}."""
    if not isinstance(record, dict):
        return {"text": record}
    fields: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields.update(as_fields(value, f"{prefix[:200]}{key}."))
        else:
            fields[prefix + key] = value
    check_columns(len(fields))
    return fields


def as_cell(value: Any) -> str:
    if not isinstance(value, str):
        if isinstance(value, list) and len(value) < 2:
            return as_cell(value[0]) if value else ""
        value = "" if value is None else json.dumps(value, ensure_ascii=False)
    # Half an emoji, left by a program that cut a text short, cannot be shown or saved.
    return value if value.isascii() else SURROGATE.sub("\ufffd", value)
