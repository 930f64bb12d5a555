"""Practice: exercises drawn from a seed, wrong answers diagnosed, and hand-ins marked."""

from nbcore.exercises.catalogue import CHALLENGES, EXERCISES, KINDS, Task, draw
from nbcore.exercises.hand_in import read_hand_in, write_hand_in
from nbcore.exercises.progress import Progress

__all__ = [
    "CHALLENGES",
    "EXERCISES",
    "KINDS",
    "Progress",
    "Task",
    "draw",
    "read_hand_in",
    "write_hand_in",
]
