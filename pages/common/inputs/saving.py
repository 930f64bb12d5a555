"""The inputs as JSON for the browser tab to keep, and back again."""

import json
from dataclasses import replace
from typing import Any

from nbcore.coding import project_file
from nbcore.coding.sheet import Sheet
from nbcore.coding.work import Work
from nbcore.corpus import Corpus
from nbcore.recipe import Recipe
from pages.common.inputs import held_once, history, state
from pages.common.inputs.state import Inputs, Scene, Source

Json = dict[str, Any]

# Browsers give a tab about five million characters. Larger corpora must be opened again.
KEPT_TEXTS = 50_000
ALL_CORPORA = 3_300_000
PER_TEXT = 7  # quotes, commas and the number of its class
KEPT_STEPS, STEP_CHARACTERS = 10, 30_000  # of Undo, which travels with every page


def fits(corpus: Corpus) -> bool:
    return corpus.characters <= state.KEPT_CHARACTERS and len(corpus) <= KEPT_TEXTS


def corpora_to_keep(mine: Inputs) -> dict[str, Corpus | Sheet]:
    """By digest. Typed work comes first, since a file can be opened again; Undo's come last."""
    scenes: list[Scene] = [{"owned": [each for each in mine.owned if each.kind == "typed"]}]
    scenes += [{"sheet": mine.sheet}, history.scene_of(mine)]
    scenes += [*mine.redoable[-1:], *mine.undoable[::-1][:KEPT_STEPS]]
    room, chosen = ALL_CORPORA, {}
    for texts in (texts for scene in scenes for texts in state.texts_in(scene)):
        size = texts.characters + PER_TEXT * len(texts)
        can_be_kept = size <= room and (isinstance(texts, Sheet) or fits(texts))
        if can_be_kept and texts.digest not in chosen:
            chosen[texts.digest] = texts
            room -= size
    return chosen


def packed(kept: Corpus | Sheet) -> Json:
    if isinstance(kept, Sheet):
        return project_file.sheet_to_json(kept)
    ids = kept.class_ids.tolist()
    scoring = [kept.unscored, kept.first_labels]
    return {"texts": kept.texts, "classes": kept.classes, "ids": ids, "scoring": scoring}


def _unpacked(written: Json) -> Corpus:
    labels = [written["classes"][i] for i in written["ids"]]
    return held_once.corpus(Corpus(written["texts"], labels, *written.get("scoring", ())))


def saved(mine: Inputs) -> Json:
    scene = history.scene_of(mine)
    return {
        "scene": _written({part: scene[part] for part in scene if part not in history.KEPT}),
        "kept": mine.drawn | mine.kept,
        "undoable": _latest(mine.undoable),
        "redoable": _latest(mine.redoable[-1:]),
    }


def restore(inputs: Json, typed: dict[str, str], corpora: Json) -> list[str]:
    """Take back what `saved` gave, and what was typed since. Returns the corpora that are gone."""
    mine, reader = state.inputs(), _Reader(corpora)
    scene, kept = reader.scene(inputs["scene"]), inputs["kept"]
    gone = list(dict.fromkeys(reader.gone))
    undoable, redoable = (reader.steps(inputs[way]) for way in ("undoable", "redoable"))
    for name, text in typed.items():
        if name == "text":
            scene["sentence"] = [text, False]
        else:
            kept[name] = text
    if mine.from_link:
        _behind_link(scene, kept, undoable)
        return gone
    if "source" not in scene:
        scene["lost"] = inputs["scene"]["source"]["name"]
    elif scene["source"].kind == "project" and not scene.get("sheet"):
        scene["lost"] = scene["work"].name
    mine.kept.update(kept)
    mine.undoable, mine.redoable = undoable, redoable
    history.apply(scene)
    return [name for name in gone if name != mine.lost]


def _behind_link(scene: Scene, kept: Json, undoable: list[Scene]) -> None:
    """The link says what to show, so what was there is one Undo away. It costs no work."""
    history.note_changes()
    mine = state.inputs()
    mine.kept.update(kept | mine.kept)
    mine.owned += tuple(each for each in scene.pop("owned") if each not in mine.owned)
    mine.taught = scene.pop("taught", ())
    if mine.work is None:
        mine.sheet, mine.work = scene.get("sheet"), scene.get("work")
    scene |= {name: kept.get(name) or None for name in history.KEPT}
    mine.last_seen = history.scene_of(mine)
    mine.undoable = undoable + history.step_back(scene, mine.last_seen) + mine.undoable


def _latest(steps: list[Scene]) -> list[Json]:
    """The last step whatever its size, and as many before it as there is room for."""
    room, chosen = STEP_CHARACTERS, list[Json]()
    for step in map(_written, steps[::-1][:KEPT_STEPS]):
        room -= len(json.dumps(step))
        if chosen and room < 0:
            break
        chosen.insert(0, step)
    return chosen


def _written(value: Any) -> Any:
    match value:
        case Recipe():
            return value.changes()
        case Sheet():
            return value.digest
        case Work():
            return project_file.work_to_json(value)
        case Source():
            return _written(vars(value) | {"corpus": value.corpus.digest})
        case tuple():
            return list(map(_written, value))
        case dict():
            return {name: _written(part) for name, part in value.items()}
    return value


class _Reader:
    """Reads scenes back, without the corpora that the browser had no room for."""

    def __init__(self, corpora: Json) -> None:
        self.gone: list[str] = []
        self._corpora = {key: _unpacked(each) for key, each in corpora.items() if "ids" in each}
        self._sheets = {
            key: held_once.sheet(project_file.sheet_from_json(each))
            for key, each in corpora.items()
            if "lines" in each
        }

    def steps(self, written: list[Json]) -> list[Scene]:
        """A step without its corpus would undo something else, and so would those before it."""
        steps: list[Scene] = []
        for each in written:
            step = self.scene(each)
            steps = [*steps, step] if step.keys() == each.keys() else []
        return steps

    def scene(self, written: Json) -> Scene:
        scene = dict(written)
        if "recipe" in scene:
            scene["recipe"] = Recipe(**scene["recipe"])
        if scene.get("work"):
            scene["work"] = project_file.work_from_json(scene["work"])
        if scene.get("sheet") and (sheet := self._sheets.get(scene.pop("sheet"))):
            scene["sheet"] = sheet
        for part in scene.keys() & {"owned", "taught"}:
            scene[part] = tuple(filter(None, map(self._source, scene[part])))
        if "source" in scene and (source := self._source(scene.pop("source"))):
            scene["source"] = source
        return scene

    def _source(self, written: Json) -> Source | None:
        name, is_sample = written["name"], written["kind"] == "sample"
        corpus = state.sample(name).corpus if is_sample else self._corpora.get(written["corpus"])
        if corpus is None:
            self.gone.append(name)
            return None
        original = written["original"] and self._source(written["original"])
        return replace(Source(**written), corpus=corpus, original=original)
