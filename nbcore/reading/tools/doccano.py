"""doccano: `id`, `text` (or `data`) and `label`, which is a list in JSON and `a#b` in CSV."""

from typing import Any

from nbcore.reading.table import Declared, Table
from nbcore.reading.tools.shapes import Export, Records, all_are, declare, dicts_in, only_spans

TOOL = "doccano"
TEXTS = ("text", "data")
# Before version 1.3, a text had `annotations`, each with the number of its label.
OLD = {"id", "text", "annotations", "annotation_approver"}


def from_records(records: Records) -> Export | None:
    current = all_are(records, _is_example)
    if any(_has_spans(one) for _, one in (records if current else records[:200])):
        raise only_spans(TOOL)
    if all_are(records, lambda one: one.keys() >= OLD):
        records = [(number, _from_old(one)) for number, one in records]
    elif not current:
        return None
    return records, Declared(TOOL, texts=TEXTS, labels={"label"})


def from_table(table: Table) -> Table | None:
    titles = table.titles
    if titles[:2] not in {("id", name) for name in TEXTS} or "label" not in titles:
        return None
    if "Comments" in titles:
        return declare(table, TOOL, texts=TEXTS, labels={"label"}, joiner="#")
    # Anyone might have chosen these three names, so no more is assumed than the joiner.
    return declare(table, "", titles=(), joiner="#")


def _has_spans(record: Any) -> bool:
    """A span is [start, end, name]. Older versions call the field `labels`."""
    match record:
        case {"id": _, "label": [[_, _, _], *_]} | {"id": _, "labels": [[_, _, _], *_]}:
            return True
    return False


def _is_example(record: dict[str, Any]) -> bool:
    has_text = any(isinstance(record.get(name), str) for name in TEXTS)
    return "id" in record and has_text and isinstance(record.get("label"), list)


def _from_old(record: dict[str, Any]) -> dict[str, Any]:
    annotations = dicts_in(record["annotations"])
    if any("start_offset" in one for one in annotations):
        raise only_spans(TOOL)
    labels = dict.fromkeys(str(one["label"]) for one in annotations if "label" in one)
    return {"id": record["id"], "text": record["text"], "label": list(labels)}
