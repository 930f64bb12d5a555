"""A step as a table of plain values, and back again with every value checked."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from nbcore.errors import InputError
from nbcore.lessons.lesson import Step
from nbcore.lessons.question import Question
from nbcore.recipe import Recipe

Table = dict[str, Any]
Views = Mapping[str, Collection[str]]  # each page that a step can open, and the views on it

# The type of each field, in the order in which they are written.
FIELDS: dict[str, type] = {
    **{"title": str, "minutes": int, "page": str, "view": str, "selected": str, "corpus": str},
    **{"text": str, "hold": bool, "point": str, "corrects": str},
    **{"question": str, "choices": list, "right": str, "answer": str, "settings": dict},
}
LONGEST = {"title": 100, "text": 5000, "point": 2000, "question": 300, "answer": 2000}
LONGEST |= {"corrects": 300, "choice": 100, "selected": 300}
MOST_CHOICES, MOST_MINUTES = 8, 180
KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def to_table(step: Step) -> Table:
    asked = step.question or Question("")
    values = vars(step) | {
        "settings": step.settings.changes(),
        "question": asked.text,
        "choices": list(asked.choices),
        "right": None if asked.right is None else asked.choices[asked.right],
        "answer": asked.answer,
    }
    return {name: values[name] for name in FIELDS if values[name]}


def from_table(table: Any, views: Views) -> Step:
    check_fields(table, FIELDS, needed=("title", "page"))
    for name in LONGEST.keys() & table.keys():
        check_length(name, table[name])
    if not 1 <= table.get("minutes", 1) <= MOST_MINUTES:
        raise InputError(f"“minutes” must be from 1 to {MOST_MINUTES}.")
    check_among(table["page"], views, "page")
    if table.get("view"):
        check_among(table["view"], views[table["page"]], f"view of {table['page']}")
    settings = table.get("settings", {})
    for name in settings:
        check_among(name, vars(Recipe()), "setting")
    plain = {name: table[name] for name in table.keys() & Step.__dataclass_fields__.keys()}
    plain.update(settings=Recipe(**settings), question=_question(table))
    return Step(**plain)


def _question(table: Table) -> Question | None:
    text, choices, right = table.get("question", ""), table.get("choices", []), table.get("right")
    if not text.strip():
        if choices or right or table.get("answer"):
            raise InputError("There are choices or an answer, but no question.")
        return None
    if len(choices) == 1 or len(choices) > MOST_CHOICES:
        raise InputError(f"Give from 2 to {MOST_CHOICES} choices, or none.")
    for choice in choices:
        if not isinstance(choice, str) or not choice.strip():
            raise InputError(f"Each choice must be {KINDS[str]}.")
        check_length("choice", choice)
    if len(set(choices)) < len(choices):
        raise InputError("Two choices are the same.")
    if right and right not in choices:
        raise InputError(f"The right answer, {right!r:.60}, is not one of the choices.")
    place = choices.index(right) if right else None
    return Question(text, tuple(choices), place, table.get("answer", ""))


def check_fields(table: Any, kinds: Mapping[str, type], needed: Collection[str]) -> None:
    if not isinstance(table, dict):
        raise InputError(f"It must be {KINDS[dict]}.")
    for name, value in table.items():
        check_among(name, kinds, "field")
        if type(value) is not kinds[name]:
            raise InputError(f"“{name}” must be {KINDS[kinds[name]]}.")
    for name in needed:
        if not (table.get(name) and (kinds[name] is not str or table[name].strip())):
            raise InputError(f"“{name}” is missing.")


def check_length(name: str, text: str) -> None:
    if len(text) > LONGEST[name]:
        raise InputError(
            f"The {name} has {len(text):,} characters; the limit is {LONGEST[name]:,}."
        )


def check_among(name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        near = get_close_matches(name[:60], list(known), n=1)
        advice = f"Is it {near[0]!r:.60}?" if near else f"Choose from: {', '.join(known):.400}."
        raise InputError(f"There is no {what} called {name!r:.60}. {advice}")
