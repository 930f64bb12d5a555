"""One Undo for everything: the corpus, the settings, the sentence and the labels.

Nothing has to announce a change. The shell compares the inputs with how it last saw them, and
whatever differs is one step. Typing is no step, since a text box has its own undo.
"""

from typing import Any

from pages.common.inputs import state
from pages.common.inputs.state import Inputs, Scene

MOST_STEPS = 100

# A change to one of these is a step, and is called by this name.
PARTS = {
    "source": "corpus",
    "owned": "corpus",
    "unfinished": "corpus",
    "sheet": "sheet",
    "work": "labels",
    "own_lesson": "lesson",
    "recipe": "settings",
    "sentence": "sentence",
}
# These are in `Inputs.kept`. Those that are not among the PARTS come back with the rest of a step.
KEPT = ("unfinished", "own_lesson", "lesson", "pinned", "hold", "locked", "awaited", "displaced")


def scene_of(mine: Inputs) -> Scene:
    return {
        "source": mine.chosen,
        "sheet": mine.sheet,
        "work": mine.work,
        "owned": mine.owned,
        "taught": mine.taught,
        "lost": mine.lost,
        "recipe": mine.recipe,
        "sentence": [mine.text, mine.suggested],
    } | {name: mine.kept.get(name) or None for name in KEPT}


def step_back(then: Scene, now: Scene) -> list[Scene]:
    """The step that leads from `now` back to `then`, if they differ."""
    step = {part: value for part, value in then.items() if value != now[part]}
    return [step] if step.keys() & PARTS.keys() else []


def note_changes() -> None:
    mine = state.inputs()
    now = scene_of(mine)
    if steps := step_back(mine.last_seen, now):
        mine.undoable, mine.redoable = _within_limits(mine.undoable + steps), []
    mine.last_seen = now


def type_text(text: str) -> None:
    note_changes()
    mine = state.inputs()
    mine.text, mine.suggested = text, False
    mine.last_seen = scene_of(mine)


def undo() -> None:
    note_changes()
    _move(state.inputs().undoable, state.inputs().redoable)


def redo() -> None:
    note_changes()
    _move(state.inputs().redoable, state.inputs().undoable)


def named(step: Scene) -> list[str]:
    return list(dict.fromkeys(name for part, name in PARTS.items() if part in step))


def apply(scene: Scene) -> None:
    """Set the parts that the scene has, as no step of their own."""
    mine = state.inputs()
    for part, value in scene.items():
        _set(mine, part, value)
    mine.last_seen = scene_of(mine)


def _move(steps: list[Scene], opposite: list[Scene]) -> None:
    if not steps:
        return
    mine, step = state.inputs(), steps.pop()
    left, was = scene_of(mine), mine.source
    opposite.append({part: left[part] for part in step})
    if step.get("work") and mine.work:
        step = step | {"work": step["work"].in_place_of(mine.work)}
    apply(step)
    if step.keys() & {"source", "recipe"}:  # pages show what moved, unless it is another corpus
        related = (was.original or was).name == (mine.source.original or mine.source).name
        mine.before = (was, left["recipe"]) if related else None


def _set(mine: Inputs, part: str, value: Any) -> None:
    if part == "sentence":
        mine.text, mine.suggested = value
    elif part not in KEPT:
        setattr(mine, part, value)
    elif value is None:
        mine.kept.pop(part, None)
    else:
        mine.kept[part] = value


def _within_limits(steps: list[Scene]) -> list[Scene]:
    """Of uploads too large for a browser, only the latest: a run of them could fill the server."""
    steps, held = steps[-MOST_STEPS:], set()
    in_hand = set(state.texts_in(scene_of(state.inputs())))
    for place in reversed(range(len(steps))):
        texts = set(state.texts_in(steps[place])) - in_hand
        held |= {each for each in texts if each.characters > state.KEPT_CHARACTERS}
        if len(held) > 1:
            return steps[min(place + 1, len(steps) - 1) :]
    return steps
