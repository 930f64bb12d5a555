"""Practice: exercises that name the slip, challenges, and the lecturer's worksheets and marks."""

from pages.common import tabs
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
name, tab = tabs.bar(dict.fromkeys(names, ()))
with tab:
    if name == "Hand in":
        progress.hand_in()
    elif name == "Lecturer":
        lecturer.marking()
        lecturer.worksheets()
    else:
        work_through("exercise" if name == "Exercises" else "challenge")
