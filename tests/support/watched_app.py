"""The real app, which leaves a note when an upload touches the disk or a user's data is freed."""

import os
import tempfile
import weakref
from pathlib import Path

import streamlit as st

from app import main
from nbcore import Corpus
from nbcore.sources.loading import Upload
from pages.common.shell.frame import warm_up

NOTES = Path(os.environ["NOTES"])


def note_when_freed(kind, is_private):
    def made(self, *arguments, **keywords):
        make(self, *arguments, **keywords)
        if is_private(self):
            (note := NOTES / f"alive {kind.__name__} {id(self)}").touch()
            weakref.finalize(self, note.unlink)

    make, kind.__init__ = kind.__init__, made


def noted_rollover(self, rollover=tempfile.SpooledTemporaryFile.rollover):
    (NOTES / "on disk").touch()
    rollover(self)


note_when_freed(Corpus, lambda corpus: "private" in corpus.classes)
note_when_freed(Upload, lambda upload: True)
tempfile.SpooledTemporaryFile.rollover = noted_rollover

app = st.App(main, lifespan=warm_up)
