"""The story's one picture, in SVG.

Every scene has the same elements in the same order. The browser is only told their new places, so
it shows each message travelling there.
"""

from functools import lru_cache

from nbcore.story.inbox import NORMAL, SPAM, Count, Message, inbox
from pages.common.markup import Content, Html, tag
from pages.learn import places
from pages.learn.places import ABREAST, BAG_HEIGHT, BAG_WIDTH, DOT, ROWS, WIDTH, Place
from pages.learn.scenes import Scene

CLASSES = (SPAM, NORMAL)
SIDES = ((SPAM, 0), (NORMAL, WIDTH))
ICON = Html('<rect width="44" height="22"/><path d="M6 11h33"/>')  # a box, and a dot for each word
CROSS = Html('<path class="cross" d="M12 1l20 20m0-20L12 21"/>')
BAG = Html(
    f'<path class="sack" d="M1 0V{BAG_HEIGHT - 10}q0 10 10 10H{BAG_WIDTH - 11}q10 0 10-10V0"/>'
)


@lru_cache(maxsize=64)
def drawn(scene: Scene, says: str, reading: int | None = None) -> Html:
    """`says` is what it shows, for a screen reader; `reading` is the message that is open."""
    layers = [
        [_bag(label, scene) for label in CLASSES],
        _imagined(scene, scene.imagined) if scene.imagined else _messages(scene, reading),
        _held_out(scene, reading) if scene.held_out else None,
        _boxes(scene) if scene.boxed else None,
        _captions(scene),
    ]
    return tag(
        "svg",
        [tag("g", layer) for layer in layers],
        css=f"cast {scene.layout}",
        viewBox=f"0 0 {WIDTH} {places.HEIGHT}",
        role="img",
        aria_label=says,
    )


def _icon(place: Place, css: str, *marks: Content, number: int | None = None) -> Html:
    pick = None if number is None else f"read:{number}"
    return tag("g", ICON, *marks, css=f"message {css}", style=place.style, data_pick=pick)


def _dot(x: float, y: float, word: str, scene: Scene) -> Html:
    css = f"dotted w{scene.words.index(word)}" + " unmarked" * (word not in scene.marked)
    return tag("circle", cx=x, cy=y, r=4.5, css=css)


def _messages(scene: Scene, reading: int | None) -> list[Html]:
    def one(row: int, message: Message, place: Place) -> Html:
        shown = scene.only in (None, message.label)
        held = [word for word in scene.words if shown and word in message.words]
        passed = places.sieved(message, scene)
        states = [f"out after-{passed}"] * (passed < scene.sieve) + ["open"] * (row == reading)
        states += ["ruled-out"] * (message.label == scene.ruled_out)
        states += [f"w{scene.words.index(word)}" for word in held]
        dots = (_dot(6 + message.words.index(word) * DOT, 11, word, scene) for word in held)
        return _icon(place, " ".join([message.label, *states]), dots, number=row)

    messages = inbox().messages
    return list(map(one, range(len(messages)), messages, places.places(scene)))


def _imagined(scene: Scene, count: Count) -> list[Html]:
    """Each icon keeps its cell, and takes the class and the word that this cell would have."""
    spam_columns, icons = count.all_spam // ROWS, []
    for place in places.places(scene):
        column, row = places.cell_of(place)
        label, share = (SPAM, count.of_spam) if column < spam_columns else (NORMAL, count.of_normal)
        moved, has_word = places.beside_aisle(column, row, label), row < round(share * ROWS)
        dot = _dot(6 + 4 * DOT, 11, scene.words[0], scene) if has_word else None
        icons.append(_icon(moved, f"{label} {'w0' if has_word else 'out'}", dot))
    return icons


def _held_out(scene: Scene, reading: int | None) -> list[Html]:
    box, icons = inbox(), []
    verdicts = box.verdicts(scene.held_out)
    arrived = zip(box.held_out, verdicts, places.held_out_places(scene), strict=True)
    for number, (message, verdict, place) in enumerate(arrived, start=len(box.messages)):
        wrong = scene.held_out != "waiting" and verdict != message.label
        css = f"new {message.label}" + " wrong" * wrong + " open" * (number == reading)
        icons.append(_icon(place, css, CROSS if wrong else None, number=number))
    return icons


def _bag(label: str, scene: Scene) -> Html:
    """The sack, and the layer of extra words that smoothing drops into it."""
    box, across = inbox(), ABREAST * 5
    filled = sum(each.label == label for each in box.messages) // ABREAST

    def spot(rank: int) -> tuple[int, int]:
        return 11 + rank % across * DOT, BAG_HEIGHT - 11 - (filled + rank // across) * DOT

    vocabulary = box.model.vocabulary
    rows = (spot(rank) for rank in range(0, len(vocabulary), across))
    layer = [tag("path", d=f"M{x} {y}h{across * DOT - 7}") for x, y in rows]
    dots = [_dot(*spot(vocabulary.index(word)), word, scene) for word in scene.words]
    extra = tag("g", layer, dots, css="extra" + " dropped" * scene.smoothed)
    return tag("g", BAG, extra, css=f"bag {label}", style=places.bag(label, scene).style)


def _boxes(scene: Scene) -> list[Html]:
    everyone, count = inbox().having(), inbox().expecting(*scene.words)

    def box(label: str, held: int, first: int, columns: int) -> Html:
        corner = places.beside_aisle(first, 0, label)
        width, height = min(held, columns), -(-held // columns)
        size = {"width": width * places.CELL_WIDTH + 1, "height": height * places.CELL_HEIGHT}
        return tag("rect", css="expected", x=corner.x - 2, y=corner.y - 2, **size)

    split = everyone.spam // ROWS
    return [box(SPAM, count.spam, 0, split), box(NORMAL, count.normal, split, ROWS - split)]


def _captions(scene: Scene) -> list[Html]:
    if scene.layout == "mixed":
        return [tag("text", f"{len(inbox().messages)} messages", x=WIDTH / 2, y=20, css="middle")]
    texts = [tag("text", _caption(label, scene), x=x, y=20, css=label) for label, x in SIDES]
    if scene.ruled_out:
        middle = places.bag(scene.ruled_out, scene).inside(BAG_WIDTH / 2, BAG_HEIGHT / 6)
        lacking = f"no “{scene.words[-1]}”"
        texts.append(tag("text", lacking, x=middle.x, y=middle.y, css="middle lacking"))
    if scene.held_out in ("rule", "model"):
        y = places.cell(0, 5).y - 10
        texts += [tag("text", f"called {label}", x=x, y=y, css=label) for label, x in SIDES]
    return texts


def _caption(label: str, scene: Scene) -> str:
    if scene.layout != "sorted":
        _, size = inbox().in_bags("free", scene.smoothed).of(label)
        return f"{label} bag: {size} words"
    kept, size = (scene.imagined or inbox().having(*scene.words[: scene.sieve])).of(label)
    if not scene.sieve or scene.only not in (None, label):
        return f"{size} {label}"
    if scene.boxed and scene.sieve > 1:
        expected, _ = inbox().expecting(*scene.words).of(label)
        return f"{label}: expect {expected}, find {kept}"
    if scene.boxed:  # the box's width times its height
        shares = size / len(inbox().messages), kept / size, kept / len(inbox().messages)
        return "{}: {:.0%} × {:.0%} = {:.0%}".format(label, *shares)
    return f"{kept} of {size} {label}"
