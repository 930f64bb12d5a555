"""Lessons: steps, and the questions that they ask."""
