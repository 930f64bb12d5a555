"""Lessons in the app: what a step can show, the lecturer's own lesson, and giving one."""
