"""Practice: exercises that name the slip, challenges, and the lecturer's worksheets and marks."""

import streamlit as st

from nbcore.exercises import CHALLENGES, EXERCISES
from nbcore.ui.controls import locked
from nbcore.ui.display import heading
from nbcore.ui.sections import lecturer, progress
from nbcore.ui.sections.tasks import work_through

heading(
    "Practice",
    "Work it out by hand, and if you slip, the app names the slip. "
    "This is for practice, not for exams.",
)
names = ["Exercises", "Challenges", "Hand in"] + ["Lecturer"] * (not locked())
exercises, challenges, hand_in, *teaching = st.tabs(names, **progress.keeping("tab", names[0]))
if exercises.open:
    with exercises:
        work_through("exercise", EXERCISES)
if challenges.open:
    with challenges:
        work_through("challenge", CHALLENGES)
if hand_in.open:
    with hand_in:
        progress.hand_in()
if teaching and teaching[0].open:
    with teaching[0]:
        lecturer.marking()
        lecturer.worksheets()
