"""Naive Bayes Lab. Start it with `nblab`, or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from nbcore.ui.shell import show_page, warm_up

FOLDER = Path(__file__).resolve().parent / "pages"

# Each page's address and title, in the order of the lesson. The first group is the pipeline.
PAGES = {
    "": {
        "start": "Start",
        "data": "Data",
        "tokens": "Tokens",
        "features": "Bag of words",
        "training": "Training",
        "predict": "Predict",
    },
    "Judge": {
        "evaluate": "Evaluate",
        "naive": "Why naive",
        "vader": "VADER",
        "compare": "Compare",
        "neural": "Neural models",
    },
    "Classroom": {"practice": "Practice", "teach": "Teach"},
}


def main() -> None:
    st.set_page_config("Naive Bayes Lab", "📊", layout="wide", initial_sidebar_state=220)
    sections = {
        section: [
            st.Page(FOLDER / f"{name}.py", title=title, url_path=name, default=name == "start")
            for name, title in pages.items()
            if (FOLDER / f"{name}.py").exists()
        ]
        for section, pages in PAGES.items()
    }
    sections = {name: pages for name, pages in sections.items() if pages}
    show_page(st.navigation(sections, position="top"), [p for s in sections.values() for p in s])


app = st.App(main, lifespan=warm_up)
