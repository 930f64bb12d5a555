"""Practice: exercises that name the slip, challenges, and the lecturer's worksheets and marks."""

import streamlit as st

from pages.common import tabs
from pages.common.controls import locked
from pages.common.display import heading
from pages.common.numbers import plural
from pages.practice import lecturer, progress
from pages.practice.tasks import work_through

IDEA = "Work it out by hand, and if you slip, the app names the slip. "

if homework := progress.homework():
    yours = f"You have {plural(len(homework), 'exercise')} with your own numbers, then a hand-in."
    heading("Homework", IDEA + yours)
    names = ["Exercises", "Hand in"]
else:
    heading("Practice", IDEA + "This is for practice, not for exams.")
    names = ["Exercises", "Challenges", "Hand in"] + ["Lecturer"] * (not locked())
name, tab = tabs.bar(dict.fromkeys(names, ()))
with tab:
    if name == "Hand in":
        progress.hand_in()
    elif name == "Lecturer":
        lecturer.homework()
        lecturer.marking()
        lecturer.worksheets()
    else:
        work_through("exercise" if name == "Exercises" else "challenge")
if homework:
    st.button("Leave the homework", on_click=progress.keep, args=("homework", None), size="small")
