"""Practice: exercises that name the slip, challenges, and the lecturer's worksheets and marks."""

import streamlit as st

from pages.common.controls import locked
from pages.common.display import heading
from pages.practice import lecturer, progress
from pages.practice.tasks import work_through

heading(
    "Practice",
    "Work it out by hand, and if you slip, the app names the slip. "
    "This is for practice, not for exams.",
)
names = ["Exercises", "Challenges", "Hand in"] + ["Lecturer"] * (not locked())
exercises, challenges, hand_in, *teaching = st.tabs(names, key="practice-tab", on_change="rerun")
if exercises.open:
    with exercises:
        work_through("exercise")
if challenges.open:
    with challenges:
        work_through("challenge")
if hand_in.open:
    with hand_in:
        progress.hand_in()
if teaching and teaching[0].open:
    with teaching[0]:
        lecturer.marking()
        lecturer.worksheets()
