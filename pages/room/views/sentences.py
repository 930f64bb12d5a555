"""The class's sentences on the wall. Only those that the lecturer approved get this far."""

from nbcore.errors import InputError
from nbcore.model import Model
from nbcore.questions.inspection import telling_words
from nbcore.room.activities import Activity, Fooling, Writing, trained
from nbcore.room.snapshot import Room, Text
from pages.common.markup import (
    Content,
    Html,
    b,
    div,
    join,
    p,
    quote,
    side_by_side,
    small,
    tag,
    token,
)
from pages.common.numbers import plural
from pages.common.palette import Palette
from pages.common.views.bars import Bar, Side, bars
from pages.common.views.prediction import verdict, word_bars
from pages.room.views.buttons import opener

LATEST, WORDS = 6, 10
LONGEST = 70  # characters of a text in a list: the whole wall shrinks to fit
ASK = "Write one that it gets wrong."
NO_MODEL = "The bars appear once two labels have a sentence each."


def corpus(room: Room, content: Writing) -> Html:
    texts, sizes = room.approved(room.writing), room.corpus.class_sizes
    palette = Palette(content.classes)
    counts = (join(b(sizes.get(name, 0)), " ", palette.chip(name)) for name in palette.order)
    latest = (
        tag("li", palette.chip(t.label), " ", quote(t.text, LONGEST)) for t in texts[::-1][:LATEST]
    )
    try:
        picture = _telling(trained(room.corpus.texts, room.corpus.labels), palette)
    except InputError:
        picture = small(NO_MODEL)
    return join(
        tag("h1", "Write the corpus"),
        p("Send a sentence and its label. So far: ", join(counts, between=", ")),
        side_by_side(tag("ul", latest, css="texts"), picture) if texts else picture,
    )


def _telling(model: Model, palette: Palette) -> Content:
    def rows(name: str, sign: int = 1) -> list[Bar]:
        most = max(2, WORDS // len(model.classes))
        columns, leads = telling_words(model, model.classes.index(name), most)
        words = (token(model.vocabulary[column]) for column in columns)
        return [Bar(word, sign * float(lead)) for word, lead in zip(words, leads, strict=True)]

    names = [name for name in palette.order if name in model.classes]
    sides = [Side.of(palette, name) for name in names]
    if len(names) == 2:
        both = rows(names[0]) + rows(names[1], -1)[::-1]
        drawn = bars(both, sides[1], sides[0], digits=2)
    else:
        each = zip(names, sides, strict=True)
        drawn = div((bars(rows(name), None, side, digits=2) for name, side in each), css="classes")
    return [drawn, small("The most telling words, by the log of their likelihood ratio.")]


def fooling(room: Room, now: Activity, content: Fooling) -> Html:
    palette, texts = Palette(content.classes), room.approved(now.id)
    fooled = [text for text in texts if text.fools]
    latest = sorted(texts, key=lambda text: text.fools)[::-1][:LATEST]
    opened = next((text for text in texts if str(text.id) == now.opened), latest and latest[0])

    def line(text: Text) -> Html:
        said = ["Truly ", palette.chip(text.label), b(": fooled") if text.fools else ": not fooled"]
        lines = [quote(text.text, LONGEST), tag("small", said)]
        return tag("li", opener(now, str(text.id), lines, text is opened))

    working = None
    if isinstance(opened, Text):
        why = content.model.explain(opened.text)
        working = [verdict(why, palette), word_bars(why, palette, waterfall=True, pickable=False)]
    score = [" Fooled by ", b(len(fooled)), f" of {len(texts):,} approved."] if texts else None
    return join(
        tag("h1", "Fool our model"),
        p(f"It learnt from our {plural(len(content.texts), 'sentence')}. ", ASK, score),
        side_by_side(tag("ul", map(line, latest), css="texts"), working),
    )
