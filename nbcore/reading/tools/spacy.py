"""spaCy's text categories: `cats` gives each class a 1 or a 0."""

from typing import Any

from nbcore.reading.table import Declared
from nbcore.reading.tools.shapes import Export, Records, dicts_in


def from_records(records: Records) -> Export | None:
    if not any(_has_cats(doc) for _, record in records[:200] for doc in _docs(record)):
        return None
    docs = [(number, doc) for number, record in records for doc in _docs(record)]
    classes = {name for _, doc in docs if _has_cats(doc) for name in doc["cats"]}
    rows = []
    for number, doc in docs:
        cats = doc["cats"] if _has_cats(doc) else {}
        label = [name for name, score in cats.items() if _holds(score)]
        if len(classes) == 1 and cats and not label:  # one class, which a text has or has not
            label = [f"not {name}" for name in cats]
        rows.append((number, doc | {"cats": label}))
    return rows, Declared("spaCy", texts={"text"}, labels={"cats"})


def _docs(record: Any) -> list[dict[str, Any]]:
    """From {"text" or "words", "cats"}, from [text, {"cats"}], or from version 2's paragraphs."""
    match record:
        case [str(text), dict(annotations)]:
            return [{"text": text, **annotations}]
        case {"words": list(words)} if "text" not in record:
            return [{"text": " ".join(map(str, words)), "cats": record.get("cats")}]
        case {"paragraphs": paragraphs}:
            return list(map(_from_paragraph, dicts_in(paragraphs)))
    return [record if isinstance(record, dict) else {"text": record}]


def _from_paragraph(paragraph: dict[str, Any]) -> dict[str, Any]:
    sentences = dicts_in(paragraph.get("sentences"))
    tokens = (token for sentence in sentences for token in dicts_in(sentence.get("tokens")))
    text = paragraph.get("raw") or " ".join(str(token.get("orth", "")) for token in tokens)
    cats = {str(one.get("label")): one.get("value") for one in dicts_in(paragraph.get("cats"))}
    return {"text": text, "cats": cats}


def _has_cats(doc: dict[str, Any]) -> bool:
    return isinstance(doc.get("cats"), dict) and bool(doc["cats"])


def _holds(score: Any) -> bool:
    try:
        return float(score) > 0.5
    except (TypeError, ValueError):
        return False
