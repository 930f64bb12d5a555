"""Where each message stands in a scene, in the picture's own units."""

from dataclasses import dataclass

from nbcore.story.inbox import NORMAL, SPAM, Message, inbox
from pages.learn.scenes import Scene

WIDTH, HEIGHT, TOP = 500, 316, 36
ROWS = 10
CELL_WIDTH, CELL_HEIGHT, AISLE = 47, 28, 33
DOT = 8  # from one word's dot to the next, inside a message
ABREAST = 5  # messages side by side in a bag
BAG_WIDTH, BAG_HEIGHT = 214, 210
LARGE_BAG, SMALL_BAG = (1.1, 54), (0.4, 32)  # its scale, and where its top is


@dataclass(frozen=True)
class Place:
    x: float
    y: float
    scale: float = 1

    @property
    def style(self) -> str:
        return f"transform:translate({self.x:.1f}px,{self.y:.1f}px) scale({self.scale:g})"

    def inside(self, x: float, y: float) -> "Place":
        return Place(self.x + x * self.scale, self.y + y * self.scale, self.scale)


def sieved(message: Message, scene: Scene) -> int:
    """How many of the scene's sieves a message passes, one after another."""
    if scene.only not in (None, message.label):
        return 0
    lacking = (at for at, word in enumerate(scene.words) if word not in message.words)
    return min(next(lacking, scene.sieve), scene.sieve)


def places(scene: Scene) -> list[Place]:
    messages = inbox().messages
    if scene.layout == "mixed":
        return [cell(row // ROWS, row % ROWS, AISLE / 2) for row in range(len(messages))]
    spam_columns, found = inbox().having().spam // ROWS, {}
    for label in (SPAM, NORMAL):
        rows = [row for row, each in enumerate(messages) if each.label == label]
        rows.sort(key=lambda row: -sieved(messages[row], scene))
        for rank, row in enumerate(rows):
            if scene.layout == "sorted":
                down, across = divmod(rank, len(rows) // ROWS)
                found[row] = beside_aisle(across + spam_columns * (label == NORMAL), down, label)
            else:
                found[row] = in_bag(bag(label, scene), rank)
    return [found[row] for row in range(len(messages))]


def cell(column: int, row: int, shift: float = 0) -> Place:
    return Place(column * CELL_WIDTH + shift, TOP + row * CELL_HEIGHT)


def cell_of(place: Place) -> tuple[int, int]:
    """The column and the row. The aisle is narrower than a cell, so it does not count."""
    return int(place.x // CELL_WIDTH), int((place.y - TOP) // CELL_HEIGHT)


def beside_aisle(column: int, row: int, label: str) -> Place:
    return cell(column, row, AISLE * (label == NORMAL))


def bag(label: str, scene: Scene) -> Place:
    """Its top left corner."""
    scale, top = SMALL_BAG if scene.layout == "small-bags" else LARGE_BAG
    return Place(0 if label == SPAM else WIDTH - BAG_WIDTH * scale, top, scale)


def in_bag(corner: Place, rank: int) -> Place:
    """A bag fills from the bottom. Only a message's row of dots is left to see."""
    up, across = divmod(rank, ABREAST)
    return corner.inside(5 + across * 5 * DOT, BAG_HEIGHT - 22 - up * DOT)


def held_out_places(scene: Scene) -> list[Place]:
    """In one crowd between the bags, then under the bag that was chosen for each."""
    given, found = inbox().verdicts(scene.held_out), []
    for row, verdict in enumerate(given):
        if scene.held_out == "waiting":
            down, across = divmod(row, ABREAST)
            found.append(cell(across, down + 4, (WIDTH - ABREAST * CELL_WIDTH) / 2))
        else:
            down, across = divmod(given[:row].count(verdict), 2 if verdict == SPAM else ABREAST)
            column = across if verdict == SPAM else ROWS - ABREAST + across
            found.append(beside_aisle(column, down + 5, str(verdict)))
    return found
