"""Usage: python -m benchmarks DATA_FOLDER [PART ...]"""

import argparse
from pathlib import Path

from benchmarks import api, browser, budget, classroom, coding, labelling, neighbours, pages, room
from benchmarks.corpora import Corpora

PARTS = {
    "training": api.training,
    "sweep": api.alpha_sweep,
    "explain": api.explanation,
    "scaling": api.scaling,
    "file": api.file_to_prediction,
    "features": api.other_features,
    "labelling": labelling.next_text,
    "shares": coding.shares,
    "queue": coding.queue,
    "improve": coding.search,
    "keystroke": browser.keystroke,
    "story": browser.story,
    "cold": browser.cold_start,
    "load": browser.download_size,
    "controls": pages.controls,
    "pages": pages.opening,
    "class": classroom.typing_class,
    "crowd": classroom.crowd,
    "neighbours": neighbours.one_large_student,
    "memory": classroom.memory,
    "budget": budget.large_uploads,
    "hall": classroom.lecture_hall,
    "room": room.thousand_phones,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the real corpora: see docs/development.md")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    corpora = Corpora(options.folder)
    for name in options.parts or PARTS:
        print(f"\n## {name}\n", flush=True)
        PARTS[name](corpora)


if __name__ == "__main__":
    main()
