"""Label Studio: the full JSON of tasks, and the flat JSON-MIN and CSV."""

import contextlib
import json
from dataclasses import replace
from typing import Any

from nbcore.reading.table import Declared, Table, as_cell
from nbcore.reading.tools.shapes import Export, Records, all_are, declare, dicts_in, only_spans

TOOL = "Label Studio"
SIGNATURE = {"annotation_id", "annotator", "lead_time"}
BOOKKEEPING = {*SIGNATURE, "id", "created_at", "updated_at", "agreement"}
VERDICTS = ("choices", "rating", "taxonomy")  # the controls that judge a whole text


def from_records(records: Records) -> Export | None:
    if all_are(records, _is_task):
        return _from_tasks(records)
    if all_are(records, lambda one: "id" in one) and any(_is_flat(one) for _, one in records[:500]):
        plain = [(number, {k: _verdict(v) for k, v in one.items()}) for number, one in records]
        return plain, Declared(TOOL, ignored=BOOKKEEPING)
    return None


def from_table(table: Table) -> Table | None:
    if not _is_flat(table.titles):
        return None
    rows = [list(map(_plain_cell, row)) for row in table.rows]
    return declare(replace(table, rows=rows), TOOL, ignored=BOOKKEEPING)


def _is_flat(fields: Any) -> bool:
    return len(SIGNATURE.intersection(fields)) > 1


def _is_task(record: dict[str, Any]) -> bool:
    annotated = "annotations" in record or "completions" in record
    return annotated and isinstance(record.get("data"), dict)


def _from_tasks(tasks: Records) -> Export:
    """A row for each task, or one for each opinion where its annotators disagree."""
    rows: Records = []
    controls: set[str] = set()
    spans = False
    for number, task in tasks:
        annotations = dicts_in(task.get("annotations", task.get("completions")))
        done = [one for one in annotations if not one.get("was_cancelled")]
        opinions: list[dict[str, Any]] = []
        for annotation in [one for one in done if one.get("ground_truth")] or done:
            opinion = {}
            for result in dicts_in(annotation.get("result")):
                value = result.get("value")
                if isinstance(value, dict) and "start" in value:
                    spans = True
                elif result.get("type") in VERDICTS:
                    opinion[as_cell(result.get("from_name")) or "label"] = _verdict(value)
            if opinion and opinion not in opinions:
                opinions.append(opinion)
                controls.update(opinion)
        own = {"id": task.get("id"), "data": task["data"]}
        rows += [(number, own | opinion) for opinion in opinions or [{}]]
    if spans and not controls:
        raise only_spans(TOOL)
    return rows, Declared(TOOL, labels=controls, ignored={"id"})


def _verdict(value: Any) -> Any:
    """What was chosen, from {"choices": ["a", "b"]} or [{"rating": 4}]."""
    inner = value[0] if isinstance(value, list) and len(value) == 1 else value
    if isinstance(inner, dict):
        if isinstance(paths := inner.get("taxonomy"), list):
            return [" > ".join(map(as_cell, path)) for path in paths if isinstance(path, list)]
        return next((inner[kind] for kind in VERDICTS if kind in inner), value)
    return value


def _plain_cell(cell: str) -> str:
    if cell.startswith(('{"', '[{"')):
        with contextlib.suppress(ValueError, RecursionError):
            parsed = json.loads(cell)
            return cell if (verdict := _verdict(parsed)) is parsed else as_cell(verdict)
    return cell
