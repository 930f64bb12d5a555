"""Prodigy: each task has an `answer`, to one `label` or to the options in `accept`."""

from typing import Any

from nbcore.reading.table import Declared, as_cell
from nbcore.reading.tools.shapes import Export, Records, all_are, dicts_in, only_spans

TOOL = "Prodigy"


def from_records(records: Records) -> Export | None:
    if not all_are(records, _is_task):
        return None
    asked = {as_cell(task["label"]) for _, task in records if "label" in task}
    if not asked and not any("accept" in task for _, task in records):
        if any(task.get("spans") for _, task in records):
            raise only_spans(TOOL)
        return None
    rows = []
    for number, task in records:
        kept = {key: task[key] for key in ("text", "answer", "meta") if key in task}
        rows.append((number, kept | {"label": _label(task, yes_or_no=len(asked) == 1)}))
    return rows, Declared(TOOL, texts={"text"}, labels={"label"})


def _is_task(record: dict[str, Any]) -> bool:
    return "text" in record and record.get("answer") in ("accept", "reject", "ignore")


def _label(task: dict[str, Any], yes_or_no: bool) -> Any:
    """A rejected label gives a class only if it is the one label of the whole file."""
    if isinstance(chosen := task.get("accept"), list):
        titles = {as_cell(one.get("id")): one.get("text") for one in dicts_in(task.get("options"))}
        ids = map(as_cell, chosen if task["answer"] == "accept" else [])
        return [(id.isdigit() and titles.get(id)) or id for id in ids]
    if task["answer"] == "reject" and yes_or_no and "label" in task:
        return f"not {as_cell(task['label'])}"
    return task.get("label") if task["answer"] == "accept" else None
